/** A ping tells one player that it is their turn. These say which pings are still of use. */

import { userIds } from '../../game/match/seat.js';
import { dueUsers, untoldUsers } from '../../game/match/turn.js';
import { matchKey } from '../../store/keys.js';
import type { Ping } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import type { StoredMatch } from '../active-games/games.js';

export const isSamePing = (a: Ping, b: Ping): boolean =>
  a.match === b.match && a.began === b.began && a.seat === b.seat;

/** False once the ping is spent: its player has picked, or its turn is over or paused. */
export function isAwaited(game: StoredMatch, sent: Ping): boolean {
  const [user = ''] = userIds([game.match.seats[sent.seat]]);
  return sent.began === game.turn.began && !game.turn.pausedUntil && dueUsers(game.match).includes(user);
}

/** The users of one match who still need their ping. */
export function stillToPing(stored: StoredMatch, pings: readonly Ping[]): string[] {
  const users = pings
    .filter((one) => one.match === stored.match.id && isAwaited(stored, one))
    .flatMap(({ seat, isReminder }) =>
      userIds([stored.match.seats[seat]]).filter((user) => isReminder || untoldUsers(stored).includes(user)),
    );
  return [...new Set(users)];
}

export async function matchesPinged(reader: Reader, place: string, pings: readonly Ping[]): Promise<StoredMatch[]> {
  const ids = [...new Set(pings.map(({ match }) => match))];
  return (await reader.getMany(ids.map((id) => matchKey(place, id)))).filter((stored) => stored !== undefined);
}
