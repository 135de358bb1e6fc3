import { DAMAGED, tryGet } from '../../store/store.js';
import { ignoreDamage } from '../result.js';

/** What must outlast a person's erasure, or erasing would be a way round it. It is kept under a keyed hash of their id. */

import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { SeasonStats } from '../../game/season-stats.js';
import type { Person } from '../../game/seat.js';
import { bannedKey, heldKey, holdKey, secretKey } from '../../store/keys.js';
import type { Hold } from '../../store/server-records.js';
import { getIfSound, type Reader, type Transaction } from '../../store/store.js';
import { defineJob } from '../jobs/job.js';
import type { Scheduler } from '../jobs/scheduler.js';
import { changePlace, readPlace } from './place.js';
import { savePlayers, tryFindPlayer } from './players.js';

export type { Hold };
export type HoldKind = 'ban' | 'removed' | 'puzzle' | `played-${string}`;

/** The place of a hold that belongs to no server. */
export const ANYWHERE = 'anywhere';

export const hashOf = (secret: string, userId: string): string =>
  createHmac('sha256', secret).update(userId).digest('hex').slice(0, 32);

/** Undefined where there is no hold to look up. A damaged secret throws if there is one, since it may be theirs. */
export async function hashIn(reader: Reader, place: string, userId: string): Promise<string | undefined> {
  if (place !== ANYWHERE && !(await readPlace(reader, place)).hasHolds) return undefined;
  const secret = await reader.get(secretKey('hashes')).catch(async (error: unknown) => {
    if ((await reader.list(heldKey.under(place))).length > 0) throw error;
    return ignoreDamage(error);
  });
  return secret && hashOf(secret, userId);
}

/** For an erasure or an export, which must go on without a damaged secret. Never decide by it that nobody is held. */
export async function hashIfSound(reader: Reader, userId: string): Promise<string | undefined> {
  const secret = await getIfSound(reader, secretKey('hashes'));
  return secret && hashOf(secret, userId);
}

export async function holdOn(reader: Reader, place: string, userId: string, kind: HoldKind): Promise<Hold | undefined> {
  const hash = await hashIn(reader, place, userId);
  return hash ? getIfSound(reader, holdKey(hash, place, kind)) : undefined;
}

export async function isBanned(reader: Reader, place: string, userId: string, now: number): Promise<boolean> {
  const ban = await holdOn(reader, place, userId, 'ban');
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
  const dueAt = (await getIfSound(tx, holdKey(hash, place, kind)))?.until;
  if (dueAt) jobs.cancel(tx, endHold.at(place, dueAt, { kind, hash }));
}

export async function setHold(
  tx: Transaction,
  jobs: Scheduler,
  place: string,
  hash: string,
  kind: HoldKind,
  hold: Hold,
): Promise<void> {
  await cancelEnd(tx, jobs, place, hash, kind);
  tx.set(holdKey(hash, place, kind), hold);
  tx.set(heldKey(place, kind, hash), true);
  if (hold.person) tx.set(bannedKey(hold.person.id, place), true);
  if (hold.until) jobs.schedule(tx, endHold.at(place, hold.until, { kind, hash }));
  await changePlace(tx, place, { hasHolds: true });
}

export function deleteHold(tx: Transaction, place: string, hash: string, kind: string): void {
  tx.delete(holdKey(hash, place, kind));
  tx.delete(heldKey(place, kind, hash));
}

/** Marks the stats of someone who has come back, and gives their ban a name again. */
export async function applyHolds(tx: Transaction, place: string, person: Person, stats: SeasonStats): Promise<void> {
  const hash = await hashIn(tx, place, person.id);
  if (!hash) return;
  const [ban, removal] = await tx.getMany([holdKey(hash, place, 'ban'), holdKey(hash, place, 'removed')]);
  stats.removed = removal?.season === stats.season;
  if (removal) deleteHold(tx, place, hash, 'removed');
  if (!ban) return;
  stats.banned = true;
  tx.set(holdKey(hash, place, 'ban'), { ...ban, person });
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
  const holds = await reader.getMany([
    holdKey(first, place, `played-${second}`),
    holdKey(second, place, `played-${first}`),
  ]);
  return Math.max(...holds.map((hold) => (now < (hold?.until ?? 0) ? (hold?.count ?? 0) : 0)));
}

export async function holdsToExport(reader: Reader, userId: string): Promise<object[]> {
  if ((await tryGet(reader, secretKey('hashes'))) === DAMAGED) return [{ damaged: true }];
  const hash = await hashIfSound(reader, userId);
  const names = hash ? (await reader.list(holdKey.under(hash))).map((name) => name.split('/')) : [];
  const holds = await reader.getMany(names.map(([place = '', kind = '']) => holdKey(hash ?? '', place, kind)));
  return names.map(([place, kind = ''], index) => ({ place, kind: kind.split('-')[0], ...holds[index] }));
}

export async function markBanned(tx: Transaction, place: string, userId: string, banned: boolean): Promise<void> {
  const player = await tryFindPlayer(tx, place, userId);
  if (typeof player === 'object') await savePlayers(tx, place, [{ ...player, season: { ...player.season, banned } }]);
}

export async function lift(tx: Transaction, place: string, hash: string, kind: string, userId?: string): Promise<void> {
  deleteHold(tx, place, hash, kind);
  if (!userId) return;
  tx.delete(bannedKey(userId, place));
  await markBanned(tx, place, userId, false);
}

const endHold = defineJob(
  'end-hold',
  z.object({ kind: z.string(), hash: z.string() }),
  ({ app, place }, { kind, hash }) =>
    app.store.transaction(place, async (tx) => {
      const hold = await getIfSound(tx, holdKey(hash, place, kind));
      if (hold?.until && hold.until <= app.clock.now()) await lift(tx, place, hash, kind, hold.person?.id);
    }),
);
