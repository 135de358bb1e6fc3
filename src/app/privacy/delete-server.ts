/** Deletes what is stored for a server that removed the bot, and where nobody has played since. */

import { chunks } from '../../game/lists.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { BY_PLACE } from '../../store/define-key.js';
import * as keys from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { Again, defineJob, type JobContext, noValues } from '../jobs/job.js';
import { cancelEnd } from '../records/restrict.js';
import { ignoreDamage } from '../result.js';
import { noteJoined } from '../servers/change-server.js';
import { setupOf } from '../servers/setup.js';
import { askForScrub } from './scrub.js';

/** The privacy policy states it. */
export const KEEP_AFTER_REMOVAL_MS = 30 * DAY_MS;
const KEYS_PER_STEP = 500;

/** The keys of every kind that `defineKey` has made, so that a new kind cannot be forgotten. Jobs end by themselves. */
async function* namesIn(reader: Reader, place: string): AsyncGenerator<string[]> {
  yield await reader.list(`${BY_PLACE}/${place}/`);
  const placeFirst = keys.keysOwnedBy('place', 'player', 'shared').filter((kind) => kind(place).place === place);
  for (const kind of placeFirst) yield (await reader.list(kind.under(place))).map((rest) => kind.under(place) + rest);
  // One of these says that the bot was removed. They go last, so that a crash leaves the job something to go by.
  yield placeFirst.map((kind) => kind(place).name);
}

export const deleteServer = defineJob('delete-server', noValues, deleteIfDue);

async function deleteIfDue({ app, discord, place }: JobContext): Promise<unknown> {
  const { store, jobs, clock } = app;
  const [{ removedAt }, record] = await Promise.all([
    setupOf(store, place),
    store.get(keys.placeKey(place)).catch(ignoreDamage),
  ]);
  if (removedAt === undefined) return undefined;
  const games = await store.getMany(
    (await store.list(keys.matchKey.under(place))).map((id) => keys.matchKey(place, id)),
  );
  const lastUsedAt = games.some((game) => game && game.clearAt === undefined) ? clock.now() : (record?.playedAt ?? 0);
  const dueAt = Math.max(removedAt, lastUsedAt) + KEEP_AFTER_REMOVAL_MS;
  if (clock.now() < dueAt) return new Again(dueAt);
  // The bot may have come back while we could not hear or save that.
  if (await discord.isInServer(place)) return noteJoined(app, place);

  for await (const names of namesIn(store, place)) {
    for (const lot of chunks(
      names.flatMap((name) => keys.keyNamed(name) ?? []),
      KEYS_PER_STEP,
    )) {
      const isStillGone = await store.transaction(place, async (tx) => {
        if ((await setupOf(tx, place)).removedAt !== removedAt) return false;
        for (const key of lot) {
          const [, hash = '', , kind = ''] = key.name.split('/');
          if (key.name.startsWith(keys.restrictionKey.under())) await cancelEnd(tx, jobs, place, hash, kind);
          tx.delete(key);
        }
        return true;
      });
      if (!isStillGone) return undefined;
    }
  }
  app.boards.forget(place);
  return askForScrub(app);
}
