/** A round closes at its time, or as soon as it has nobody left to wait for. */

import { z } from 'zod';
import { withTimeGivenBack } from '../../game/match/outages.js';
import { closeRound } from '../../game/royale/close-round.js';
import { yetToPick } from '../../game/royale/pick.js';
import { isInLobby } from '../../game/royale/royale.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { Again, defineJob, type JobContext } from '../jobs/job.js';
import { failedClicks } from '../matches/failed-clicks.js';
import { saveNextStage } from './ending.js';
import { editRoyale, playersOf, readRoyale, type StoredRoyale, saveRoyale } from './stored-royale.js';

/** For the picks that are on their way when the time runs out. */
const GRACE_MS = 1000;
const LOOK_SOON_MS = 1000;

const aboutRound = z.object({ id: z.string(), round: z.number() });
const close = defineJob('close-royale-round', aboutRound, closeIfDue);

export const waitsForNobody = ({ royale, isStarted = false }: StoredRoyale): boolean =>
  isInLobby(royale) ? isStarted : royale.headcount.awaited === 0;

/** Undefined if the round is over, or has no message for the moment. */
function closingTime(stored: StoredRoyale, round: number): number | undefined {
  const { royale, clock, messageId } = stored;
  if (royale.ending || royale.rounds.length !== round || !clock || !messageId) return undefined;
  return waitsForNobody(stored) ? 0 : clock.deadline + GRACE_MS;
}

/** An earlier job for the round may still run, and then finds nothing to do. */
export function scheduleClose({ jobs }: App, tx: Transaction, stored: StoredRoyale): void {
  const round = stored.royale.rounds.length;
  const dueAt = closingTime(stored, round);
  if (dueAt !== undefined) jobs.schedule(tx, close.at(stored.place, dueAt, { id: stored.id, round }));
}

async function closeIfDue(
  { app, discord, place }: JobContext,
  { id, round }: z.infer<typeof aboutRound>,
): Promise<unknown> {
  const ref = { place, id };
  const found = await readRoyale(app.store, ref);
  const dueAt = found && closingTime(found, round);
  if (!found || dueAt === undefined || dueAt > app.clock.now()) return undefined;
  // An erasure can bring another process here. Only the one that hears the picks knows when they are all in.
  if (!discord.covers(place)) return new Again(app.clock.now() + LOOK_SOON_MS);
  const outages = waitsForNobody(found) ? [] : await discord.outagesUpTo(place, dueAt);
  if (!outages) return new Again(app.clock.now() + LOOK_SOON_MS);
  await discord.finishPicks(found.channelId, app.clock.now());

  return editRoyale(app, ref, async (tx, stored) => {
    const { clock } = stored;
    if (!clock || (closingTime(stored, round) ?? Infinity) > dueAt) return;
    const players = await playersOf(tx, ref);
    const failed = failedClicks(app, place, yetToPick(stored.royale, players));
    const deadline = withTimeGivenBack(clock.countedFrom, clock.deadline, [...outages, ...failed]);
    if (deadline > clock.deadline && !waitsForNobody(stored)) {
      const extended = { ...stored, clock: { countedFrom: tx.now, deadline } };
      saveRoyale(tx, extended);
      return scheduleClose(app, tx, extended);
    }
    return saveNextStage(tx, { ...stored, royale: closeRound(stored.royale, players) }, players);
  });
}
