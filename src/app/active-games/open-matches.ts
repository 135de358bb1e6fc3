import { DAY_MS } from '../../game/time/calendar.js';
import type { App } from '../app.js';

/** Another process may have played on our shards meanwhile, as in a deploy. */
const RECOUNT_MS = 60 * 60_000;

/** How many matches are unfinished, for the metrics. They are counted rarely, and followed in between. */
export class OpenMatches {
  private count = 0;
  private counted: { at: number; done: Promise<void> } | undefined;

  add(change: number): void {
    this.count += change;
  }

  /** Only the first call waits for a count. */
  async read({ jobs, clock }: App, covers: (place: string) => boolean): Promise<number> {
    const earlier = this.counted;
    if (!earlier || earlier.at + RECOUNT_MS < clock.now()) {
      // Every unfinished match has one of these two jobs, or just after an upgrade both. A job's key ends in its match's digest.
      const done = jobs.dueBefore(clock.now() + 7 * DAY_MS).then(
        (due) => {
          const jobs = due.filter(({ name, place }) => ['match-deadline', 'ping'].includes(name) && covers(place));
          this.count = new Set(jobs.map(({ key }) => key.name.split('/').at(-1))).size;
        },
        () => {
          this.counted = earlier;
        },
      );
      this.counted = { at: clock.now(), done: earlier?.done ?? done };
    }
    await this.counted?.done;
    return this.count;
  }
}
