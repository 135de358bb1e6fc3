import { at } from '../../game/lists.js';
import { type LadderProgress, NO_PROGRESS, RUNGS } from '../../game/solo/ladder.js';
import { ownPlace } from '../../store/define-key.js';
import { ladderKey, matchKey } from '../../store/keys.js';
import {
  changeGames,
  type DeliveryChange,
  openGame,
  type StoredMatch,
  saveGame,
  withDelivery,
} from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { type Opened, prepareSolo, SOLO_PICK_MS } from '../matches/open.js';
import { unfinishedMatches } from '../matches/resume.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { recordProgress } from './progress.js';

export const ladderOf = async ({ store }: App, userId: string): Promise<LadderProgress> =>
  (await store.get(ladderKey(userId))) ?? NO_PROGRESS;

export const isAtRung = ({ match: { mode } }: StoredMatch, rung: number): boolean =>
  mode.kind === 'rung' && mode.rung === rung;

/** A try counts from its start, so that walking away from a bad one hides nothing. */
const countTry = (app: App, userId: string, rung: number): Promise<void> =>
  app.store.transaction(ownPlace(userId), async (tx) => {
    const { cleared, tries } = (await tx.get(ladderKey(userId))) ?? NO_PROGRESS;
    if (rung === cleared)
      tx.set(ladderKey(userId), { cleared, tries: tries.toSpliced(rung, 1, (tries[rung] ?? 0) + 1) });
  });

/** Starts a try at a rung, or finds the one under way here. `after` is the match whose message it takes over. */
export async function openRung(
  app: App,
  caller: Caller,
  rung: number,
  release: DeliveryChange,
  after?: string,
): Promise<Result<Opened>> {
  const { place, person } = caller;
  if (after) await recordProgress(app, place, after);
  const { cleared, tries } = await ladderOf(app, person.id);
  if (rung > cleared || rung >= RUNGS.length) return refused('rung-locked');
  const { ai, lead, length } = at(RUNGS, rung);
  const mode = {
    kind: 'rung',
    rung,
    attempt: (tries[rung] ?? 0) + 1,
    lead,
    length,
    isReplay: rung < cleared || undefined,
  } as const;
  const terms = { ai, rules: 'classic', firstTo: length, pickMs: SOLO_PICK_MS, mode } as const;
  const open = await prepareSolo(app, caller, terms);
  const isUnderWay = (await unfinishedMatches(app, caller)).some((found) => isAtRung(found, rung));
  const opened = await (isUnderWay ? changeGames : openGame)(app, place, async (tx) => {
    const old = after && (await tx.get(matchKey(place, after)).catch(ignoreDamage));
    if (old) saveGame(tx, withDelivery(old, release));
    const stored = (await unfinishedMatches({ store: tx }, caller)).find((found) => isAtRung(found, rung));
    return stored ? ok({ stored, shouldPing: false, wasOpen: true }) : open(tx);
  });
  if (opened.ok && !opened.value.wasOpen) await countTry(app, person.id, rung);
  return opened;
}
