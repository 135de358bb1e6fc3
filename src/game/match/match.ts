import { at, range } from '../lists.js';
import type { MoveId, Outcome, Ruleset } from '../rules/ruleset.js';
import { type MatchRules, rulesOf } from '../rules/rulesets.js';
import { bestMoves, countMoves, scoreOf } from '../rules/scoring.js';
import type { Mode } from './modes.js';
import type { Seat } from './seat.js';

export const MAX_ROUNDS = 200;
export const MAX_FIRST_TO = 20;
export const PARTY_SIZE = { min: 3, max: 25 } as const;
/** How long a challenge or a party's lobby stays open. */
export const WAITING_MS = 10 * 60_000;

export const PACES = ['live', 'slow'] as const;
export type Pace = (typeof PACES)[number];
export const SLOW = { waitingMs: 48 * 60 * 60_000, pickMs: 24 * 60 * 60_000 } as const;

export const END_REASONS = [
  'score',
  'round-limit',
  'forfeit',
  'timeout',
  'expired',
  'declined',
  'cancelled',
  'strategy-failed',
] as const;
export type EndReason = (typeof END_REASONS)[number];

/** One move for each seat; null where a seat has none. */
export type Moves = (MoveId | null)[];

/** What the players agree on, for one match or for all of a tournament's. */
export interface Terms {
  rules: MatchRules;
  firstTo: number;
  pickMs: number;
  /** What is at stake. */
  title?: string;
  pace?: 'slow';
}

/** A copy with nothing but the terms. */
export const termsOf = ({ rules, firstTo, pickMs, title, pace }: Terms): Terms => ({
  rules,
  firstTo,
  pickMs,
  title,
  pace,
});

export interface MatchTerms extends Terms {
  id: string;
  mode: Mode;
}

export const matchTermsOf = (match: MatchTerms): MatchTerms => ({ id: match.id, mode: match.mode, ...termsOf(match) });

export const DROP_REASONS = ['forfeit', 'timeout', 'unreached'] as const;

export interface Drop {
  seat: number;
  round: number;
  reason: (typeof DROP_REASONS)[number];
}

interface Seated extends MatchTerms {
  /** Seat 0 is the challenger, the host or the higher seed. */
  seats: Seat[];
  /** Who a challenge names, until they accept. */
  invited?: Seat;
  rounds: Moves[];
  /** Who gave up, ran out of time or could not be told of their turn, and in which round, from 0. */
  drops?: Drop[];
}

export interface OpenMatch extends Seated {
  phase: 'waiting' | 'playing';
  /** Secret until every seat that is still in has one. */
  picks: Moves;
  /** The seats that have left a party's rounds: knocked out, or safe. */
  out: number[];
  deadline: number;
}

export interface EndedMatch extends Seated {
  phase: 'over';
  reason: EndReason;
  /** One seat won, several drew, and none means that there is no result. To find a loser, all the others won. */
  leaders: number[];
}

export type Match = OpenMatch | EndedMatch;

/** Solo and tournament matches start at once; the others wait for people to join. */
export function createMatch(terms: MatchTerms, seats: Seat[], now: number, invited?: Seat): OpenMatch {
  const phase = seats.length > 1 ? 'playing' : 'waiting';
  const deadline = now + turnLength({ phase, ...terms });
  return {
    ...terms,
    phase,
    seats,
    ...(invited && { invited }),
    rounds: [],
    picks: seats.map(() => null),
    out: [],
    deadline,
  };
}

export function turnLength({ phase, pickMs, pace }: Pick<OpenMatch, 'phase' | 'pickMs' | 'pace'>): number {
  if (phase === 'playing') return pickMs;
  return pace === 'slow' ? SLOW.waitingMs : WAITING_MS;
}

export const seatsStillIn = (match: Pick<OpenMatch, 'seats' | 'out'>): number[] =>
  range(0, match.seats.length).filter((seat) => !match.out.includes(seat));

/** A seat's wins minus losses against every other move of the round. */
export function pointsIn(rules: Ruleset, round: Moves, seat: number): number {
  const own = round[seat];
  return own ? scoreOf(rules, own, countMoves(round)) : -Infinity;
}

/** The seats with the best score in a round: all that played it, if it was level. */
export function roundLeaders(rules: Ruleset, round: Moves): number[] {
  const leading: Moves = bestMoves(rules, countMoves(round));
  return range(0, round.length).filter((seat) => leading.includes(at(round, seat)));
}

export function roundOutcome(rules: Ruleset, round: Moves, seat: number): Outcome {
  const leaders = roundLeaders(rules, round);
  if (!leaders.includes(seat)) return 'loss';
  return leaders.length === round.filter((move) => move !== null).length ? 'draw' : 'win';
}

export const roundsWon = (match: Pick<Match, 'rules' | 'rounds'>, seat: number): number =>
  match.rounds.filter((round) => pointsIn(rulesOf(match.rules), round, seat) > 0).length;

/** Seat 0's wins minus losses. */
export const leadOf = (match: Pick<Match, 'rules' | 'rounds'>): number => roundsWon(match, 0) - roundsWon(match, 1);
