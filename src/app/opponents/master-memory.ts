import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Master } from '../../ai/master/master.js';
import { at, sum } from '../../game/lists.js';
import type { EndedMatch, Moves } from '../../game/match/match.js';
import { type MoveId, moveIds, payoffTable } from '../../game/rules/ruleset.js';
import { isBuiltIn, type MatchRules, rulesOf } from '../../game/rules/rulesets.js';
import type { Memory } from '../../store/records.js';

const ROUNDS_KEPT = 1000;
const MATCHES_KEPT = 200;
export const ROUNDS_AT_A_TIME = 20;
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

/** What `master` learns from: a player's earlier matches, and last the one in play. */
export type Lesson = [player: MoveId, ai: MoveId][][];

export function lessonFrom(memory: Memory, rules: MatchRules, inPlay: readonly Moves[]): Lesson {
  const ids = moveIds(rulesOf(rules));
  const move = (letter: string): MoveId => at(ids, LETTERS.indexOf(letter));
  const wanted = fingerprint(rules);
  const earlier: Lesson = memory
    .filter((match) => match.rules === wanted)
    .map(({ player, ai }) => [...player].map((letter, round) => [move(letter), move(at(ai, round))]));
  return [...earlier, inPlay as Lesson[number]];
}

/** It pauses often, so that a long lesson holds up no click. */
export async function teach(master: Master, lesson: Lesson): Promise<Master> {
  let taught = 0;
  for (const [index, rounds] of lesson.entries()) {
    if (index > 0) master.endMatch();
    for (const [player, ai] of rounds) {
      master.observe(ai, player);
      if (++taught % ROUNDS_AT_A_TIME === 0) await setImmediate();
    }
  }
  return master;
}
