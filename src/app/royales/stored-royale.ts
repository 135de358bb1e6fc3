/** Reading and saving a royale. A damaged one reads as missing, and is cleared when its day is over. */

import { z } from 'zod';
import type { RoyalePlayer } from '../../game/royale/royale.js';
import { royaleKey, royalePicksKey } from '../../store/keys.js';
import type { StoredRoyale } from '../../store/royale-records.js';
import type { Reader } from '../../store/store.js';
import { changeGames, type GameTransaction } from '../active-games/games.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { Again, defineJob } from '../jobs/job.js';
import { ignoreDamage, ok } from '../result.js';

export type { StoredRoyale };

/** Keeps one of a royale's messages current. It ends when there is a newer one, which has a job of its own. */
export const showRoyale = defineJob(
  'show-royale',
  z.object({ id: z.string(), messageNumber: z.number() }),
  async ({ app, discord, place }, { id, messageNumber }) => {
    const stored = await readRoyale(app.store, { place, id });
    const againAt = stored?.messageNumber === messageNumber && (await discord.showRoyale(stored));
    return againAt ? new Again(againAt) : undefined;
  },
);

export const readRoyale = (reader: Reader, { place, id }: Ref): Promise<StoredRoyale | undefined> =>
  reader.get(royaleKey(place, id)).catch(ignoreDamage);

export async function playersOf(reader: Reader, { place, id }: Ref): Promise<RoyalePlayer[]> {
  const users = await reader.list(royalePicksKey.under(place, id));
  const players = await reader.getMany(users.map((user) => royalePicksKey(place, id, user)));
  return players.filter((player) => player !== undefined);
}

export const saveRoyale = (tx: GameTransaction, stored: StoredRoyale): void =>
  tx.set(royaleKey(stored.place, stored.id), stored);

/** Saves it, and has a new message take the place of the one that it has. */
export function saveWithNewMessage(tx: GameTransaction, stored: StoredRoyale): void {
  const { id, place, messageId } = stored;
  const messageNumber = stored.messageNumber + 1;
  const oldMessageIds = messageId ? [...stored.oldMessageIds, messageId] : stored.oldMessageIds;
  saveRoyale(tx, { ...stored, messageNumber, messageId: undefined, oldMessageIds, failingSince: undefined });
  tx.app.jobs.schedule(tx, showRoyale.at(place, tx.now, { id, messageNumber }));
}

/** Changes a royale if it is still there. */
export async function editRoyale(
  app: App,
  ref: Ref,
  work: (tx: GameTransaction, stored: StoredRoyale) => unknown,
): Promise<void> {
  await changeGames(app, ref.place, async (tx) => {
    const stored = await readRoyale(tx, ref);
    return ok(stored && (await work(tx, stored)));
  });
}
