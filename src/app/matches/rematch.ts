/** Rematch and Share, which work from a match's stored result for as long as it exists. */

import { type EndedMatch, SLOW, termsOf } from '../../game/match/match.js';
import { modeRules } from '../../game/match/modes.js';
import { isUnanswered } from '../../game/match/outcome.js';
import { isUser, seatOf, userIds } from '../../game/match/seat.js';
import { rulesName } from '../../game/rules/rulesets.js';
import { matchKey, resultKey, titledKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import {
  type Change,
  changeGames,
  type DeliveryChange,
  deleteGame,
  type GameTransaction,
  openGame,
  type StoredMatch,
  saveGame,
  withDelivery,
} from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { findPastMatch, type PastMatch } from '../records/history.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { findRulesAgain } from '../settings/custom-rules.js';
import { type Chosen, settingsOf, timing } from '../settings/settings.js';
import { challenge, type Opened, prepareSolo, SOLO_PICK_MS } from './open.js';
import { applyAction } from './play.js';

async function playedBy(reader: Reader, caller: Caller, matchId: string): Promise<Result<PastMatch>> {
  const past = await findPastMatch(reader, caller.place, matchId);
  return past.ok && seatOf(past.value.match.seats, caller.person.id) < 0 ? refused('not-seated') : past;
}

/** A rematch has the old match's length, pace and stake, and the place's present rules and time for a pick. */
async function termsAgain(
  reader: Reader,
  place: string,
  { id, seats, rules, firstTo, pace, title }: EndedMatch,
): Promise<Result<Omit<Chosen, 'ai'>>> {
  const [found, settings] = await Promise.all([
    findRulesAgain(reader, place, rulesName(rules)),
    settingsOf(reader, place),
  ]);
  if (!found.ok) return refused('rules-removed');
  // A stake is carried over only if its author's erasure can still find it.
  const users = title ? userIds(seats) : [];
  const typed = await reader.getMany(users.map((user) => titledKey(user, place, id)));
  const titleBy = users.find((_, index) => typed[index]);
  return ok({ rules: found.value, firstTo, title: titleBy && title, titleBy, ...timing(settings, pace) });
}

/** A match has one rematch at a time: `join` is for when it has one, and `open` for when it has none. */
async function oneRematch(
  tx: GameTransaction,
  caller: Caller,
  matchId: string,
  join: (offer: StoredMatch) => Promise<Result<StoredMatch>>,
  open: () => Promise<Result<Opened>>,
): Promise<Result<Opened>> {
  const key = resultKey(caller.place, matchId);
  const result = await tx.get(key);
  if (!result) return refused('unknown-match');
  const offerId = result.rematch === caller.requestId ? undefined : result.rematch;
  const offer = offerId === undefined ? undefined : await tx.get(matchKey(caller.place, offerId)).catch(ignoreDamage);
  if (offer && offer.match.phase !== 'over') {
    const joined = await join(offer);
    return joined.ok ? ok({ stored: joined.value, shouldPing: false, wasOpen: true }) : refused('rematch-offered');
  }
  const opened = await open();
  if (!opened.ok) return opened;
  tx.set(key, { ...result, rematch: caller.requestId });
  return opened;
}

/** The new match takes over the old one's message, which `release` keeps from being drawn again. */
export async function rematchAi(
  app: App,
  caller: Caller,
  matchId: string,
  release: DeliveryChange,
): Promise<Change<Opened>> {
  const past = await playedBy(app.store, caller, matchId);
  if (!past.ok) return past;
  const ai = past.value.match.seats[1];
  if (ai?.kind !== 'ai' || !modeRules(past.value.match.mode).hasRematch) return refused('unknown-match');
  const terms = await termsAgain(app.store, caller.place, past.value.match);
  if (!terms.ok) return terms;
  const open = await prepareSolo(app, caller, {
    ...terms.value,
    mode: past.value.match.mode,
    ai: ai.name,
    pickMs: SOLO_PICK_MS,
  });
  return openGame(app, caller.place, async (tx) => {
    const old = await tx.get(matchKey(caller.place, matchId)).catch(ignoreDamage);
    if (old) saveGame(tx, withDelivery(old, release));
    const join = async (offer: StoredMatch): Promise<Result<StoredMatch>> => ok(offer);
    return oneRematch(tx, caller, matchId, join, () => open(tx));
  });
}

/** The first player to ask opens a challenge. If the other asks too, that is their answer to it. */
export function rematch(app: App, caller: Caller, matchId: string): Promise<Change<Opened>> {
  return openGame(app, caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (!past.ok) return past;
    const { match } = past.value;
    if (!modeRules(match.mode).hasRematch) return refused('unknown-match');
    const other = match.seats[1 - seatOf(match.seats, caller.person.id)];
    if (other?.kind !== 'person') return refused('former-player');
    const accept = (offer: StoredMatch): Promise<Result<StoredMatch>> =>
      applyAction(tx, offer, { type: 'join', by: caller.person });
    return oneRematch(tx, caller, matchId, accept, async () => {
      const terms = await termsAgain(tx, caller.place, match);
      return terms.ok ? challenge(tx, caller, match.mode, terms.value, other) : terms;
    });
  });
}

/** Claims the one share that a match has, or gives it back if the post failed. */
export function setShared(app: App, caller: Caller, matchId: string, shared: boolean): Promise<Change<PastMatch>> {
  return changeGames(app, caller.place, async (tx) => {
    const past = await playedBy(tx, caller, matchId);
    if (!past.ok) return past;
    if (shared && past.value.result.shared) return refused('already-shared');
    tx.set(resultKey(caller.place, matchId), { ...past.value.result, shared });
    const stored = await tx.get(matchKey(caller.place, matchId)).catch(ignoreDamage);
    if (stored) saveGame(tx, { ...stored, shared });
    return past;
  });
}

/** Sends a live challenge that nobody answered again, as a slow duel. The old one goes, so that this happens once. */
export const challengeSlowly = (app: App, caller: Caller, matchId: string): Promise<Change<Opened>> =>
  openGame(app, caller.place, async (tx) => {
    const old = await tx.get(matchKey(caller.place, matchId));
    if (old?.match.phase !== 'over' || !isUnanswered(old.match)) return refused('challenge-gone');
    const { seats, invited } = old.match;
    if (!isUser(seats[0], caller.person.id)) return refused('not-host');
    if (invited && invited.kind !== 'person') return refused('former-player');
    const opened = await challenge(
      tx,
      caller,
      old.match.mode,
      { ...termsOf(old.match), titleBy: old.titleBy, pace: 'slow', pickMs: SLOW.pickMs },
      invited,
    );
    if (opened.ok) await deleteGame(tx, old);
    return opened;
  });
