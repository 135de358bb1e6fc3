/** What an ended match means for each of its players. */

import type { Outcome } from '../rules/ruleset.js';
import type { EndedMatch, Match } from './match.js';
import { findsLoser, modeRules } from './modes.js';

export const wasUnreached = ({ drops = [] }: Pick<Match, 'drops'>, seat: number): boolean =>
  drops.some((drop) => drop.seat === seat && drop.reason === 'unreached');

export function matchOutcome(match: Pick<EndedMatch, 'leaders' | 'mode' | 'drops'>, seat: number): Outcome {
  const { leaders } = match;
  if (wasUnreached(match, seat)) return 'draw';
  if (!leaders.includes(seat)) return 'loss';
  return leaders.length === 1 || findsLoser(match) ? 'win' : 'draw';
}

/** Whether one side lost by giving up or by running out of time. When both run out, the score decides. */
export const isForfeit = ({ reason, leaders, drops = [] }: EndedMatch): boolean =>
  (reason === 'forfeit' || reason === 'timeout') &&
  leaders.length === 1 &&
  !drops.some(({ seat }) => seat === leaders[0]);

/** Whether it is a live challenge that expired with no answer. */
export const isUnanswered = ({ mode, reason, seats, pace }: EndedMatch): boolean =>
  modeRules(mode).isChallenge && reason === 'expired' && seats.length === 1 && !pace;
