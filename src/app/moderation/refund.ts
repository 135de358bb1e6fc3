import { chunks, range, sum } from '../../game/lists.js';
import { trailAfter } from '../../game/ratings/lifetime-stats.js';
import { resultKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { matchesAt, type PastMatch } from '../records/history.js';
import { findPlayer, savePlayers, tryFindPlayer } from '../records/players.js';

/** A long history goes in several transactions, so that it holds up nobody else. */
const MATCHES_PER_STEP = 50;

/** Each result notes that it was refunded, so none is refunded twice. */
async function refundMatch(
  tx: Transaction,
  place: string,
  banned: number,
  { match, result }: PastMatch,
): Promise<[userId: string, points: number] | undefined> {
  const seat = 1 - result.seats.indexOf(banned);
  const [other, change] = [match.seats[seat], result.settlement.ratings?.[seat]];
  if (result.isRefunded || other?.kind !== 'person' || !change || change.after >= change.before) return undefined;
  const player = await tryFindPlayer(tx, place, other.id);
  if (typeof player !== 'object' || player.isSeasonDamaged || player.season.season !== result.season) return undefined;
  const points = change.before - change.after;
  const rating = { ...player.season.rating, value: player.season.rating.value + points };
  const lifetime = { ...player.lifetime, trail: trailAfter(player.lifetime.trail, rating.matches, rating.value) };
  await savePlayers(tx, place, [{ ...player, lifetime, season: { ...player.season, rating } }]);
  tx.set(resultKey(place, match.id), { ...result, isRefunded: true });
  return [other.id, points];
}

/** Gives back the rating that others have lost to a player this season. Undefined if they have no records here. */
export async function refund(
  { store }: App,
  place: string,
  userId: string,
): Promise<{ players: number; points: number } | undefined> {
  const player = await findPlayer(store, place, userId);
  if (!player) return undefined;
  const { number, lifetime } = player;
  const refunds: [string, number][] = [];
  for (const indices of chunks(range(0, lifetime.matches), MATCHES_PER_STEP)) {
    const made = await store.transaction(place, async (tx) => {
      const found = [];
      for (const past of await matchesAt(tx, place, number, indices))
        found.push(await refundMatch(tx, place, number, past));
      return found;
    });
    refunds.push(...made.filter((one) => one !== undefined));
  }
  return { players: new Set(refunds.map(([id]) => id)).size, points: sum(refunds.map(([, points]) => points)) };
}
