/** The posts that tell players that it is their turn. */

import { seatOf, userIds } from '../../game/match/seat.js';
import { dueUsers, untoldUsers } from '../../game/match/turn.js';
import { matchKey } from '../../store/keys.js';
import { type Ping, ping } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import { editGame, type GameTransaction, type StoredMatch } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost, type PostKind } from '../active-games/posts.js';
import { aboutGame, defineJob } from '../jobs/job.js';
import { ignoreDamage } from '../result.js';
import { onTime } from './deadlines.js';
import { hooksOf } from './hooks.js';
import { saveTurn } from './turns.js';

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

export const definePing = (name: string): PostKind<Ping> =>
  definePost(name, ping, {
    mergeMs: 10_000,
    async onOutcome(tx, outcome, _outbox, ...pings) {
      if (outcome.answer !== 'posted') return;
      for (const stored of await matchesPinged(tx, tx.place, pings)) {
        const told = stillToPing(stored, pings).filter((user) => outcome.pinged.includes(user));
        await saveTurn(tx, stored, { type: 'told', users: told, drawnAt: outcome.drawnAt });
      }
    },
  });

export const pingPost = definePing('ping');

export async function updatePings(
  tx: GameTransaction,
  stored: StoredMatch,
  users: string[],
  isReminder?: true,
): Promise<void> {
  const { match, turn } = stored;
  const pings = users.map((user) => ({
    match: match.id,
    began: turn.began,
    seat: seatOf(match.seats, user),
    isReminder,
  }));
  const { onPings } = hooksOf(tx, match);
  if (onPings) await onPings(tx, match.mode, stored, pings);
  else for (const one of pings) await addPost(tx, addressOf(stored), pingPost, one);
}

export const pingOnTime = defineJob('ping', aboutGame, async ({ app, discord, place }, { game }) => {
  discord.update(await onTime(app, { place, id: game }, (tx, stored) => saveTurn(tx, stored, { type: 'ping-time' })));
});

/** A slow turn has one reminder, where the bot can post. */
export const remind = defineJob('remind', aboutGame, ({ app, place }, { game }) =>
  editGame<StoredMatch>(app, { place, id: game }, (tx, stored) => {
    const { match, delivery } = stored;
    if (match.phase !== 'playing' || match.deadline <= tx.now || !delivery.canPost) return undefined;
    const told = dueUsers(match).filter((user) => !untoldUsers(stored).includes(user));
    return updatePings(tx, stored, told, true);
  }).catch(ignoreDamage),
);
