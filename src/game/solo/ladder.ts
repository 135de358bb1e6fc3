import { sum } from '../lists.js';
import type { BuiltInAi } from '../match/seat.js';

export interface Rung {
  ai: BuiltInAi;
  /** The rung is cleared by getting this far ahead within `length` rounds. */
  lead: number;
  length: number;
}

/** Easiest first. Progress is stored by position, so rungs never move. `npm run bench -- ladder` measures the terms. */
export const RUNGS = [
  { ai: 'repeat-last', lead: 6, length: 12 },
  { ai: 'copy-frequent', lead: 7, length: 18 },
  { ai: 'counter-last', lead: 6, length: 14 },
  { ai: 'counter-frequent', lead: 7, length: 18 },
  { ai: 'easy', lead: 8, length: 26 },
  { ai: 'cycle', lead: 6, length: 12 },
  { ai: 'magpie', lead: 6, length: 14 },
  { ai: 'echo', lead: 7, length: 18 },
  { ai: 'mix', lead: 4, length: 25 },
  { ai: 'master', lead: 5, length: 30 },
] as const satisfies Rung[];

export const HINT_AFTER_FAILURES = 2;

export interface LadderProgress {
  cleared: number;
  /** By rung, until it was cleared. */
  tries: number[];
}

export const NO_PROGRESS: LadderProgress = { cleared: 0, tries: [] };

const MOST_TRIES = 1_000_000;

/** One number that sorts by rungs cleared, and then by the fewest tries at those. */
export const ladderScore = ({ cleared, tries }: LadderProgress): number =>
  cleared * MOST_TRIES - Math.min(sum(tries.slice(0, cleared)), MOST_TRIES - 1);

export function fromLadderScore(score: number): { cleared: number; tries: number } {
  const cleared = Math.ceil(score / MOST_TRIES);
  return { cleared, tries: cleared * MOST_TRIES - score };
}
