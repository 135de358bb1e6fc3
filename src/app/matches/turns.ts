/** Saves what the rule in `judgeTurn` decides: a match's turn, and the pings that tell its players. */

import { seatOf } from '../../game/match/seat.js';
import { judgeTurn, type TurnEvent, untoldUsers, withClick } from '../../game/match/turn.js';
import { type Ping, ping } from '../../store/records.js';
import {
  type ActiveGame,
  type DeliveryChange,
  editGame,
  type GameTransaction,
  refOf,
  type StoredMatch,
  saveGame,
  withDelivery,
} from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost, type PostKind } from '../active-games/posts.js';
import type { App } from '../app.js';
import { hooksOf } from './hooks.js';
import { matchesPinged, stillToPing } from './pings.js';

export async function saveTurn(tx: GameTransaction, stored: StoredMatch, event: TurnEvent): Promise<StoredMatch> {
  const { match, turn, toPing } = judgeTurn(stored, event, tx.now);
  const saved = saveGame(tx, { ...stored, match, turn });
  await updatePings(tx, saved, toPing);
  return saved;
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

/** The match as it will be once a message that is drawn now has told these users. */
export function onceTold(stored: StoredMatch, users: string[], now: number): StoredMatch {
  if (!untoldUsers(stored).some((user) => users.includes(user))) return stored;
  const { match, turn } = judgeTurn(stored, { type: 'told', users, drawnAt: now }, now);
  return { ...stored, match, turn };
}

export interface Answered {
  userId: string;
  /** An answer can be held up for a minute, in which its player may have left. */
  clickedAt: number;
  /** When the answer was drawn, if it arrived. */
  drawnAt?: number;
  remember?: DeliveryChange;
}

/** Notes the answer to a player's own click, which tells them of the round that it was `drawn` from. */
export const noteAnswer = (
  app: App,
  drawn: StoredMatch,
  { userId, clickedAt, drawnAt, remember }: Answered,
): Promise<ActiveGame[]> =>
  editGame<StoredMatch>(app, refOf(drawn), (tx, stored) => {
    const isSeated = seatOf(stored.match.seats, userId) >= 0;
    const next = {
      ...withDelivery(stored, remember),
      turn: isSeated ? withClick(stored.turn, userId, clickedAt) : stored.turn,
    };
    const showsRound = drawn.match.phase === 'playing' && drawn.match.rounds.length === stored.match.rounds.length;
    return drawnAt && showsRound ? saveTurn(tx, next, { type: 'told', users: [userId], drawnAt }) : saveGame(tx, next);
  });
