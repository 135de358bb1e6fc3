import type { Outage } from '../../game/match/outages.js';
import { dueUsers, judgeTurn, nextEvent } from '../../game/match/turn.js';
import { DAMAGED, tryGet } from '../../store/store.js';
import {
  type ActiveGame,
  changeGames,
  type GameTransaction,
  gameKey,
  isMatch,
  type StoredMatch,
} from '../active-games/games.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { Again, aboutGame, defineJob } from '../jobs/job.js';
import { ok } from '../result.js';
import { hooksOf, noteDamaged } from './hooks.js';
import { applyAction } from './play.js';
import { saveMatch, saveTurn } from './turns.js';

/** How soon a deadline is looked at again, while we cannot be sure that we have heard every click before it. */
export const RECHECK_DEADLINE_MS = 2000;

async function passDeadline(
  tx: GameTransaction,
  stored: StoredMatch,
  dueAt: number,
  known: Outage[],
): Promise<unknown> {
  const { match, turn, place } = stored;
  if (match.phase === 'over') return undefined;
  // A match whose own job comes too early must not be left with none.
  if (nextEvent({ match, turn }).at > dueAt) return stored.jobs[matchDeadline.name] === dueAt && saveMatch(tx, stored);
  const waitedFor = match.phase === 'waiting' ? stored.users : dueUsers(match);
  const faults = waitedFor.flatMap((user) => tx.app.turnedAway.get(`${place}/${user}`) ?? []);
  const event = { type: 'deadline', outages: [...known, ...faults.map((at): Outage => [at, at])] } as const;
  const { action } = judgeTurn(stored, event, tx.now);
  if (!action) return saveTurn(tx, stored, event);
  if (action.type === 'unreached' && (await hooksOf(tx, match).onUnreached?.(tx, match.mode))) return undefined;
  return applyAction(tx, stored, action);
}

/** For a job of a match. */
export async function onTime(
  app: App,
  ref: Ref,
  work: (tx: GameTransaction, stored: StoredMatch) => Promise<unknown>,
): Promise<ActiveGame[]> {
  const result = await changeGames(app, ref.place, async (tx) => {
    const game = await tryGet(tx, gameKey(ref));
    if (game === DAMAGED) await noteDamaged(tx, ref);
    else if (game && isMatch(game)) await work(tx, game);
    return ok(undefined);
  });
  return result.ok ? result.changed : [];
}

export const matchDeadline = defineJob(
  'match-deadline',
  aboutGame,
  async ({ app, discord, place, dueAt }, { game }) => {
    const outages = await discord.outagesUpTo(place, dueAt);
    if (!outages) return new Again(app.clock.now() + RECHECK_DEADLINE_MS);
    return discord.update(
      await onTime(app, { place, id: game }, (tx, stored) => passDeadline(tx, stored, dueAt, outages)),
    );
  },
);
