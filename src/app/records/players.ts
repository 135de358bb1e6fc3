import { type Person, type Seat, userIds } from '../../game/match/seat.js';
import { type LifetimeStats, NO_STATS } from '../../game/ratings/lifetime-stats.js';
import { NEW_RATING } from '../../game/ratings/rating.js';
import { inSeason, type SeasonStats } from '../../game/ratings/season-stats.js';
import { ladderScore } from '../../game/solo/ladder.js';
import {
  dailyKey,
  ladderKey,
  placeKey,
  playerNumberKey,
  profileKey,
  rivalryKey,
  seasonStatsKey,
} from '../../store/keys.js';
import type { Place, Rivalry } from '../../store/records.js';
import { asDamaged, DAMAGED, type Reader, type Transaction } from '../../store/store.js';
import { ignoreDamage } from '../result.js';
import { noteChange, readPlace } from './place.js';
import { applyRestrictions, hashIn } from './restrictions.js';

/** A person's records in one place. */
export interface Player {
  /** Results name people by this, so that erasing someone takes their name off all of them at once. */
  number: number;
  person: Person;
  lifetime: LifetimeStats;
  season: SeasonStats;
  /** Then `season` is a blank one, and is never saved over what the host may yet mend. */
  isSeasonDamaged?: boolean;
}

export async function findPlayer(reader: Reader, place: string, userId: string): Promise<Player | undefined> {
  const [number, { season }] = await Promise.all([
    reader.get(playerNumberKey(userId, place)),
    readPlace(reader, place),
  ]);
  if (number === undefined) return undefined;
  const [profile, stats] = await Promise.all([
    reader.get(profileKey(place, number)),
    reader.get(seasonStatsKey(place, number)).catch(asDamaged),
  ]);
  if (!profile) return undefined;
  const { person, career } = profile;
  const isSeasonDamaged = stats === DAMAGED;
  const current = inSeason(isSeasonDamaged ? undefined : stats, season, person.name);
  return { number, person, lifetime: career, season: current, isSeasonDamaged };
}

/** Reads in two queries all that opening or ending a match asks about these people. */
export async function prefetchPlayers(tx: Transaction, place: string, seats: readonly Seat[]): Promise<void> {
  const users = userIds(seats);
  const numberKeys = users.map((id) => playerNumberKey(id, place));
  const numbers = (await tx.getMany(numberKeys)).filter((number) => number !== undefined);
  const [first = -1, second] = numbers;
  await tx.prefetch([
    ...users.flatMap((id) => [ladderKey(id), dailyKey(id)]),
    ...numbers.flatMap((number) => [profileKey(place, number), seasonStatsKey(place, number)]),
    ...(second === undefined ? [] : [rivalryKey(place, first, second), rivalryKey(place, second, first)]),
  ]);
}

/** For callers that must go on without a player whose number or profile is damaged. */
export const tryFindPlayer = (
  reader: Reader,
  place: string,
  userId: string,
): Promise<Player | undefined | typeof DAMAGED> => findPlayer(reader, place, userId).catch(asDamaged);

export async function ratingOf(reader: Reader, place: string, seat: Seat): Promise<number> {
  const player = seat.kind === 'person' ? await tryFindPlayer(reader, place, seat.id) : undefined;
  return (typeof player === 'object' ? player.season.rating : NEW_RATING).value;
}

/**
 * Each person's records under their present name, or undefined where those are damaged.
 * A newcomer is given the place's next player number.
 */
export async function findOrAddPlayers(
  tx: Transaction,
  place: string,
  people: readonly Person[],
): Promise<(Player | undefined)[]> {
  const [record, ladders, ...found] = await Promise.all([
    readPlace(tx, place),
    tx.getMany(people.map(({ id }) => ladderKey(id))),
    ...people.map(({ id }) => tryFindPlayer(tx, place, id)),
  ]);
  // A newcomer may be someone who was banned or removed, and has erased their data since.
  const cannotCheck = found.includes(undefined) && (await hashIn(tx, place, '').catch(asDamaged)) === DAMAGED;
  const players = people.map((person, index): Player | undefined => {
    const known = found[index];
    if (known === DAMAGED || (!known && cannotCheck)) return undefined;
    const number = known?.number ?? record.players++;
    if (!known) tx.set(playerNumberKey(person.id, place), number);
    const season = inSeason(known?.season, record.season, person.name);
    const ladder = ladders[index];
    if (ladder?.cleared) season.ladder = ladderScore(ladder);
    return { lifetime: NO_STATS, ...known, number, person, season };
  });
  tx.set(placeKey(place), record);
  for (const [index, player] of record.hasHolds ? players.entries() : []) {
    if (!player || found[index]) continue;
    // Their restrictions cannot be read, so nothing is recorded for them, and the match still ends.
    const applied = await applyRestrictions(tx, place, player.person, player.season).catch(asDamaged);
    if (applied !== DAMAGED) continue;
    tx.delete(playerNumberKey(player.person.id, place));
    players[index] = undefined;
  }
  return players;
}

export async function savePlayers(
  tx: Transaction,
  place: string,
  players: readonly Player[],
  changes?: Partial<Place>,
): Promise<void> {
  for (const { number, person, lifetime, season, isSeasonDamaged } of players) {
    tx.set(profileKey(place, number), { person, career: lifetime });
    if (!isSeasonDamaged) tx.set(seasonStatsKey(place, number), season);
  }
  const numbers = players.map(({ number }) => number);
  await noteChange(tx, place, numbers, changes);
}

/** The first person's record against the second, if they have met here. */
export async function rivalryBetween(
  reader: Reader,
  place: string,
  people: readonly Seat[],
): Promise<Rivalry | undefined> {
  const [first, second] = await reader.getMany(userIds(people).map((id) => playerNumberKey(id, place)));
  return first === undefined || second === undefined
    ? undefined
    : reader.get(rivalryKey(place, first, second)).catch(ignoreDamage);
}
