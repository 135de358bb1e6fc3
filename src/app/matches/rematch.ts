/** Rematch and Share, which work from a match's stored result for as long as it exists. */
import { seatOf } from '../../game/seat.js';
import { matchKey, resultKey } from '../../store/keys.js';
import type { Reader, Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { findPastMatch, type PastMatch } from '../records/history.js';
import type { Refusal } from '../refusal.js';
import { type StoredMatch, save } from './active-games.js';
import { challenge, type Opened, prepareSolo } from './open.js';
import { apply } from './play.js';

async function playedBy(reader: Reader, caller: Caller, matchId: string): Promise<PastMatch | Refusal> {
  const past = await findPastMatch(reader, caller.place, matchId);
  if (!past) return 'unknown-match';
  return seatOf(past.match.seats, caller.person.id) < 0 ? 'not-seated' : past;
}

/** A rematch that this request opened, or one that was there already and that the caller is now playing. */
export type Rematch = Opened | { joined: StoredMatch } | Refusal;

/** A match has one rematch at a time: `join` is for when it has one, and `open` for when it has none. */
async function oneRematch(
  tx: Transaction,
  caller: Caller,
  matchId: string,
  join: (offer: StoredMatch) => Promise<StoredMatch | Refusal>,
  open: () => Promise<Opened | Refusal>,
): Promise<Rematch> {
  const key = resultKey(caller.place, matchId);
  const result = await tx.get(key);
  if (!result) return 'unknown-match';
  const offerId = result.rematch === caller.requestId ? undefined : result.rematch;
  const offer = offerId === undefined ? undefined : await tx.get(matchKey(caller.place, offerId));
  if (offer && offer.match.phase !== 'over') {
    const joined = await join(offer);
    return typeof joined === 'string' ? 'rematch-offered' : { joined };
  }
  const opened = await open();
  if (typeof opened !== 'string') tx.set(key, { ...result, rematch: caller.requestId });
  return opened;
}

export async function replayAi(app: App, caller: Caller, matchId: string): Promise<Rematch> {
  const past = await playedBy(app.store, caller, matchId);
  if (typeof past === 'string') return past;
  const ai = past.match.seats[1];
  if (ai?.kind !== 'ai') return 'unknown-match';
  const open = await prepareSolo(app, caller, { ...past.match, ai: ai.name });
  return app.store.transaction(caller.place, async (tx) => {
    // The new match takes over the message, so the old one must never be drawn there again.
    const old = await tx.get(matchKey(caller.place, matchId));
    if (old) save(app, tx, { ...old, pickers: {} });
    return oneRematch(
      tx,
      caller,
      matchId,
      async (offer) => offer,
      () => open(tx),
    );
  });
}

/** The first player to ask opens a challenge. If the other asks too, that is their answer to it. */
export function rematch(app: App, caller: Caller, matchId: string): Promise<Rematch> {
  return app.store.transaction(caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (typeof past === 'string') return past;
    const other = past.match.seats[1 - seatOf(past.match.seats, caller.person.id)];
    if (other?.kind !== 'person') return 'former-player';
    const accept = (offer: StoredMatch): Promise<StoredMatch | Refusal> =>
      apply(app, tx, offer, { type: 'join', by: caller.person });
    return oneRematch(tx, caller, matchId, accept, () => challenge(app, tx, caller, past.match, other));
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
