/** Saves what the rule in `game/turn.ts` decides: a match's turn, its pings, and the job for what comes next. */

import { seatOf } from '../../game/match/seat.js';
import { judgeTurn, nextEvent, type TurnEvent, untoldUsers, withClick } from '../../game/match/turn.js';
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
import type { App } from '../app.js';
import { matchDeadline } from './deadlines.js';
import { pingOnTime, remind, updatePings } from './pings.js';

const REMIND_BEFORE_MS = 6 * 60 * 60_000;

function jobsFor({ match, turn }: StoredMatch, now: number): StoredMatch['jobs'] {
  if (match.phase === 'over') return {};
  const { type, at } = nextEvent({ match, turn });
  const remindAt = match.deadline - REMIND_BEFORE_MS;
  const isReminded = match.pace && match.phase === 'playing' && !turn.pausedUntil && now < remindAt;
  return {
    [(type === 'deadline' ? matchDeadline : pingOnTime).name]: at,
    ...(isReminded && { [remind.name]: remindAt }),
  };
}

export const saveMatch = (tx: GameTransaction, stored: StoredMatch): StoredMatch =>
  saveGame(tx, stored, jobsFor(stored, tx.now));

export async function saveTurn(tx: GameTransaction, stored: StoredMatch, event: TurnEvent): Promise<StoredMatch> {
  const { match, turn, toPing } = judgeTurn(stored, event, tx.now);
  const saved = saveMatch(tx, { ...stored, match, turn });
  await updatePings(tx, saved, toPing);
  return saved;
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
