/** Where a user's data is. Export and erasure both start from here, so neither can miss what the other finds. */

import { inRoyaleKey, keysOwnedBy, namedKey, playingKey, titledKey } from '../../store/keys.js';
import { asDamaged, type Reader } from '../../store/store.js';
import { matchIdIn } from '../active-games/games.js';
import { refNamed } from '../active-games/outbox.js';
import type { Ref } from '../discord.js';

export async function placesOf(reader: Reader, userId: string): Promise<string[]> {
  const found = await Promise.all(
    [...keysOwnedBy('user-in-place'), titledKey].map((key) => reader.list(key.under(userId))),
  );
  return [...new Set(found.flat().map((rest) => rest.split('/')[0] ?? ''))];
}

/** The stored games that name the user, with tournaments before matches. */
export async function gamesOf(reader: Reader, userId: string): Promise<Ref[]> {
  const refs = (await reader.list(playingKey.under(userId))).map(refNamed);
  const isTournament = (ref: Ref): number => Number(matchIdIn(ref) === undefined);
  return refs.sort((a, b) => isTournament(b) - isTournament(a));
}

export async function hasData(reader: Reader, userId: string): Promise<boolean> {
  const found = await Promise.all([
    gamesOf(reader, userId),
    placesOf(reader, userId),
    reader.list(namedKey.under(userId)),
    reader.list(inRoyaleKey.under(userId)),
    ...keysOwnedBy('user').map((key) => reader.get(key(userId)).catch(asDamaged)),
  ]);
  return found.flat().some(Boolean);
}

/** Everyone for whom `hasData` is true. */
export async function usersWithData(reader: Reader): Promise<Set<string>> {
  const users = new Set<string>();
  for (const key of [...keysOwnedBy('user', 'user-in-place'), playingKey, inRoyaleKey, namedKey, titledKey])
    for (const rest of await reader.list(key.under())) users.add(rest.split('/')[0] ?? '');
  return users;
}
