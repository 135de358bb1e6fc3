/** Deleted records can leave bytes in a SQLite file. Scrubbing rewrites it, and every write waits for that. */

import { META } from '../../store/define-key.js';
import { scrubbedAtKey, unscrubbedKey } from '../../store/keys.js';
import type { App } from '../app.js';
import { Again, defineJob, noValues } from '../jobs/job.js';
import { ignoreDamage } from '../result.js';

/** However often people erase their data, scrubs are at least this far apart. The privacy policy states it. */
export const SCRUB_EVERY_MS = 10 * 60_000;

const scrub = defineJob('scrub', noValues, ({ app }) => scrubIfDue(app));

/** Notes that there is something to scrub, and leaves a job that sees to it. */
export function askForScrub({ store, jobs, clock }: App): Promise<void> {
  return store.transaction(META, async (tx) => {
    tx.set(unscrubbedKey, ((await tx.get(unscrubbedKey).catch(ignoreDamage)) ?? 0) + 1);
    const dueAt = Math.ceil(clock.now() / 60_000) * 60_000 + 5000;
    jobs.schedule(tx, scrub.at(META, dueAt, {}));
  });
}

/** Scrubs if there is a need. If the last scrub was too recent, it says when to ask again. */
export async function scrubIfDue({ store, clock }: App): Promise<Again | undefined> {
  const { count, againAt } = await store.transaction(META, async (tx) => {
    const [count, lastAt = -Infinity] = await tx.getMany([unscrubbedKey, scrubbedAtKey]);
    if (count && clock.now() < lastAt + SCRUB_EVERY_MS) return { againAt: lastAt + SCRUB_EVERY_MS };
    if (count) tx.set(scrubbedAtKey, clock.now());
    return { count };
  });
  if (againAt) return new Again(againAt);
  if (!count) return undefined;
  await store.scrub();
  await store.transaction(META, async (tx) => {
    if ((await tx.get(unscrubbedKey)) === count) tx.delete(unscrubbedKey);
  });
  return undefined;
}
