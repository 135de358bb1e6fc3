/** Where a user's data is. Export and erasure both start from here, so neither can miss what the other finds. */
import { isUser, seatOf } from '../../game/seat.js';
import { draftKey, memoryKey, openedKey, playerNumberKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { type ActiveGame, allLive, isMatch } from '../matches/active-games.js';

export const KEYS_BY_USER = [playerNumberKey, openedKey, memoryKey, draftKey] as const;

export async function placesOf(reader: Reader, userId: string): Promise<string[]> {
  return [...new Set((await Promise.all(KEYS_BY_USER.map((family) => reader.list(family.under(userId))))).flat())];
}

function involves(live: ActiveGame, userId: string): boolean {
  if (!isMatch(live)) return isUser(live.tournament.host, userId) || seatOf(live.tournament.entrants, userId) >= 0;
  const { match, opener, pickers } = live;
  return seatOf(match.seats, userId) >= 0 || isUser(match.invited, userId) || opener === userId || userId in pickers;
}

/** Tournaments come before matches. */
export const liveWith = async (reader: Reader, userId: string): Promise<ActiveGame[]> =>
  (await allLive(reader)).filter((live) => involves(live, userId));
