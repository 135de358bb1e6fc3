import { type Action, advance } from '../../game/match/advance.js';
import { type EndedMatch, type Match, WAITING_MS } from '../../game/match/match.js';
import { findsLoser, modeRules } from '../../game/match/modes.js';
import { isUnanswered } from '../../game/match/outcome.js';
import { isUser, seatOf } from '../../game/match/seat.js';
import { withClick } from '../../game/match/turn.js';
import { moveIds } from '../../game/rules/ruleset.js';
import { rulesOf } from '../../game/rules/rulesets.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { matchKey, placeKey } from '../../store/keys.js';
import {
  type Change,
  changeGames,
  type DeliveryChange,
  type GameTransaction,
  LINGER_MS,
  type StoredMatch,
  wasHandled,
  withDelivery,
  withHandled,
} from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import type { AiPlayer } from '../opponents/ai-players.js';
import { prefetchPlayers, rivalryBetween } from '../records/players.js';
import { isBanned } from '../records/restrictions.js';
import { throwsIn } from '../records/throws.js';
import { ok, type Result, refused } from '../result.js';
import { announceEnding } from './ending.js';
import { hooksOf } from './hooks.js';
import { nextStepsAfter } from './next-steps.js';
import { openedSeals, proofAfter, withAiMove } from './proof.js';
import { settle } from './settle.js';
import { saveTurn } from './turns.js';
import { withUnrated } from './unrated.js';

/** How long an unanswered challenge can be sent again as a slow duel. The privacy policy states it. */
const SLOW_OFFER_MS = DAY_MS;

/** What a move's button says. `remember` notes the token with which its picker can be edited later. */
export interface MovePress {
  matchId: string;
  round: number;
  /** The move's position in the ruleset. */
  position: number;
  remember?: DeliveryChange;
}

/** A pick, its token and all that follows from it are one transaction. */
export const pickMove = (app: App, caller: Caller, press: MovePress, ai?: AiPlayer): Promise<Change<StoredMatch>> =>
  changeMatch(app, caller, press.matchId, (tx, stored) =>
    applyAction(tx, withDelivery(stored, press.remember), pickOf(stored, caller, press), ai),
  );

export function pickOf({ match }: StoredMatch, { person }: Caller, { round, position }: MovePress): Action {
  return { type: 'pick', by: person, round, move: moveIds(rulesOf(match.rules))[position] ?? '' };
}

/** Advances a match and saves it. However a match ends, it ends here. */
export async function applyAction(
  tx: GameTransaction,
  stored: StoredMatch,
  action: Action,
  ai?: AiPlayer,
): Promise<Result<StoredMatch>> {
  if (action.type === 'join' && (await isBanned(tx, tx.place, action.by.id, tx.now))) return refused('banned');
  const step = advance(stored.match, action, tx.now);
  if (!step.ok) return step;
  const match = action.type === 'join' ? await withUnrated(tx, step.value, action.by) : step.value;
  const isNewRound = match.rounds.length > stored.match.rounds.length;
  const isOwnClick = 'by' in action && seatOf(match.seats, action.by.id) >= 0;
  const turn = isOwnClick ? withClick(stored.turn, action.by.id, tx.now) : stored.turn;
  const next = { ...stored, match, turn, proof: proofAfter(stored, isNewRound) };
  // An open challenge learns only now who its two players are.
  if (action.type === 'join' && modeRules(match.mode).isChallenge && !stored.match.invited)
    next.earlierRounds = throwsIn(await rivalryBetween(tx, tx.place, match.seats), match.rules);
  if (match.phase === 'over')
    return ok(await end(tx, next, match, stored.match, 'by' in action ? action.by.id : undefined));

  if (isNewRound) await hooksOf(tx, match).onRound?.(tx, match.mode, match);
  return ok(await saveTurn(tx, ai ? withAiMove(next, ai, tx.now) : next, { type: 'step', before: stored.match }));
}

async function end(
  tx: GameTransaction,
  stored: StoredMatch,
  match: EndedMatch,
  before: Match,
  endedBy?: string,
): Promise<StoredMatch> {
  const { place, now } = tx;
  if (match.leaders.length > 0) await prefetchPlayers(tx, place, match.seats);
  const seals = stored.proof && openedSeals(stored);
  const settlement =
    match.leaders.length > 0
      ? await settle({
          tx,
          place,
          match,
          now,
          titleBy: stored.titleBy ?? stored.opener,
          seals,
          language: stored.language,
        })
      : undefined;
  const mode = (await hooksOf(tx, match).onEnd?.(tx, match.mode, match, settlement)) ?? match.mode;
  // A challenge that nobody took up stays for a while, so that repeating it pings nobody.
  const quietUntil = before.phase === 'waiting' && match.invited ? Math.min(before.deadline, now + WAITING_MS) : 0;
  const keepUntil = isUnanswered(match) ? now + SLOW_OFFER_MS : quietUntil;
  tx.afterCommit(() => {
    tx.app.aiPlayers.forget(match.id);
    tx.app.openMatches.add(-1);
  });
  const ended = {
    ...stored,
    match: { ...match, mode },
    settlement,
    headToHead:
      settlement && modeRules(mode).keepsHeadToHead ? (await rivalryBetween(tx, place, match.seats))?.tally : undefined,
    nextSteps: settlement && (await nextStepsAfter(tx, stored)),
    clearAt: Math.max(keepUntil, now + LINGER_MS),
  };
  await announceEnding(tx, ended, before, endedBy);
  return saveTurn(tx, ended, { type: 'step', before });
}

/** A click gives the player's present name. */
function withName(stored: StoredMatch, { person }: Caller): StoredMatch {
  const seats = stored.match.seats.map((seat) => (isUser(seat, person.id) ? person : seat));
  return { ...stored, match: { ...stored.match, seats } };
}

export function changeMatch(
  app: App,
  caller: Caller,
  matchId: string,
  work: (tx: GameTransaction, stored: StoredMatch) => Promise<Result<StoredMatch>>,
): Promise<Change<StoredMatch>> {
  const key = matchKey(caller.place, matchId);
  return changeGames(
    app,
    caller.place,
    async (tx) => {
      const stored = await tx.get(key);
      if (!stored) return refused('match-over');
      // Discord can deliver an interaction twice, and it must count once.
      return wasHandled(stored, caller) ? ok(stored) : work(tx, withName(withHandled(stored, caller), caller));
    },
    [key, placeKey(caller.place)],
  );
}

export type SimpleAction = 'join' | 'decline' | 'cancel' | 'leave' | 'start' | 'forfeit';

export const act = (
  app: App,
  caller: Caller,
  matchId: string,
  type: SimpleAction,
  remember?: DeliveryChange,
): Promise<Change<StoredMatch>> =>
  changeMatch(app, caller, matchId, (tx, stored) =>
    applyAction(tx, withDelivery(stored, remember), { type, by: caller.person }),
  );

/** The unfinished match, if the caller has a seat in it. Someone knocked out of a party keeps theirs. */
export async function findOwnMatch(
  app: App,
  caller: Caller,
  matchId: string,
  need: 'seat' | 'still-in' = 'seat',
): Promise<Result<StoredMatch>> {
  const stored = await app.store.get(matchKey(caller.place, matchId));
  if (!stored || stored.match.phase === 'over') return refused('match-over');
  const seat = seatOf(stored.match.seats, caller.person.id);
  if (seat < 0) return refused('not-seated');
  if (need === 'seat' || !stored.match.out.includes(seat)) return ok(stored);
  return refused(findsLoser(stored.match) ? 'already-safe' : 'knocked-out');
}
