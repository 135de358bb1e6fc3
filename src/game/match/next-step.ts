import { type LadderProgress, RUNGS } from '../solo/ladder.js';
import type { ModeKind } from './modes.js';

export const NEXT_STEPS = ['puzzle', 'ladder', 'friend'] as const;
export type NextStep = (typeof NEXT_STEPS)[number];

export interface Done {
  /** The mode of the match that has just ended. */
  justPlayed: ModeKind;
  hasPlayedTodaysPuzzle: boolean;
  ladder: LadderProgress;
  hasDuelled: boolean;
  /** In a DM with the bot there is nobody to challenge. */
  isAlone: boolean;
}

/** What an ending suggests: first what the player has never done, or has not done today, and then more of the rest. */
export function nextStep({
  justPlayed,
  hasPlayedTodaysPuzzle,
  ladder,
  hasDuelled,
  isAlone,
}: Done): NextStep | undefined {
  const canClimb = justPlayed !== 'rung' && ladder.cleared < RUNGS.length;
  if (!hasPlayedTodaysPuzzle) return 'puzzle';
  if (canClimb && (ladder.tries.length === 0 || hasDuelled || isAlone)) return 'ladder';
  return isAlone ? undefined : 'friend';
}
