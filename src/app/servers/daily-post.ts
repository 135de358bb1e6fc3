/** The post that gives a server yesterday's results in the daily puzzle. */

import { z } from 'zod';
import { ok } from '../../game/result.js';
import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import { META } from '../../store/define-key.js';
import { puzzleDayKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import { changeGames } from '../active-games/games.js';
import { addPost } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import type { App } from '../app.js';
import { defineJob, type JobKind, noValues } from '../jobs/job.js';
import { readPlace } from '../records/place.js';
import { ignoreDamage } from '../result.js';
import { saveSetup, setupOf } from './setup.js';

const BEST_SHOWN = 5;
/** A result that came in just before midnight has reached the boards by then. */
const AFTER_MIDNIGHT_MS = 5000;

/** Players are given by number, so that whoever erases their data meanwhile is left out. */
const results = z.object({
  day: z.number(),
  best: z.array(z.object({ player: z.number(), rank: z.number(), value: z.number() })),
  run: z.number(),
});

const noteSpoiled = defineJob('note-spoiled', results.pick({ day: true }), ({ app }, { day }) =>
  app.store.transaction(META, async (tx) => {
    const key = puzzleDayKey('spoiled');
    tx.set(key, Math.max(day, (await tx.get(key).catch(ignoreDamage)) ?? 0));
  }),
);

export const dailyPost = definePost('daily', results, {
  lifeMs: DAY_MS - 60_000,
  async onOutcome(tx, { answer }, _outbox, { day }) {
    // A post whose answer was lost may be there too.
    if (answer === 'posted' || answer === 'passing')
      tx.app.jobs.schedule(tx, noteSpoiled.at(tx.place, tx.now, { day }));
  },
});

export function scheduleDailyPost(tx: Transaction, { jobs, clock }: App, place: string): void {
  jobs.schedule(tx, postResults.at(place, (utcDay(clock.now()) + 1) * DAY_MS + AFTER_MIDNIGHT_MS, {}));
}

/** However long the bot was down, this posts once, about the day that was under way when it stopped. */
const postResults: JobKind<Record<string, never>> = defineJob('daily-post', noValues, async ({ app, place, dueAt }) => {
  const day = utcDay(dueAt) - 1;
  const ranking = (await app.boards.of(place)).rankingAt('daily', day * DAY_MS);
  const best = ranking
    .slice(0, BEST_SHOWN)
    .map((entry) => ({ player: entry.player, rank: ranking.rankOf(entry), value: entry.value }));
  await changeGames(app, place, async (tx) => {
    const [setup, { puzzleRun }] = await Promise.all([setupOf(tx, place), readPlace(tx, place)]);
    if (!setup.dailyPost || !setup.announcements || setup.removedAt !== undefined) return ok(undefined);
    scheduleDailyPost(tx, app, place);
    if (best.length === 0 || setup.dailyPost.day >= day) return ok(undefined);
    await saveSetup(tx, place, { ...setup, dailyPost: { day } });
    const run = Math.max(1, (puzzleRun?.length ?? 0) - Number(day < (puzzleRun?.day ?? 0)));
    return ok(await addPost(tx, { ...setup.announcements, place, id: `daily/${day}` }, dailyPost, { day, best, run }));
  });
});
