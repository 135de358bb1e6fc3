import type { Clock } from '../clock.js';

export const OPENINGS_PER_MINUTE = 30;

/** Counts each user's openings over the last minute, across places. It guards this process, so it lives in memory. */
export class OpeningRate {
  /** Ordered by each user's latest opening. */
  private readonly times = new Map<string, number[]>();

  constructor(private readonly clock: Clock) {}

  /** Counts one opening, unless it would pass the limit. */
  take(userId: string): boolean {
    const now = this.clock.now();
    const isRecent = (time: number): boolean => time > now - 60_000;
    for (const [user, times] of this.times) {
      if (times.some(isRecent)) break;
      this.times.delete(user);
    }
    const recent = this.times.get(userId)?.filter(isRecent) ?? [];
    if (recent.length >= OPENINGS_PER_MINUTE) return false;
    this.times.delete(userId);
    this.times.set(userId, [...recent, now]);
    return true;
  }
}
