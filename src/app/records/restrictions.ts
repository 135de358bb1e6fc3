/** What must outlast a person's erasure, or erasing would be a way round it. It is kept under a keyed hash of their id. */

import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { Person } from '../../game/match/seat.js';
import type { SeasonStats } from '../../game/ratings/season-stats.js';
import { bannedKey, restrictionIndexKey, restrictionKey, secretKey } from '../../store/keys.js';
import type { Restriction } from '../../store/server-records.js';
import { DAMAGED, getIfSound, type Reader, type Transaction, tryGet } from '../../store/store.js';
import { defineJob } from '../jobs/job.js';
import type { Scheduler } from '../jobs/scheduler.js';
import { ignoreDamage } from '../result.js';
import { changePlace, readPlace } from './place.js';
import { savePlayers, tryFindPlayer } from './players.js';

export type { Restriction };
export type RestrictionKind = 'ban' | 'removed' | 'puzzle' | `played-${string}`;

/** The place of a hold that belongs to no server. */
export const ANYWHERE = 'anywhere';

export const hashOf = (secret: string, userId: string): string =>
  createHmac('sha256', secret).update(userId).digest('hex').slice(0, 32);

/** Undefined where there is no hold to look up. A damaged secret throws if there is one, since it may be theirs. */
export async function hashIn(reader: Reader, place: string, userId: string): Promise<string | undefined> {
  if (place !== ANYWHERE && !(await readPlace(reader, place)).hasHolds) return undefined;
  const secret = await reader.get(secretKey('hashes')).catch(async (error: unknown) => {
    if ((await reader.list(restrictionIndexKey.under(place))).length > 0) throw error;
    return ignoreDamage(error);
  });
  return secret && hashOf(secret, userId);
}

/** For an erasure or an export, which must go on without a damaged secret. Never decide by it that nobody is held. */
export async function hashIfSound(reader: Reader, userId: string): Promise<string | undefined> {
  const secret = await getIfSound(reader, secretKey('hashes'));
  return secret && hashOf(secret, userId);
}

export async function restrictionOn(
  reader: Reader,
  place: string,
  userId: string,
  kind: RestrictionKind,
): Promise<Restriction | undefined> {
  const hash = await hashIn(reader, place, userId);
  return hash ? getIfSound(reader, restrictionKey(hash, place, kind)) : undefined;
}

export async function isBanned(reader: Reader, place: string, userId: string, now: number): Promise<boolean> {
  const ban = await restrictionOn(reader, place, userId, 'ban');
  return !!ban && now < (ban.until ?? Infinity);
}

/** The job that ends a hold keeps the hash, so it must not outlast the hold. */
export async function cancelEnd(
  tx: Transaction,
  jobs: Scheduler,
  place: string,
  hash: string,
  kind: string,
): Promise<void> {
  const dueAt = (await getIfSound(tx, restrictionKey(hash, place, kind)))?.until;
  if (dueAt) jobs.cancel(tx, endRestriction.at(place, dueAt, { kind, hash }));
}

export async function setRestriction(
  tx: Transaction,
  jobs: Scheduler,
  place: string,
  hash: string,
  kind: RestrictionKind,
  restriction: Restriction,
): Promise<void> {
  await cancelEnd(tx, jobs, place, hash, kind);
  tx.set(restrictionKey(hash, place, kind), restriction);
  tx.set(restrictionIndexKey(place, kind, hash), true);
  if (restriction.person) tx.set(bannedKey(restriction.person.id, place), true);
  if (restriction.until) jobs.schedule(tx, endRestriction.at(place, restriction.until, { kind, hash }));
  await changePlace(tx, place, { hasHolds: true });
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
  const [ban, removal] = await tx.getMany([restrictionKey(hash, place, 'ban'), restrictionKey(hash, place, 'removed')]);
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
  const restrictions = await reader.getMany([
    restrictionKey(first, place, `played-${second}`),
    restrictionKey(second, place, `played-${first}`),
  ]);
  return Math.max(
    ...restrictions.map((restriction) => (now < (restriction?.until ?? 0) ? (restriction?.count ?? 0) : 0)),
  );
}

export async function restrictionsToExport(reader: Reader, userId: string): Promise<object[]> {
  if ((await tryGet(reader, secretKey('hashes'))) === DAMAGED) return [{ damaged: true }];
  const hash = await hashIfSound(reader, userId);
  const names = hash ? (await reader.list(restrictionKey.under(hash))).map((name) => name.split('/')) : [];
  const restrictions = await reader.getMany(
    names.map(([place = '', kind = '']) => restrictionKey(hash ?? '', place, kind)),
  );
  return names.map(([place, kind = ''], index) => ({ place, kind: kind.split('-')[0], ...restrictions[index] }));
}

export async function markBanned(tx: Transaction, place: string, userId: string, banned: boolean): Promise<void> {
  const player = await tryFindPlayer(tx, place, userId);
  if (typeof player === 'object') await savePlayers(tx, place, [{ ...player, season: { ...player.season, banned } }]);
}

export async function lift(tx: Transaction, place: string, hash: string, kind: string, userId?: string): Promise<void> {
  deleteRestriction(tx, place, hash, kind);
  if (!userId) return;
  tx.delete(bannedKey(userId, place));
  await markBanned(tx, place, userId, false);
}

const endRestriction = defineJob(
  'end-hold',
  z.object({ kind: z.string(), hash: z.string() }),
  ({ app, place }, { kind, hash }) =>
    app.store.transaction(place, async (tx) => {
      const restriction = await getIfSound(tx, restrictionKey(hash, place, kind));
      if (restriction?.until && restriction.until <= app.clock.now())
        await lift(tx, place, hash, kind, restriction.person?.id);
    }),
);
