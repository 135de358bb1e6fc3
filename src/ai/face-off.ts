import { judge, type MoveId, type Outcome, type Ruleset } from '../game/rules/ruleset.js';
import type { Opponent } from './opponent.js';

export interface Round {
  own: MoveId;
  other: MoveId;
  outcome: Outcome;
}

/** Plays one round between two opponents, and reports it from the first one's side. */
export function faceOff(rules: Ruleset, first: Opponent, second: Opponent): Round {
  const own = first.choose();
  const other = second.choose();
  first.observe(own, other);
  second.observe(other, own);
  return { own, other, outcome: judge(rules, own, other) };
}
