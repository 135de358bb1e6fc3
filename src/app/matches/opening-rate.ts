import { LRUCache } from 'lru-cache';
import type { Clock } from '../clock.js';

export const OPENINGS_PER_MINUTE = 30;

/** Counts each user's openings over the last minute, across places. It guards this process, so it lives in memory. */
export class OpeningRate {
  private readonly times = new LRUCache<string, number[]>({ max: 10_000 });

  constructor(private readonly clock: Clock) {}

  /** Counts one opening, unless it would pass the limit. */
  take(userId: string): boolean {
    const now = this.clock.now();
    const recent = this.times.get(userId)?.filter((time) => time > now - 60_000) ?? [];
    if (recent.length >= OPENINGS_PER_MINUTE) return false;
    this.times.set(userId, [...recent, now]);
    return true;
  }
}
