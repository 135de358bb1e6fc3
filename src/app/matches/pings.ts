/** The posts that tell players that it is their turn. A tournament's matches share its outbox, and so its pings. */

import { seatOf, userIds } from '../../game/seat.js';
import { dueUsers, untoldUsers } from '../../game/turn.js';
import { matchKey, tournamentKey } from '../../store/keys.js';
import { type Ping, ping } from '../../store/records.js';
import { getIfSound, type Reader } from '../../store/store.js';
import {
  type ActiveGame,
  editGame,
  type GameTransaction,
  isMatch,
  type StoredMatch,
  saveGame,
} from '../games/active-games.js';
import { addPost, addressOf } from '../games/outbox.js';
import { definePost, type PostKind } from '../games/posts.js';
import { aboutGame, defineJob } from '../jobs/job.js';
import { ignoreDamage } from '../result.js';
import { onTime } from './deadlines.js';
import { saveTurn } from './turns.js';

export const isSamePing = (a: Ping, b: Ping): boolean =>
  a.match === b.match && a.began === b.began && a.seat === b.seat;

/** False once the ping is spent: its player has picked, or its turn is over. */
export function isAwaited(game: ActiveGame, sent: Ping): boolean {
  if (!isMatch(game)) return game.awaited.some((other) => isSamePing(other, sent));
  const [user = ''] = userIds([game.match.seats[sent.seat]]);
  return sent.began === game.turn.began && dueUsers(game.match).includes(user);
}

/** The matches that these pings are about, each with the players who still need theirs. */
export async function stillToPing(
  reader: Reader,
  place: string,
  pings: readonly Ping[],
): Promise<{ stored: StoredMatch; users: string[] }[]> {
  const matches = await reader.getMany([...new Set(pings.map(({ match }) => match))].map((id) => matchKey(place, id)));
  return matches.flatMap((stored) => {
    if (!stored) return [];
    const users = pings
      .filter((one) => one.match === stored.match.id && isAwaited(stored, one))
      .flatMap(({ seat, isReminder }) =>
        userIds([stored.match.seats[seat]]).filter((user) => isReminder || untoldUsers(stored).includes(user)),
      );
    return users.length > 0 ? { stored, users } : [];
  });
}

export const pingPost: PostKind<Ping> = definePost('ping', ping, {
  mergeMs: 10_000,
  async onOutcome(tx, outcome, _outbox, ...pings) {
    if (outcome.answer !== 'posted') return;
    for (const { stored, users } of await stillToPing(tx, tx.place, pings)) {
      const told = users.filter((user) => outcome.pinged.includes(user));
      await saveTurn(tx, stored, { type: 'told', users: told, drawnAt: outcome.drawnAt });
    }
  },
});

/** Pings these users, and has a tournament forget those of the match's pings that are spent. */
export async function updatePings(
  tx: GameTransaction,
  stored: StoredMatch,
  users: string[],
  isReminder?: true,
): Promise<void> {
  const { match, turn, bracket } = stored;
  const pings = users.map((user) => ({
    match: match.id,
    began: turn.began,
    seat: seatOf(match.seats, user),
    isReminder,
  }));
  const tournament = bracket && (await getIfSound(tx, tournamentKey(tx.place, bracket.tournament)));
  if (tournament) {
    const left = tournament.awaited.filter((sent) => sent.match !== match.id || isAwaited(stored, sent));
    if (pings.length > 0 || left.length < tournament.awaited.length)
      saveGame(tx, { ...tournament, awaited: [...left, ...pings] });
  }
  for (const one of pings) await addPost(tx, addressOf(tournament ?? stored), pingPost, one);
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
