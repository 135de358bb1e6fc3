/** The daily puzzle's rule, as data. A move is its position in `PUZZLE_MOVES`, and a step of 1 is to what beats it. */

import type { MoveId, Outcome } from '../rules/ruleset.js';
import { utcDay } from '../time/calendar.js';

export const PUZZLE_ROUNDS = 20;
export const PUZZLE_MOVES: readonly MoveId[] = ['rock', 'paper', 'scissors'];
export const TWIST_EVERY = 5;

export type Rule =
  | { kind: 'cycle'; moves: number[] }
  /** A step from the move that the player made `delay` rounds ago. */
  | { kind: 'reaction'; delay: number; step: number }
  /** A step from its own last move, by how that went for it. */
  | { kind: 'outcome'; steps: Record<Outcome, number> };

export interface Puzzle {
  rule: Rule;
  /** The rule of the second half, if that differs. */
  later?: Rule;
  /** A move that it plays every fifth round, whatever the rule says. */
  twist?: number;
  /** Where a cycle starts, or what is played while there is nothing to react to. */
  opening: number;
}

const FIRST_DAY = utcDay(Date.UTC(2026, 11, 1));

export const puzzleNumber = (day: number): number => day - FIRST_DAY + 1;

/** How many puzzles a run has, and the day of the latest. */
export interface Run {
  day: number;
  length: number;
}

/** One puzzle may be missed, since a player's own days can straddle midnight UTC, and the bot can be down. */
export const runOn = (run: Run | undefined, day: number): number => (run && day - run.day <= 2 ? run.length : 0);
