/** The daily puzzle's opponent. It has no dice, so the same picks get the same replies. */

import { at } from '../../game/lists.js';
import { PUZZLE_MOVES, PUZZLE_ROUNDS, type Puzzle, type Rule, TWIST_EVERY } from '../../game/solo/puzzle.js';
import type { Opponent } from '../opponent.js';

/** By position in `PUZZLE_MOVES`, where each move is beaten by the next. */
export type Played = [own: number, other: number];

function following(rule: Rule, rounds: readonly Played[], opening: number): number {
  if (rule.kind === 'cycle') return at(rule.moves, (rounds.length + opening) % rule.moves.length);
  const [own, other] = rounds.at(rule.kind === 'reaction' ? -rule.delay : -1) ?? [];
  if (own === undefined || other === undefined) return opening;
  if (rule.kind === 'reaction') return (other + rule.step) % 3;
  const outcome = at(['draw', 'win', 'loss'] as const, (own - other + 3) % 3);
  return (own + rule.steps[outcome]) % 3;
}

export function replyOf({ rule, later, twist, opening }: Puzzle, rounds: readonly Played[]): number {
  if (twist !== undefined && (rounds.length + 1) % TWIST_EVERY === 0) return twist;
  return following(later && rounds.length >= PUZZLE_ROUNDS / 2 ? later : rule, rounds, opening);
}

export function puzzleOpponent(puzzle: Puzzle): Opponent {
  const rounds: Played[] = [];
  return {
    choose: () => at(PUZZLE_MOVES, replyOf(puzzle, rounds)),
    observe: (own, other) => void rounds.push([PUZZLE_MOVES.indexOf(own), PUZZLE_MOVES.indexOf(other)]),
  };
}
