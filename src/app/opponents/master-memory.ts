import { createHash } from 'node:crypto';
import { at, sum } from '../../game/lists.js';
import type { EndedMatch } from '../../game/match.js';
import { type MoveId, moveIds, payoffTable } from '../../game/ruleset.js';
import { isBuiltIn, type MatchRules, rulesOf } from '../../game/rulesets.js';
import type { Memory } from '../../store/records.js';

const ROUNDS_KEPT = 1000;
const MATCHES_KEPT = 200;
const LETTERS = 'abcdefghijklmnopqrstuvwxy';

/** A custom ruleset is known by who beats whom, so renaming it loses nothing and editing it starts afresh. */
const fingerprint = (rules: MatchRules): string =>
  isBuiltIn(rules)
    ? rules
    : createHash('sha256')
        .update(`${payoffTable(rules)}`)
        .digest('hex')
        .slice(0, 12);

export function withMatch(memory: Memory, match: EndedMatch): Memory {
  const ids = moveIds(rulesOf(match.rules));
  const line = (seat: number): string => match.rounds.map((round) => LETTERS[ids.indexOf(round[seat] ?? '')]).join('');
  const kept = [...memory, { rules: fingerprint(match.rules), player: line(0), ai: line(1) }].slice(-MATCHES_KEPT);
  while (sum(kept.map(({ player }) => player.length)) > ROUNDS_KEPT) kept.shift();
  return kept;
}

export function rememberedMatches(memory: Memory, rules: MatchRules): [player: MoveId, ai: MoveId][][] {
  const ids = moveIds(rulesOf(rules));
  const move = (letter: string): MoveId => at(ids, LETTERS.indexOf(letter));
  const wanted = fingerprint(rules);
  return memory
    .filter((match) => match.rules === wanted)
    .map(({ player, ai }) => [...player].map((letter, round) => [move(letter), move(at(ai, round))]));
}
