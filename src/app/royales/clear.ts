/** A royale's records go as soon as its ending has been shown, and otherwise within a day. */

import { z } from 'zod';
import { chunks } from '../../game/lists.js';
import { BY_PLACE } from '../../store/define-key.js';
import { inRoyaleKey, type Job, royaleKey, royalePicksKey } from '../../store/keys.js';
import { forgetOpened } from '../active-games/opened.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { Again, defineJob } from '../jobs/job.js';
import { callOff } from './ending.js';
import { editRoyale, readRoyale, type StoredRoyale } from './stored-royale.js';

/** With the time for a last message, this is within the day that the privacy policy states. */
const LONGEST_MS = 23 * 60 * 60_000;
const LAST_MESSAGE_MS = 10 * 60_000;
const USERS_PER_STEP = 250;

const expire = defineJob('expire-royale', z.object({ id: z.string() }), async ({ app, place }, { id }) => {
  const ref = { place, id };
  const found = await readRoyale(app.store, ref);
  if (!found || found.royale.ending) return clearRoyale(app, ref);
  await editRoyale(app, ref, (tx, stored) => stored.royale.ending ?? callOff(tx, stored, 'too-long'));
  return new Again(app.clock.now() + LAST_MESSAGE_MS);
});

export const expiryOf = ({ place, id, openedAt }: StoredRoyale): Job => expire.at(place, openedAt + LONGEST_MS, { id });

/** The royale's own record goes last, so that a crash leaves its jobs something to go by. */
export async function clearRoyale({ store, jobs }: App, { place, id }: Ref): Promise<void> {
  const names = await store.list(`${BY_PLACE}/${place}/${inRoyaleKey.under()}`);
  const users = names.filter((name) => name.endsWith(`/${id}`)).flatMap((name) => name.split('/', 1));
  for (const some of chunks(users, USERS_PER_STEP))
    await store.transaction(place, async (tx) => {
      for (const user of some) {
        tx.delete(royalePicksKey(place, id, user));
        tx.delete(inRoyaleKey(user, place, id));
      }
    });
  await store.transaction(place, async (tx) => {
    const stored = await readRoyale(tx, { place, id });
    tx.delete(royaleKey(place, id));
    if (stored) jobs.cancel(tx, expiryOf(stored));
    if (stored?.organiser) await forgetOpened(tx, place, stored.organiser.id, id);
  });
}
