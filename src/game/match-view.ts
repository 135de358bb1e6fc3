import { type EndedMatch, type Match, type OpenMatch, seatsStillIn } from './match.js';

export type OpenView = Omit<OpenMatch, 'picks'> & { waitingFor: number[] };

/** What anyone may see of a match. It has no field that could hold an unrevealed pick. */
export type MatchView = OpenView | EndedMatch;

export function viewOf(match: Match): MatchView {
  if (match.phase === 'over') return match;
  const { id, kind, rules, firstTo, pickMs, title, seats, invited, rounds, drops, phase, out, deadline } = match;
  const waitingFor = seatsStillIn(match).filter((seat) => match.picks[seat] === null);
  return { id, kind, rules, firstTo, pickMs, title, seats, invited, rounds, drops, phase, out, deadline, waitingFor };
}
