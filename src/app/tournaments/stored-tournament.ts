/** Reads and saves a tournament and its matches. */

import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import { type Game, isScheduled, type Tournament } from '../../game/tournament/tournament.js';
import { matchKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import {
  type GameTransaction,
  gameKey,
  isMatch,
  type StoredMatch,
  type StoredTournament,
  saveGame,
} from '../active-games/games.js';
import type { Ref } from '../discord.js';
import { ignoreDamage } from '../result.js';

export async function readTournament(reader: Reader, ref: Ref): Promise<StoredTournament | undefined> {
  const game = await reader.get(gameKey(ref)).catch(ignoreDamage);
  return game && !isMatch(game) ? game : undefined;
}

/** We do not hear of a deletion, so a sign-up that is open for days has its card looked for each midnight. */
export function saveTournament(tx: GameTransaction, stored: StoredTournament): StoredTournament {
  const { tournament } = stored;
  const midnight = (utcDay(tx.now) + 1) * DAY_MS;
  const isOpenThen = tournament.phase === 'sign-up' && isScheduled(tournament) && midnight < tournament.deadline;
  return saveGame(tx, { ...stored, cardCheckAt: isOpenThen ? midnight : undefined });
}

export const matchIdOf = (tournament: Tournament, game: Game): string => `${tournament.id}-${game.id}`;

export const matchesOf = async (tx: GameTransaction, tournament: Tournament, games: Game[]): Promise<StoredMatch[]> =>
  (await tx.getMany(games.map((game) => matchKey(tx.place, matchIdOf(tournament, game))))).filter(
    (found) => found !== undefined,
  );
