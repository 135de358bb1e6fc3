/** The last throws of two rivals against each other, which their pickers show so that each can read the other. */

import { hash } from 'node:crypto';
import type { EndedMatch, Moves } from '../../game/match/match.js';
import { moveIds, payoffTable } from '../../game/rules/ruleset.js';
import { isBuiltIn, type MatchRules } from '../../game/rules/rulesets.js';
import type { Rivalry } from '../../store/records.js';

const ROUNDS_KEPT = 10;
const RULESETS_KEPT = 3;

/** A custom ruleset is known by its moves and who beats whom, so that renaming it loses nothing. */
const idOf = (rules: MatchRules): string =>
  isBuiltIn(rules) ? rules : hash('sha256', JSON.stringify([moveIds(rules), payoffTable(rules)])).slice(0, 12);

/** With the move of the player whose rivalry it is first. */
export const throwsIn = (rivalry: Rivalry | undefined, rules: MatchRules): Moves[] | undefined =>
  rivalry?.throws?.find((kept) => kept.rules === idOf(rules))?.rounds;

/** The throws of the player in `seat`, once this match is added. */
export function throwsAfter(rivalry: Rivalry | undefined, match: EndedMatch, seat: number): Rivalry['throws'] {
  if (match.rounds.length === 0) return rivalry?.throws;
  const rules = idOf(match.rules);
  const played = match.rounds.map((round) => (seat === 0 ? round : round.toReversed()));
  const rounds = [...(throwsIn(rivalry, match.rules) ?? []), ...played].slice(-ROUNDS_KEPT);
  const others = rivalry?.throws?.filter((kept) => kept.rules !== rules) ?? [];
  return [...others, { rules, rounds }].slice(-RULESETS_KEPT);
}
