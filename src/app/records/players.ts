import { type Person, type Seat, userIds } from '../../game/match/seat.js';
import { type LifetimeStats, NO_STATS } from '../../game/ratings/lifetime-stats.js';
import { NEW_RATING } from '../../game/ratings/rating.js';
import { inSeason, type SeasonStats } from '../../game/ratings/season-stats.js';
import { ladderScore } from '../../game/solo/ladder.js';
import { ladderKey, placeKey, playerNumberKey, profileKey, rivalryKey, seasonStatsKey } from '../../store/keys.js';
import type { Place, Rivalry } from '../../store/records.js';
import { asDamaged, DAMAGED, getIfSound, type Reader, type Transaction, tryGet } from '../../store/store.js';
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
    tryGet(reader, seasonStatsKey(place, number)),
  ]);
  if (!profile) return undefined;
  const { person, career } = profile;
  const isSeasonDamaged = stats === DAMAGED;
  const current = inSeason(isSeasonDamaged ? undefined : stats, season, person.name);
  return { number, person, lifetime: career, season: current, isSeasonDamaged };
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
  for (const [index, player] of record.hasHolds ? players.entries() : [])
    if (player && !found[index]) await applyRestrictions(tx, place, player.person, player.season);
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
  return first === undefined || second === undefined ? undefined : getIfSound(reader, rivalryKey(place, first, second));
}
