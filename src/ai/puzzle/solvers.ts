/** The players that a puzzle is tried against before it can be set. */

import { at, best, range, sum } from '../../game/lists.js';
import { PUZZLE_ROUNDS, type Puzzle } from '../../game/solo/puzzle.js';
import { type Played, replyOf } from './puzzle.js';

/** A solver sees rounds as the puzzle does, with the puzzle's move first. */
export type Solver = (rounds: readonly Played[]) => number;

/** Wins minus losses. */
export function scoreOf(solver: Solver, puzzle: Puzzle): number {
  const rounds: Played[] = [];
  while (rounds.length < PUZZLE_ROUNDS) rounds.push([replyOf(puzzle, rounds), solver(rounds)]);
  return sum(rounds.map(([reply, pick]) => at([0, 1, -1], (pick - reply + 3) % 3)));
}

/** Each guess is that the next move is some step from one of the last five moves of either side. */
const GUESSES = range(1, 6).flatMap((delay) =>
  ([0, 1] as const).flatMap((side) => range(0, 3).map((step) => ({ delay, side, step }))),
);
const MEMORY = 0.7;

/** Beats the guess that has lately been right most often. It knows nothing of how puzzles are made. */
export const patternLearner: Solver = (rounds) => {
  const guessAt = ({ delay, side, step }: (typeof GUESSES)[number], index: number): number =>
    ((rounds[index - delay]?.[side] ?? Number.NaN) + step) % 3;
  const record = (guess: (typeof GUESSES)[number]): number =>
    rounds.reduce((total, [reply], index) => total * MEMORY + Number(guessAt(guess, index) === reply), 0);
  return (guessAt(at(best(GUESSES, record), 0), rounds.length) + 1 || 0) % 3;
};

/** Finds the last time that things went as they have just gone, and beats the move that came next. */
export const historyMatcher: Solver = (rounds) => {
  for (const told of [rounds.map((round) => round.join('')), rounds.map(([reply]) => `${reply}`)]) {
    for (const length of [4, 3, 2, 1]) {
      const recent = told.slice(-length).join();
      const next = range(length, rounds.length).findLast((end) => told.slice(end - length, end).join() === recent);
      if (next !== undefined) return (at(rounds, next)[0] + 1) % 3;
    }
  }
  return rounds.length % 3;
};

export const LEARNERS = { patternLearner, historyMatcher };
