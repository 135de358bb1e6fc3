/**
 * The daily puzzle and the ladder belong to a person, and a match belongs to a place. A transaction writes only one of
 * the two, so a match's ending leaves a job that carries its result over. Every step is safe to repeat.
 */

import { z } from 'zod';
import { type EndedMatch, leadOf } from '../../game/match/match.js';
import type { ModeOf } from '../../game/match/modes.js';
import { addTo, type SeasonStats } from '../../game/ratings/season-stats.js';
import { type LadderProgress, ladderScore, NO_PROGRESS } from '../../game/solo/ladder.js';
import { runOn } from '../../game/solo/puzzle.js';
import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import { ownPlace } from '../../store/define-key.js';
import { dailyKey, ladderKey, playerNumberKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { defineJob } from '../jobs/job.js';
import type { ModeHooks } from '../matches/hooks.js';
import { findPastMatch } from '../records/history.js';
import { readPlace } from '../records/place.js';
import { savePlayers, tryFindPlayer } from '../records/players.js';
import { ignoreDamage } from '../result.js';

type Copy = Pick<SeasonStats, 'daily' | 'ladder'>;

async function addPuzzle(tx: Transaction, userId: string, match: EndedMatch): Promise<Copy | undefined> {
  const attempt = await tx.get(dailyKey(userId));
  if (attempt?.matchId !== match.id) return undefined;
  const [at, score] = [attempt.day * DAY_MS, attempt.scoreBeforeSpoiler ?? leadOf(match)];
  const scores = attempt.scores?.at === at ? attempt.scores : { ...addTo(attempt.scores, score, at), all: score };
  tx.set(dailyKey(userId), { ...attempt, scores });
  return { daily: scores };
}

async function addRung(
  tx: Transaction,
  userId: string,
  { leaders }: EndedMatch,
  mode: ModeOf<'rung'>,
): Promise<Copy | undefined> {
  if (leaders[0] !== 0) return undefined;
  const old = (await tx.get(ladderKey(userId))) ?? NO_PROGRESS;
  const progress: LadderProgress = { ...old, cleared: Math.max(old.cleared, mode.rung + 1) };
  tx.set(ladderKey(userId), progress);
  return { ladder: ladderScore(progress) };
}

/** A copy never replaces a newer one, and never brings back a player who has been erased. */
export async function copyToBoards(
  tx: Transaction,
  place: string,
  userId: string,
  { daily, ladder }: Copy,
): Promise<void> {
  const player = await tryFindPlayer(tx, place, userId);
  if (typeof player !== 'object') return;
  const { season } = player;
  if (daily && daily.at > (season.daily?.at ?? -Infinity)) season.daily = daily;
  else if (ladder && ladder > (season.ladder ?? 0)) season.ladder = ladder;
  else return;
  const [{ puzzleRun }, day] = [await readPlace(tx, place), daily && utcDay(daily.at)];
  const isNewDay = day && day > (puzzleRun?.day ?? 0);
  await savePlayers(tx, place, [player], isNewDay ? { puzzleRun: { day, length: runOn(puzzleRun, day) + 1 } } : {});
}

export async function recordProgress({ store }: App, place: string, matchId: string): Promise<void> {
  const past = await findPastMatch(store, place, matchId);
  const person = past.ok ? past.value.match.seats[0] : undefined;
  if (!past.ok || person?.kind !== 'person') return;
  const { match } = past.value;
  const copy = await store.transaction(ownPlace(person.id), async (tx) => {
    // An erasure takes their places first and their own records last, so this sees one that is under way.
    if ((await tx.get(playerNumberKey(person.id, place)).catch(ignoreDamage)) === undefined) return undefined;
    const { mode } = match;
    return mode.kind === 'rung' ? addRung(tx, person.id, match, mode) : addPuzzle(tx, person.id, match);
  });
  if (!copy) return;
  for (const where of copy.ladder ? await store.list(playerNumberKey.under(person.id)) : [place])
    await store.transaction(where, (tx) => copyToBoards(tx, where, person.id, copy));
}

const carryProgress = defineJob('progress', z.object({ match: z.string() }), ({ app, place }, { match }) =>
  recordProgress(app, place, match).catch(ignoreDamage),
);

export const progressHooks: ModeHooks = {
  async onEnd(tx, _mode, match, settlement) {
    if (settlement) tx.app.jobs.schedule(tx, carryProgress.at(tx.place, tx.now, { match: match.id }));
    return undefined;
  },
};
