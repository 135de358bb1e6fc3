import { at } from '../lists.js';
import type { Score } from './season-stats.js';

export interface Entry extends Score {
  player: number;
}

const byScore = (a: Entry, b: Entry): number => Number(a.provisional) - Number(b.provisional) || b.value - a.value;
/** Ties keep the order in which players first appeared, so pages never repeat or skip anyone. */
const byPosition = (a: Entry, b: Entry): number => byScore(a, b) || a.player - b.player;

/** One board, kept sorted so that a page or a rank costs a binary search. */
export class Ranking {
  private entries: Entry[];
  private nextExpiry = -Infinity;

  constructor(entries: Entry[]) {
    this.entries = entries.sort(byPosition);
  }

  get size(): number {
    return this.entries.length;
  }

  /** Those in placement come last, and have no rank. */
  get ranked(): number {
    return this.countBefore({ player: 0, provisional: true, value: Infinity, until: 0 }, byScore);
  }

  replace(old: Entry | undefined, next: Entry | undefined): void {
    const index = old && this.positionOf(old);
    if (index !== undefined) this.entries.splice(index, 1);
    if (!next) return;
    this.entries.splice(this.countBefore(next, byPosition), 0, next);
    this.nextExpiry = Math.min(this.nextExpiry, next.until);
  }

  dropExpired(now: number): void {
    if (now < this.nextExpiry) return;
    this.entries = this.entries.filter((entry) => entry.until > now);
    this.nextExpiry = this.entries.reduce((soonest, entry) => Math.min(soonest, entry.until), Infinity);
  }

  /** Zero-based, and undefined for an entry that is not on the board. */
  positionOf(entry: Entry): number | undefined {
    const index = this.countBefore(entry, byPosition);
    return this.entries[index]?.player === entry.player ? index : undefined;
  }

  /** Equal scores share a rank. */
  rankOf(entry: Entry): number {
    return this.countBefore(entry, byScore) + 1;
  }

  slice(from: number, to: number): Entry[] {
    return this.entries.slice(from, to);
  }

  private countBefore(entry: Entry, compare: typeof byScore): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(at(this.entries, middle), entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
