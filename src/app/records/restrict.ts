/** Sets and lifts restrictions. */

import { z } from 'zod';
import { bannedKey, restrictionIndexKey, restrictionKey } from '../../store/keys.js';
import type { Restriction } from '../../store/server-records.js';
import type { Transaction } from '../../store/store.js';
import { defineJob } from '../jobs/job.js';
import type { Scheduler } from '../jobs/scheduler.js';
import { ignoreDamage } from '../result.js';
import { changePlace } from './place.js';
import { savePlayers, tryFindPlayer } from './players.js';
import { deleteRestriction, type RestrictionKind } from './restrictions.js';

/** The job that ends a restriction keeps the hash, so it must not outlast it. */
export async function cancelEnd(
  tx: Transaction,
  jobs: Scheduler,
  place: string,
  hash: string,
  kind: string,
): Promise<void> {
  const dueAt = (await tx.get(restrictionKey(hash, place, kind)).catch(ignoreDamage))?.until;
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
      const restriction = await tx.get(restrictionKey(hash, place, kind)).catch(ignoreDamage);
      if (restriction?.until && restriction.until <= app.clock.now())
        await lift(tx, place, hash, kind, restriction.person?.id);
    }),
);
