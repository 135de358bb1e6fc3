/** The games that a user has opened in a place, which count against their limit. */

import { matchKey, openedKey, royaleKey } from '../../store/keys.js';
import type { StoredMatch } from '../../store/records.js';
import type { Reader, Transaction } from '../../store/store.js';
import { ignoreDamage } from '../result.js';

export const OPEN_MATCHES_PER_USER = 10;

export interface OpenedGames {
  /** Some of these may have just ended. */
  matches: StoredMatch[];
  /** Of their unfinished royales. */
  royaleIds: string[];
}

const idsOpenedBy = async (reader: Reader, place: string, userId: string): Promise<string[]> =>
  (await reader.get(openedKey(userId, place)).catch(ignoreDamage)) ?? [];

export async function gamesOpenedBy(reader: Reader, place: string, userId: string): Promise<OpenedGames> {
  const ids = await idsOpenedBy(reader, place, userId);
  const matches = await reader.getMany(ids.map((id) => matchKey(place, id)));
  const royales = await reader.getMany(ids.filter((_, index) => !matches[index]).map((id) => royaleKey(place, id)));
  return {
    matches: matches.filter((stored) => stored !== undefined),
    royaleIds: royales.flatMap((stored) => (stored && !stored.royale.ending ? stored.id : [])),
  };
}

/** Slow duels have a limit of their own. */
export const countUnfinished = ({ matches, royaleIds }: OpenedGames, pace?: 'slow'): number =>
  matches.filter(({ match }) => match.phase !== 'over' && match.pace === pace).length + (pace ? 0 : royaleIds.length);

export function noteOpened(tx: Transaction, place: string, userId: string, earlier: OpenedGames, id: string): void {
  tx.set(openedKey(userId, place), [...earlier.matches.map(({ match }) => match.id), ...earlier.royaleIds, id]);
}

export async function forgetOpened(tx: Transaction, place: string, userId: string, id: string): Promise<void> {
  const rest = (await idsOpenedBy(tx, place, userId)).filter((other) => other !== id);
  if (rest.length > 0) tx.set(openedKey(userId, place), rest);
  else tx.delete(openedKey(userId, place));
}
