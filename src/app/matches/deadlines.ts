/** What time alone does to a match: pings, the reminder and the end of a turn. */

import type { Outage } from '../../game/match/outages.js';
import { dueUsers, judgeTurn, untoldUsers } from '../../game/match/turn.js';
import { type GameTransaction, type StoredMatch, saveGame } from '../active-games/games.js';
import { hasCome, pingTime, reminderTime } from '../active-games/next-wake.js';
import { failedClicks } from './failed-clicks.js';
import { hooksOf } from './hooks.js';
import { applyAction } from './play.js';
import { saveTurn, updatePings } from './turns.js';

/** Ends the turn, or gives its players back the time that they lost to outages. */
export async function passDeadline(tx: GameTransaction, stored: StoredMatch, outages: Outage[]): Promise<void> {
  const awaited = stored.match.phase === 'waiting' ? stored.users : dueUsers(stored.match);
  const event = { type: 'deadline', outages: [...outages, ...failedClicks(tx.app, stored.place, awaited)] } as const;
  const { action } = judgeTurn(stored, event, tx.now);
  if (!action) {
    await saveTurn(tx, stored, event);
    return;
  }
  if (action.type === 'unreached') {
    const hasModeEndedIt = await hooksOf(tx, stored.match).onUnreached?.(tx, stored.match.mode);
    if (hasModeEndedIt) return;
  }
  await applyAction(tx, stored, action);
}

/** The reminder is for those who were told of their turn, where the bot can post and the time has not run out. */
async function remind(tx: GameTransaction, stored: StoredMatch): Promise<void> {
  const { match, turn, delivery } = stored;
  const saved = saveGame(tx, { ...stored, remindedIn: turn.began });
  if (match.phase !== 'playing' || match.deadline <= tx.now || !delivery.canPost) return;
  const told = dueUsers(match).filter((user) => !untoldUsers(stored).includes(user));
  await updatePings(tx, saved, told, true);
}

export async function pingIfDue(tx: GameTransaction, stored: StoredMatch): Promise<void> {
  if (hasCome(pingTime(stored), tx.now)) await saveTurn(tx, stored, { type: 'ping-time' });
  else if (hasCome(reminderTime(stored), tx.now)) await remind(tx, stored);
}
