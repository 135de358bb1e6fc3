import { type Refused, refused } from '../../game/result.js';

/** The bot is busy while this many tasks have waited this long for the store, or for their turn on the CPU. */
const LATE = { tasks: 20, ms: 250 };
/** With fewer places than this among them, the trouble may be those places' alone. */
const MANY_PLACES = 3;

/** How far behind the bot is, by the monotonic clock. */
export class Load {
  /** Oldest first. */
  private readonly waiting = new Set<{ place: string; since: number }>();

  measure<T>(place: string, work: Promise<T>): Promise<T> {
    const task = { place, since: performance.now() };
    this.waiting.add(task);
    return work.finally(() => this.waiting.delete(task));
  }

  /** For new games and heavy work. Nothing else is refused, so that a game that is under way can always be played. */
  async unlessBusy<T>(place: string, work: () => Promise<T>): Promise<T | Refused<'busy'>> {
    return this.isBusy(place) ? refused('busy') : work();
  }

  isBusy(place: string): boolean {
    const lateSince = performance.now() - LATE.ms;
    const places = new Set<string>();
    let tasks = 0;
    for (const task of this.waiting) {
      if (task.since > lateSince) return false;
      places.add(task.place);
      if (++tasks >= LATE.tasks && (places.size >= MANY_PLACES || places.has(place))) return true;
    }
    return false;
  }
}
