/** Rematch and Share, which work from a match's stored result for as long as it exists. */
import { seatOf } from '../../game/seat.js';
import { matchKey, resultKey } from '../../store/keys.js';
import { getIfSound, type Reader } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { findPastMatch, type PastMatch } from '../records/history.js';
import { ok, type Result, refused } from '../result.js';
import { type Change, changeGames, type GameTransaction, type StoredMatch, saveGame } from './active-games.js';
import { challenge, type Opened, prepareSolo } from './open.js';
import { applyAction } from './play.js';

async function playedBy(reader: Reader, caller: Caller, matchId: string): Promise<Result<PastMatch>> {
  const past = await findPastMatch(reader, caller.place, matchId);
  return past.ok && seatOf(past.value.match.seats, caller.person.id) < 0 ? refused('not-seated') : past;
}

export interface Rematch extends Opened {
  /** False if the rematch was there already, and the caller is now playing in it. */
  isNew: boolean;
}

/** A match has one rematch at a time: `join` is for when it has one, and `open` for when it has none. */
async function oneRematch(
  tx: GameTransaction,
  caller: Caller,
  matchId: string,
  join: (offer: StoredMatch) => Promise<Result<StoredMatch>>,
  open: () => Promise<Result<Opened>>,
): Promise<Result<Rematch>> {
  const key = resultKey(caller.place, matchId);
  const result = await tx.get(key);
  if (!result) return refused('unknown-match');
  const offerId = result.rematch === caller.requestId ? undefined : result.rematch;
  const offer = offerId === undefined ? undefined : await getIfSound(tx, matchKey(caller.place, offerId));
  if (offer && offer.match.phase !== 'over') {
    const joined = await join(offer);
    return joined.ok ? ok({ stored: joined.value, shouldPing: false, isNew: false }) : refused('rematch-offered');
  }
  const opened = await open();
  if (!opened.ok) return opened;
  tx.set(key, { ...result, rematch: caller.requestId });
  return ok({ ...opened.value, isNew: true });
}

export async function rematchAi(app: App, caller: Caller, matchId: string): Promise<Change<Rematch>> {
  const past = await playedBy(app.store, caller, matchId);
  if (!past.ok) return past;
  const ai = past.value.match.seats[1];
  if (ai?.kind !== 'ai') return refused('unknown-match');
  const open = await prepareSolo(app, caller, { ...past.value.match, ai: ai.name });
  return changeGames(app, caller.place, async (tx) => {
    // The new match takes over the message, so the old one must never be drawn there again.
    const old = await getIfSound(tx, matchKey(caller.place, matchId));
    if (old) saveGame(tx, { ...old, pickers: {} });
    const join = async (offer: StoredMatch): Promise<Result<StoredMatch>> => ok(offer);
    return oneRematch(tx, caller, matchId, join, () => open(tx));
  });
}

/** The first player to ask opens a challenge. If the other asks too, that is their answer to it. */
export function rematch(app: App, caller: Caller, matchId: string): Promise<Change<Rematch>> {
  return changeGames(app, caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (!past.ok) return past;
    const { match } = past.value;
    const other = match.seats[1 - seatOf(match.seats, caller.person.id)];
    if (other?.kind !== 'person') return refused('former-player');
    const accept = (offer: StoredMatch): Promise<Result<StoredMatch>> =>
      applyAction(tx, offer, { type: 'join', by: caller.person });
    return oneRematch(tx, caller, matchId, accept, () => challenge(tx, caller, match, other));
  });
}

/** Claims the one share that a match has, or gives it back if the post failed. */
export function setShared(app: App, caller: Caller, matchId: string, shared: boolean): Promise<Result<PastMatch>> {
  return app.store.transaction(caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (!past.ok) return past;
    if (shared && past.value.result.shared) return refused('already-shared');
    tx.set(resultKey(caller.place, matchId), { ...past.value.result, shared });
    return past;
  });
}
