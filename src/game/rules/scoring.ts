/** How a move fares against many picks at once. It works from each move's count, so a crowd costs no more than a pair. */

import { best, sum } from '../lists.js';
import { judge, type MoveId, POINTS, type Ruleset } from './ruleset.js';

/** Each move that was picked, and by how many. */
export type MoveCounts = [move: MoveId, count: number][];

export function countMoves(picks: readonly (MoveId | null | undefined)[]): MoveCounts {
  const counts = new Map<MoveId, number>();
  for (const move of picks) if (move) counts.set(move, (counts.get(move) ?? 0) + 1);
  return [...counts];
}

/** Its wins minus its losses against all the picks. */
export const scoreOf = (rules: Ruleset, move: MoveId, counts: MoveCounts): number =>
  sum(counts.map(([other, count]) => count * POINTS[judge(rules, move, other)]));

/** The picked moves that share the best score. */
export const bestMoves = (rules: Ruleset, counts: MoveCounts): MoveId[] =>
  best(counts, ([move]) => scoreOf(rules, move, counts)).map(([move]) => move);
