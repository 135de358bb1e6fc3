import { oneOf, type Random } from '../game/random.js';
import { type MoveId, moveIds, type Ruleset } from '../game/rules/ruleset.js';

/** An opponent is told only of finished rounds, so a pick that is still secret is out of its reach. */
export interface Opponent {
  choose(): MoveId;
  /** `own` need not be what `choose` returned, which lets stored rounds be replayed into a fresh opponent. */
  observe(own: MoveId, other: MoveId): void;
}

export interface Setup {
  rules: Ruleset;
  random: Random;
}

export type Strategy = (setup: Setup) => Opponent;

/**
 * The short way to write a strategy. `playerHistory` is the opponent's moves and `aiHistory` the strategy's own, both
 * oldest first.
 */
export type NextMove = (playerHistory: readonly MoveId[], aiHistory: readonly MoveId[], setup: Setup) => MoveId;

/** An opponent that answers the last round with one of `candidates`, and plays at random before there is one. */
export function reacting({ rules, random }: Setup, candidates: (own: MoveId, other: MoveId) => MoveId[]): Opponent {
  let moves = moveIds(rules);
  return {
    choose: () => oneOf(moves, random),
    observe(own, other) {
      moves = candidates(own, other);
    },
  };
}
