/** What an erasure leaves behind, under a hash and until an end date. */

import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import {
  dailyKey,
  profileKey,
  restrictionIndexKey,
  restrictionKey,
  rivalryKey,
  seasonStatsKey,
} from '../../store/keys.js';
import { asDamaged, DAMAGED, type Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { readPlace } from '../records/place.js';
import { setRestriction } from '../records/restrict.js';
import { ANYWHERE, deleteRestriction, hashIfSound } from '../records/restrictions.js';
import { ignoreDamage } from '../result.js';

const midnight = ({ clock }: App): number => (utcDay(clock.now()) + 1) * DAY_MS;

/** If the secret is damaged we have no hash, so the ban is looked for among all of the place's. */
async function takeNameOffBan(tx: Transaction, place: string, userId: string, ownHash?: string): Promise<void> {
  for (const hash of ownHash ? [ownHash] : await tx.list(restrictionIndexKey.under(place, 'ban'))) {
    const key = restrictionKey(hash, place, 'ban');
    const ban = await tx.get(key).catch(asDamaged);
    // A damaged ban is not enforced, and deleting it is the only way to take their name out.
    if (ban === DAMAGED && ownHash) deleteRestriction(tx, place, hash, 'ban');
    else if (ban !== DAMAGED && ban?.person?.id === userId) tx.set(key, { until: ban.until });
  }
}

/** Call it before the player's records are deleted. */
export async function keepRestrictions(
  tx: Transaction,
  app: App,
  place: string,
  userId: string,
  player: number | undefined,
): Promise<void> {
  const hash = await hashIfSound(tx, userId);
  await takeNameOffBan(tx, place, userId, hash);
  if (!hash || player === undefined) return;
  const [stats, { season }] = await Promise.all([
    tx.get(seasonStatsKey(place, player)).catch(ignoreDamage),
    readPlace(tx, place),
  ]);
  if (stats?.removed && stats.season === season) await setRestriction(tx, app.jobs, place, hash, 'removed', { season });

  const rivals = (await tx.list(rivalryKey.under(place, player))).map(Number);
  for (const [index, rivalry] of (
    await tx.getMany(rivals.map((rival) => rivalryKey(place, player, rival)))
  ).entries()) {
    if (rivalry?.day !== utcDay(app.clock.now()) || rivalry.countedOnDay === 0) continue;
    const other = await tx.get(profileKey(place, rivals[index] ?? -1)).catch(ignoreDamage);
    const restriction = { until: midnight(app), count: rivalry.countedOnDay };
    if (other)
      await setRestriction(tx, app.jobs, place, hash, `played-${await hashIfSound(tx, other.person.id)}`, restriction);
  }
}

export const keepPuzzleAttempt = (app: App, userId: string): Promise<void> =>
  app.store.transaction(ANYWHERE, async (tx) => {
    const [hash, attempt] = await Promise.all([hashIfSound(tx, userId), tx.get(dailyKey(userId)).catch(ignoreDamage)]);
    if (hash && attempt?.day === utcDay(app.clock.now()))
      await setRestriction(tx, app.jobs, ANYWHERE, hash, 'puzzle', { until: midnight(app) });
  });
