import glicko2 from 'glicko2-lite';
import type { Outcome } from '../rules/ruleset.js';
import { DAY_MS } from '../time/calendar.js';

export interface Rating {
  value: number;
  deviation: number;
  volatility: number;
  matches: number;
  ratedAt: number;
}

export const NEW_RATING: Rating = { value: 1500, deviation: 350, volatility: 0.06, matches: 0, ratedAt: 0 };
export const PROVISIONAL_MATCHES = 5;

/** Without bounds, a long run of surprises makes volatility and deviation feed each other. These are lichess's. */
export const BOUNDS = { leastDeviation: 45, mostVolatility: 0.1 } as const;

/** Converts between Glicko-2's internal scale and rating points. */
const SCALE = 173.7178;
const SCORES: Record<Outcome, number> = { win: 1, draw: 0.5, loss: 0 };

export const isProvisional = (rating: Rating): boolean => rating.matches < PROVISIONAL_MATCHES;

/** Each idle day counts as one rating period without games. */
export function deviationAt(rating: Rating, now: number): number {
  const idleDays = Math.max(0, Math.floor((now - rating.ratedAt) / DAY_MS));
  return Math.min(NEW_RATING.deviation, Math.hypot(rating.deviation, rating.volatility * SCALE * Math.sqrt(idleDays)));
}

export function rate(rating: Rating, games: readonly { against: Rating; outcome: Outcome }[], now: number): Rating {
  const next = glicko2(
    rating.value,
    deviationAt(rating, now),
    Math.min(rating.volatility, BOUNDS.mostVolatility),
    games.map(({ against, outcome }): [number, number, number] => [
      against.value,
      deviationAt(against, now),
      SCORES[outcome],
    ]),
    { tau: 0.5 },
  );
  return {
    value: next.rating,
    deviation: Math.min(Math.max(next.rd, BOUNDS.leastDeviation), NEW_RATING.deviation),
    volatility: Math.min(next.vol, BOUNDS.mostVolatility),
    matches: rating.matches + games.length,
    ratedAt: now,
  };
}
