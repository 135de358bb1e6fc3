/** Rematch and Share, which work from a match's stored result for as long as it exists. */
import { seatOf } from '../game/seat.js';
import { resultKey, tableKey } from '../store/keys.js';
import type { Reader } from '../store/store.js';
import type { App, Caller } from './app.js';
import { findPastMatch, type PastMatch } from './history.js';
import { amend, type Table } from './live.js';
import { challenge, type Opened, openSolo } from './open-match.js';
import { apply } from './play.js';
import type { Refusal } from './refusal.js';

async function playedBy(reader: Reader, caller: Caller, matchId: string): Promise<PastMatch | Refusal> {
  const past = await findPastMatch(reader, caller.place, matchId);
  if (!past) return 'unknown-match';
  return seatOf(past.match.seats, caller.person.id) < 0 ? 'not-seated' : past;
}

export async function replayAi(app: App, caller: Caller, matchId: string): Promise<Opened | Refusal> {
  const past = await playedBy(app.store, caller, matchId);
  if (typeof past === 'string') return past;
  const ai = past.match.seats[1];
  if (ai?.kind !== 'ai') return 'unknown-match';
  const opened = await openSolo(app, caller, { ...past.match, ai: ai.name });
  // The new match takes over the message, so the old one must never be drawn there again.
  const old = typeof opened === 'string' ? undefined : await app.store.get(tableKey(caller.place, matchId));
  if (old) await amend(app, old, (table) => ({ ...table, pickers: {} }));
  return opened;
}

/** The first player to ask opens a challenge. If the other asks too, that is their answer to it. */
export function rematch(app: App, caller: Caller, matchId: string): Promise<Opened | { accepted: Table } | Refusal> {
  return app.store.transaction(caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (typeof past === 'string') return past;
    const other = past.match.seats[1 - seatOf(past.match.seats, caller.person.id)];
    if (other?.kind !== 'person') return 'former-player';

    const offerId = past.result.rematch === caller.requestId ? undefined : past.result.rematch;
    const offer = offerId === undefined ? undefined : await tx.get(tableKey(caller.place, offerId));
    if (offer && offer.match.phase !== 'over') {
      const accepted = await apply(app, tx, offer, { type: 'join', by: caller.person });
      return typeof accepted === 'string' ? 'rematch-offered' : { accepted };
    }
    const opened = await challenge(app, tx, caller, past.match, other);
    if (typeof opened !== 'string')
      tx.set(resultKey(caller.place, matchId), { ...past.result, rematch: caller.requestId });
    return opened;
  });
}

/** Claims the one share that a match has, or gives it back if the post failed. */
export function setShared(app: App, caller: Caller, matchId: string, shared: boolean): Promise<PastMatch | Refusal> {
  return app.store.transaction(caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (typeof past === 'string') return past;
    if (shared && past.result.shared) return 'already-shared';
    tx.set(resultKey(caller.place, matchId), { ...past.result, shared });
    return past;
  });
}
