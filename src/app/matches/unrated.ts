import { utcDay } from '../../game/calendar.js';
import { DAILY_MATCHES } from '../../game/season-stats.js';
import type { Person } from '../../game/seat.js';
import { rivalryKey } from '../../store/keys.js';
import type { StoredMatch } from '../../store/records.js';
import { getIfSound } from '../../store/store.js';
import { tryFindPlayer } from '../records/players.js';
import type { GameTransaction } from './active-games.js';

/** Why a duel between these people would earn no rating, as far as their records say now. */
export async function whyUnrated(tx: GameTransaction, people: readonly Person[]): Promise<StoredMatch['unrated']> {
  const found = await Promise.all(people.map(({ id }) => tryFindPlayer(tx, tx.place, id)));
  const [first, second] = found.filter((player) => typeof player === 'object');
  if (first?.season.removed || second?.season.removed) return 'removed';
  const rivalry = first && second && (await getIfSound(tx, rivalryKey(tx.place, first.number, second.number)));
  return rivalry?.day === utcDay(tx.now) && rivalry.countedOnDay >= DAILY_MATCHES ? 'daily' : undefined;
}
