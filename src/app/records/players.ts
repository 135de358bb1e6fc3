import { NO_STATS } from '../../game/lifetime-stats.js';
import { inSeason, type SeasonStats } from '../../game/season-stats.js';
import type { Person } from '../../game/seat.js';
import { changeKey, placeKey, playerNumberKey, profileKey, seasonStatsKey } from '../../store/keys.js';
import type { Place, Profile } from '../../store/records.js';
import type { Reader, Transaction } from '../../store/store.js';

/** How many versions a copy of the boards may fall behind and still catch up without reloading. */
export const CHANGE_SLOTS = 1024;

export interface Player extends Profile {
  number: number;
  standing: SeasonStats;
}

export const readPlace = async (reader: Reader, place: string): Promise<Place> =>
  (await reader.get(placeKey(place))) ?? { players: 0, season: 1, version: 0 };

export async function findPlayer(reader: Reader, place: string, userId: string): Promise<Player | undefined> {
  const [number, { season }] = await Promise.all([
    reader.get(playerNumberKey(userId, place)),
    readPlace(reader, place),
  ]);
  if (number === undefined) return undefined;
  const [profile, standing] = await Promise.all([
    reader.get(profileKey(place, number)),
    reader.get(seasonStatsKey(place, number)),
  ]);
  return profile && { ...profile, number, standing: inSeason(standing, season, profile.person.name) };
}

/** Each person's records, under their present name. A newcomer is given the place's next player number. */
export async function findOrAddPlayers(tx: Transaction, place: string, people: readonly Person[]): Promise<Player[]> {
  const [record, ...found] = await Promise.all([
    readPlace(tx, place),
    ...people.map(({ id }) => findPlayer(tx, place, id)),
  ]);
  const players = people.map((person, index): Player => {
    const known = found[index];
    const number = known?.number ?? record.players++;
    if (!known) tx.set(playerNumberKey(person.id, place), number);
    return {
      number,
      person,
      career: known?.career ?? NO_STATS,
      standing: inSeason(known?.standing, record.season, person.name),
    };
  });
  tx.set(placeKey(place), record);
  return players;
}

export async function savePlayers(tx: Transaction, place: string, players: readonly Player[]): Promise<void> {
  for (const { number, person, career, standing } of players) {
    tx.set(profileKey(place, number), { person, career });
    tx.set(seasonStatsKey(place, number), standing);
  }
  await noteChange(
    tx,
    place,
    players.map(({ number }) => number),
  );
}

/** Tells every process's copy of the boards whose standings to read again. */
export async function noteChange(tx: Transaction, place: string, players: number[]): Promise<void> {
  const record = await readPlace(tx, place);
  const version = record.version + 1;
  tx.set(placeKey(place), { ...record, version });
  tx.set(changeKey(place, version % CHANGE_SLOTS), { version, players });
}
