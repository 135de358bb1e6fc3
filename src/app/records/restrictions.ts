/** What must outlast a person's erasure, or erasing would be a way round it. It is kept under a keyed hash of their id. */

import { createHmac } from 'node:crypto';
import type { Person } from '../../game/match/seat.js';
import type { SeasonStats } from '../../game/ratings/season-stats.js';
import { bannedKey, restrictionIndexKey, restrictionKey, secretKey } from '../../store/keys.js';
import type { Restriction } from '../../store/server-records.js';
import { asDamaged, DAMAGED, type Reader, type Transaction } from '../../store/store.js';
import { ignoreDamage } from '../result.js';
import { readPlace } from './place.js';

export type { Restriction };
export type RestrictionKind = 'ban' | 'removed' | 'puzzle' | `played-${string}`;

/** The place of a restriction that belongs to no server. */
export const ANYWHERE = 'anywhere';

export const hashOf = (secret: string, userId: string): string =>
  createHmac('sha256', secret).update(userId).digest('hex').slice(0, 32);

/** Undefined where there is no restriction to look up. A damaged secret throws if there is one, since it may be theirs. */
export async function hashIn(reader: Reader, place: string, userId: string): Promise<string | undefined> {
  if (place !== ANYWHERE && !(await readPlace(reader, place)).hasHolds) return undefined;
  const secret = await reader.get(secretKey('hashes')).catch(async (error: unknown) => {
    if ((await reader.list(restrictionIndexKey.under(place))).length > 0) throw error;
    return ignoreDamage(error);
  });
  return secret && hashOf(secret, userId);
}

/** For an erasure or an export, which must go on without a damaged secret. Never decide by it that nobody is restricted. */
export async function hashIfSound(reader: Reader, userId: string): Promise<string | undefined> {
  const secret = await reader.get(secretKey('hashes')).catch(ignoreDamage);
  return secret && hashOf(secret, userId);
}

export async function restrictionOn(
  reader: Reader,
  place: string,
  userId: string,
  kind: RestrictionKind,
): Promise<Restriction | undefined> {
  const hash = await hashIn(reader, place, userId);
  return hash ? reader.get(restrictionKey(hash, place, kind)) : undefined;
}

export async function isBanned(reader: Reader, place: string, userId: string, now: number): Promise<boolean> {
  const ban = await restrictionOn(reader, place, userId, 'ban');
  return !!ban && now < (ban.until ?? Infinity);
}

export function deleteRestriction(tx: Transaction, place: string, hash: string, kind: string): void {
  tx.delete(restrictionKey(hash, place, kind));
  tx.delete(restrictionIndexKey(place, kind, hash));
}

/** Marks the stats of someone who has come back, and gives their ban a name again. */
export async function applyRestrictions(
  tx: Transaction,
  place: string,
  person: Person,
  stats: SeasonStats,
): Promise<void> {
  const hash = await hashIn(tx, place, person.id);
  if (!hash) return;
  const [ban, removal] = await Promise.all([
    tx.get(restrictionKey(hash, place, 'ban')),
    tx.get(restrictionKey(hash, place, 'removed')),
  ]);
  stats.removed = removal?.season === stats.season;
  if (removal) deleteRestriction(tx, place, hash, 'removed');
  if (!ban) return;
  stats.banned = true;
  tx.set(restrictionKey(hash, place, 'ban'), { ...ban, person });
  tx.set(bannedKey(person.id, place), true);
}

/** How many of two people's matches had counted today when one of them erased their data. */
export async function countedBeforeErasure(
  reader: Reader,
  place: string,
  people: readonly Person[],
  now: number,
): Promise<number> {
  const [first, second = ''] = await Promise.all(people.map(({ id }) => hashIn(reader, place, id)));
  if (!first) return 0;
  const restrictions = await Promise.all([
    reader.get(restrictionKey(first, place, `played-${second}`)),
    reader.get(restrictionKey(second, place, `played-${first}`)),
  ]);
  return Math.max(
    ...restrictions.map((restriction) => (now < (restriction?.until ?? 0) ? (restriction?.count ?? 0) : 0)),
  );
}

export async function restrictionsToExport(reader: Reader, userId: string): Promise<object[]> {
  if ((await reader.get(secretKey('hashes')).catch(asDamaged)) === DAMAGED) return [{ damaged: true }];
  const hash = await hashIfSound(reader, userId);
  const names = hash ? (await reader.list(restrictionKey.under(hash))).map((name) => name.split('/')) : [];
  const restrictions = await reader.getMany(
    names.map(([place = '', kind = '']) => restrictionKey(hash ?? '', place, kind)),
  );
  return names.map(([place, kind = ''], index) => ({ place, kind: kind.split('-')[0], ...restrictions[index] }));
}
