export const DAY_MS = 24 * 60 * 60_000;

export const PERIODS = ['all', 'month', 'week'] as const;
export type Period = (typeof PERIODS)[number];

export const utcDay = (time: number): number => Math.floor(time / DAY_MS);

/** When the UTC week (Monday to Sunday), month or quarter that holds `time` ends. */
export function endOf(period: 'week' | 'month' | 'quarter', time: number): number {
  const date = new Date(time);
  if (period === 'month') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1);
  if (period === 'quarter') return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - (date.getUTCMonth() % 3) + 3);
  const daysSinceMonday = (date.getUTCDay() + 6) % 7;
  return (utcDay(time) - daysSinceMonday + 7) * DAY_MS;
}

export const SEASON_LENGTHS = ['manual', 'monthly', 'quarterly'] as const;
export type SeasonLength = (typeof SEASON_LENGTHS)[number];

export const seasonEnd = (length: SeasonLength | undefined, now: number): number | undefined =>
  length && length !== 'manual' ? endOf(length === 'monthly' ? 'month' : 'quarter', now) : undefined;
