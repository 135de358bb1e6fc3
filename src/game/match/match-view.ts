import { type EndedMatch, type Match, matchTermsOf, type OpenMatch, seatsStillIn } from './match.js';

export interface OpenView extends Omit<OpenMatch, 'picks'> {
  waitingFor: number[];
  /** The deadline, where this reader may be shown it. */
  countdown?: number;
  pausedUntil?: number;
  /** Whether the bot can promise a ping. */
  canPing?: boolean;
}

/** What anyone may see of a match. It has no field that could hold an unrevealed pick. */
export type MatchView = OpenView | EndedMatch;

export function viewOf(match: Match, clock?: Pick<OpenView, 'countdown' | 'pausedUntil' | 'canPing'>): MatchView {
  if (match.phase === 'over') return match;
  const { seats, invited, rounds, drops, phase, out, deadline } = match;
  const waitingFor = seatsStillIn(match).filter((seat) => match.picks[seat] === null);
  return Object.assign(matchTermsOf(match), { seats, invited, rounds, drops, phase, out, deadline, waitingFor }, clock);
}
