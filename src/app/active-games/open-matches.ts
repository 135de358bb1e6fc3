import { z } from 'zod';
import { chunks } from '../../game/lists.js';
import { matchKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import type { App } from '../app.js';

/** Another process may have played on our shards meanwhile, as in a deploy. */
const RECOUNT_MS = 60 * 60_000;
const READ_AT_ONCE = 200;

const endOnly = z.object({ clearAt: z.number().optional() });

async function countOpen(reader: Reader, covers: (place: string) => boolean): Promise<number> {
  const names = (await reader.list(matchKey.under())).map((name) => name.split('/'));
  const keys = names.map(([place = '', id = '']) => ({ ...matchKey(place, id), schema: endOnly }));
  let count = 0;
  for (const lot of chunks(
    keys.filter(({ place }) => covers(place)),
    READ_AT_ONCE,
  ))
    count += (await reader.getMany(lot)).filter((match) => match && match.clearAt === undefined).length;
  return count;
}

/** How many matches are unfinished, for the metrics. They are counted rarely, and followed in between. */
export class OpenMatches {
  private count = 0;
  private counted: { at: number; done: Promise<void> } | undefined;

  add(change: number): void {
    this.count += change;
  }

  /** Only the first call waits for a count. */
  async read({ store, clock }: App, covers: (place: string) => boolean): Promise<number> {
    const earlier = this.counted;
    if (!earlier || earlier.at + RECOUNT_MS < clock.now()) {
      const done = countOpen(store, covers).then(
        (count) => {
          this.count = count;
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
