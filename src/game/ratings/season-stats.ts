import type { Outcome } from '../rules/ruleset.js';
import { DAY_MS, endOf, type Period } from '../time/calendar.js';
import { isProvisional, NEW_RATING, type Rating } from './rating.js';

export const BOARDS = ['rating', 'wins', 'streak', 'ai', 'titles', 'daily', 'ladder'] as const;
export type BoardName = (typeof BOARDS)[number];

export const IDLE_DAYS = 30;
/** How many matches between the same two people count in one UTC day. */
export const DAILY_MATCHES = 3;

/** A running total, with its share of the week and month in which it was last added to. */
export interface Total extends Record<Period, number> {
  at: number;
}

export interface Streak {
  current: number;
  best: number;
}

/** What the boards know of one player in one season. */
export interface SeasonStats {
  name: string;
  season: number;
  removed: boolean;
  banned?: boolean;
  rating: Rating;
  streak: Streak;
  titles: number;
  wins?: Total;
  ai?: Total;
  /** These two are copies of what belongs to the person, and outlast a season. In `daily`, `all` is one day's score. */
  daily?: Total;
  ladder?: number;
}

export interface Score {
  value: number;
  provisional: boolean;
  /** When the score drops off its board. */
  until: number;
}

export const hasPeriods = (board: BoardName): boolean => board === 'wins' || board === 'ai' || board === 'daily';

/** The others start afresh with each season. */
export const outlastsSeasons = (board: BoardName): boolean => board === 'daily' || board === 'ladder';

/** A new season rewrites nobody: stats from an earlier one just read as a fresh start. */
export function inSeason(stats: SeasonStats | undefined, season: number, name: string): SeasonStats {
  if (stats?.season === season) return { ...stats, name };
  const { daily, ladder, banned } = stats ?? {};
  return {
    name,
    season,
    removed: false,
    rating: NEW_RATING,
    streak: { current: 0, best: 0 },
    titles: 0,
    daily,
    ladder,
    banned,
  };
}

export function addTo(total: Total | undefined, amount: number, now: number): Total {
  const within = (period: 'week' | 'month'): number => (total && now < endOf(period, total.at) ? total[period] : 0);
  return { all: (total?.all ?? 0) + amount, month: within('month') + amount, week: within('week') + amount, at: now };
}

/** Any loss ends a streak. Only a win that counts towards the boards extends it, and a draw does neither. */
export function streakAfter(streak: Streak, outcome: Outcome, counts: boolean): Streak {
  const current = { win: streak.current + Number(counts), draw: streak.current, loss: 0 }[outcome];
  return { current, best: Math.max(streak.best, current) };
}

/** A rating that is no better than a newcomer's was not earned by winning. */
export const canWinMedal = (board: BoardName, { value, provisional }: Pick<Score, 'value' | 'provisional'>): boolean =>
  !provisional && value > (board === 'rating' ? NEW_RATING.value : 0);

export function scoreOn(stats: SeasonStats, board: BoardName, period: Period): Score | undefined {
  const lasting = (value: number): Score => ({ value, provisional: false, until: Infinity });
  if (stats.removed || stats.banned) return undefined;
  if (board === 'ladder') return stats.ladder ? lasting(stats.ladder) : undefined;
  if (board === 'titles') return stats.titles > 0 ? lasting(stats.titles) : undefined;
  if (board === 'streak') return stats.streak.best > 0 ? lasting(stats.streak.best) : undefined;
  if (board === 'rating') {
    const { rating, wins } = stats;
    if (rating.matches === 0) return undefined;
    const until = (wins?.at ?? rating.ratedAt) + IDLE_DAYS * DAY_MS;
    return { value: Math.round(rating.value), provisional: isProvisional(rating), until };
  }
  const total = stats[board];
  if (board === 'wins' && !total?.[period]) return undefined;
  if (!total) return undefined;
  const allEndsAt = board === 'daily' ? total.at + DAY_MS : Infinity;
  return { ...lasting(total[period]), until: period === 'all' ? allEndsAt : endOf(period, total.at) };
}
