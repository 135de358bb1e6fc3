/** Changes what the bot does by itself in a server, and starts the jobs for it. */

import { type SeasonLength, seasonEnd, utcDay } from '../../game/time/calendar.js';
import { META } from '../../store/define-key.js';
import { outboxKey, presenceKey } from '../../store/keys.js';
import { changeGames } from '../active-games/games.js';
import { wakeOutbox } from '../active-games/outbox.js';
import type { App } from '../app.js';
import { changePlace } from '../records/place.js';
import { ignoreDamage, ok } from '../result.js';
import { scheduleDailyPost } from './daily-post.js';
import { scheduleRetry } from './live-boards.js';
import { scheduleServerJobs } from './seasons.js';
import { saveSetup, setupOf } from './setup.js';

export interface ServerChanges {
  seasons?: SeasonLength;
  channelId?: string;
  /** What Discord says the server speaks, which a job has no interaction to learn from. */
  language?: string;
  minAccountDays?: number;
  dailyPost?: boolean;
}

export const changeServer = (
  app: App,
  place: string,
  { seasons, channelId, language, minAccountDays, dailyPost }: ServerChanges,
): Promise<unknown> =>
  changeGames(app, place, async (tx) => {
    const old = await setupOf(tx, place);
    if (seasons || channelId || dailyPost !== undefined)
      await saveSetup(tx, place, {
        ...old,
        seasons: seasons ?? old.seasons,
        announcements: channelId ? { channelId, language } : old.announcements,
        dailyPost: dailyPost === false ? undefined : (old.dailyPost ?? (dailyPost && { day: utcDay(tx.now) - 1 })),
      });
    if (dailyPost) scheduleDailyPost(tx, app, place);
    for (const kind of channelId ? ['season', 'daily'] : [])
      for (const id of await tx.list(outboxKey.under(place, kind)))
        await wakeOutbox(tx, { place, id: `${kind}/${id}` }, channelId);
    if (minAccountDays !== undefined) await changePlace(tx, place, { minAccountDays });
    if (seasons && seasons !== old.seasons) {
      await changePlace(tx, place, { endsAt: seasonEnd(seasons, tx.now) });
      await scheduleServerJobs(tx, app, place);
    }
    return ok(undefined);
  });

export async function noteJoined(app: App, place: string): Promise<void> {
  const { store } = app;
  if (!(await store.get(presenceKey(place)).catch(ignoreDamage)))
    await store.transaction(META, async (tx) => tx.set(presenceKey(place), true));
  if ((await setupOf(store, place)).removedAt === undefined) return;
  await store.transaction(place, async (tx) => {
    await saveSetup(tx, place, { ...(await setupOf(tx, place)), removedAt: undefined });
    await scheduleServerJobs(tx, app, place);
    scheduleRetry(tx, app, place, app.clock.now());
  });
}
