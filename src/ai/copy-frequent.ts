import { best } from '../game/lists.js';
import type { MoveId } from '../game/rules/ruleset.js';
import { reacting, type Strategy } from './opponent.js';

/** Counts each move that it is given, and returns the most frequent so far. */
export function favourites(): (move: MoveId) => MoveId[] {
  const counts = new Map<MoveId, number>();
  return (move) => {
    counts.set(move, (counts.get(move) ?? 0) + 1);
    return best([...counts.keys()], (counted) => counts.get(counted) ?? 0);
  };
}

export const copyFrequent: Strategy = (setup) => {
  const favouritesAfter = favourites();
  return reacting(setup, (_own, other) => favouritesAfter(other));
};
