import { best } from '../lists.js';
import { type Moves, SLOW, type Terms } from '../match/match.js';
import type { Seat } from '../match/seat.js';

export const FORMATS = ['single', 'double', 'round-robin'] as const;
export type Format = (typeof FORMATS)[number];

export const MIN_ENTRANTS = 2;
export const MAX_ENTRANTS: Readonly<Record<Format, number>> = { single: 128, double: 128, 'round-robin': 16 };
/** A round with this many games or fewer is shown throw by throw. */
export const MOST_GAMES_FOLLOWED = 4;
export const CHECK_IN_MS = 10 * 60_000;
/** A weekly tournament stops once this many in a row have had too few players. */
export const MOST_MISSES = 3;
const SIGN_UP_MS = 30 * 60_000;

export const SECTIONS = ['winners', 'losers', 'final', 'league'] as const;
export type Section = (typeof SECTIONS)[number];

/** An entrant's number, a bye, or a side that an earlier game has yet to fill. */
export type Side = number | 'bye' | 'open';

export interface GameResult {
  /** The side that won. Null is a draw or a double no-show, which only a league allows. */
  winner: 0 | 1 | null;
  score: [number, number];
  /** False when nobody turned up. */
  played: boolean;
  /** Set if the score did not decide it. In a walkover, one side had left or been removed. */
  by?: 'forfeit' | 'walkover';
  /** Whether it counted towards the boards. */
  counted?: boolean;
}

/** One position in the bracket. */
export interface Game {
  id: number;
  section: Section;
  round: number;
  sides: [Side, Side];
  /** The value of the tournament's `wave` when it was called. */
  wave?: number;
  result?: GameResult;
  /** What spectators see, in a round of few games. */
  latest?: { score: [number, number]; throws: Moves };
}

export interface Tournament extends Terms {
  id: string;
  format: Format;
  /** When it starts by itself, as it was asked for. A late check-in moves `deadline`, and not this. */
  startsAt?: number;
  /**
   * Set if it repeats. `misses` is how many in a row have had too few players before this one. Without a zone of its
   * own, it follows the server's.
   */
  weekly?: { misses: number; timeZone?: string };
  /** The most entrants, if the host has capped the field. */
  size?: number;
  /** The host's own words. */
  prize?: string;
  pausedUntil?: number;
  host: Seat;
  phase: 'sign-up' | 'running' | 'finished' | 'cancelled' | 'expired';
  /** Set if it was called off because the bot could not post. */
  isUnreached?: boolean;
  /** In order of joining during sign-up, and of seeding after it. */
  entrants: Seat[];
  withdrawn: number[];
  /** Those of `withdrawn` who were removed, and the entrant who removed each, or -1 for someone who is not playing. */
  removals?: { entrant: number; by: number }[];
  games: Game[];
  /** How many rounds have been called. Each calls every game that is ready, in both halves of a double elimination. */
  wave: number;
  /** When sign-up closes. */
  deadline: number;
  champion?: number;
}

export const isUnderway = ({ phase }: Tournament): boolean => phase === 'sign-up' || phase === 'running';

/** For one that has ended. */
export const willRepeat = ({ weekly, phase }: Tournament): boolean =>
  !!weekly && (phase === 'finished' || (phase === 'expired' && weekly.misses + 1 < MOST_MISSES));

/** Why a weekly series ends with this one, if it does. */
export function whySeriesEnds(tournament: Tournament): 'unreached' | 'cancelled' | 'too-few' | undefined {
  const { weekly, phase, isUnreached } = tournament;
  if (!weekly || isUnderway(tournament) || willRepeat(tournament)) return undefined;
  return isUnreached ? 'unreached' : phase === 'cancelled' ? 'cancelled' : 'too-few';
}

export const sizeOf = ({ size, format }: Tournament): number => size ?? MAX_ENTRANTS[format];

/** How long a sign-up stays open, or with a start time, the last stretch of it, in which outages are given back. */
export const signUpMs = ({ pace, startsAt }: Pick<Tournament, 'pace' | 'startsAt'>): number =>
  pace && !startsAt ? SLOW.waitingMs : SIGN_UP_MS;

/** A scheduled tournament holds one of its server's few places for days. */
export const isScheduled = ({ startsAt, pace }: Pick<Tournament, 'startsAt' | 'pace'>): boolean =>
  startsAt !== undefined || !!pace;

/** The players of a slow tournament are not awake at the same time, so it has none. */
export const hasCheckIn = ({ startsAt, pace }: Tournament): boolean => startsAt !== undefined && !pace;

export const entrantsOf = (game: Game): number[] => game.sides.filter((side) => typeof side === 'number');

export const gamesInPlay = (tournament: Tournament): Game[] =>
  tournament.games.filter((game) => game.wave !== undefined && !game.result);

/** The games to call next. A league plays one round at a time. */
export function readyGames(games: readonly Game[]): Game[] {
  const ready = games.filter((game) => !game.result && entrantsOf(game).length === 2);
  return best(ready, (game) => (game.section === 'league' ? -game.round : 0));
}

/** A knockout needs a winner, so after a draw or two no-shows the higher seed goes through. */
export function resultOf(game: Game, leaders: readonly number[], score: [number, number]): GameResult {
  const played = leaders.length > 0;
  if (leaders.length === 1) return { winner: leaders[0] === 0 ? 0 : 1, score, played };
  if (game.section === 'league') return { winner: null, score, played };
  return { winner: game.sides[0] < game.sides[1] ? 0 : 1, score, played };
}

export const winnerOf = ({ sides, result }: Game): Side | undefined =>
  result && result.winner !== null ? sides[result.winner] : undefined;

/** Whether an entrant has a match to come, or could have. */
export function isStillIn({ format, games, withdrawn }: Tournament, entrant: number): boolean {
  const own = games.filter(({ sides }) => sides.includes(entrant) && !sides.includes('bye'));
  if (withdrawn.includes(entrant)) return false;
  if (format === 'round-robin') return own.some(({ result }) => !result);
  return own.filter((game) => game.result && winnerOf(game) !== entrant).length < (format === 'double' ? 2 : 1);
}
