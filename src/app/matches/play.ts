import { type Action, advance } from '../../game/advance.js';
import { moveIds } from '../../game/ruleset.js';
import { rulesOf } from '../../game/rulesets.js';
import { seatOf } from '../../game/seat.js';
import { matchKey } from '../../store/keys.js';
import type { App, Caller } from '../app.js';
import type { AiPlayer } from '../opponents/ai-players.js';
import { ok, type Result, refused } from '../result.js';
import { recordGame } from '../tournaments/rounds.js';
import {
  type Change,
  changeGames,
  type GameTransaction,
  LINGER_MS,
  type MessageToken,
  type StoredMatch,
  saveGame,
  wasHandled,
  withHandled,
} from './active-games.js';
import { withPicker } from './message-tokens.js';
import { withAiMove } from './proof.js';
import { settle } from './settle.js';

/** What a move's button says, and the token with which its picker can be edited later. */
export interface MovePress {
  matchId: string;
  round: number;
  /** The move's position in the ruleset. */
  position: number;
  token?: MessageToken;
}

/** A pick, its token and all that follows from it are one transaction. */
export function pickMove(app: App, caller: Caller, press: MovePress, ai?: AiPlayer): Promise<Change<StoredMatch>> {
  return changeMatch(app, caller, press.matchId, (tx, stored) => {
    const move = moveIds(rulesOf(stored.match.rules))[press.position] ?? '';
    const action = { type: 'pick', by: caller.person, round: press.round, move } as const;
    return applyAction(tx, withPicker(stored, caller.person.id, press.token), action, ai);
  });
}

/** Advances a match and saves it. However a match ends, it ends here. */
export async function applyAction(
  tx: GameTransaction,
  stored: StoredMatch,
  action: Action,
  ai?: AiPlayer,
): Promise<Result<StoredMatch>> {
  const step = advance(stored.match, action, tx.now);
  if (!step.ok) return step;
  const match = step.value;
  const next = { ...stored, match, ...(stored.proof && { proof: { opened: stored.proof.sealed } }) };
  if (match.phase !== 'over') return ok(saveGame(tx, ai ? withAiMove(next, ai, tx.now) : next));

  const settlement = match.leaders.length > 0 ? await settle({ tx, place: tx.place, match, now: tx.now }) : undefined;
  // A challenge that nobody took up stays until its deadline, so that repeating it pings nobody.
  const keepUntil = stored.match.phase === 'waiting' && match.invited ? stored.match.deadline : 0;
  const ended = saveGame(tx, { ...next, settlement, clearAt: Math.max(keepUntil, tx.now + LINGER_MS) });
  if (stored.bracket) await recordGame(tx, stored.bracket, { match, settlement });
  tx.afterCommit(() => tx.app.aiPlayers.forget(match.id));
  return ok(ended);
}

function changeMatch(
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
      return wasHandled(stored, caller) ? ok(stored) : work(tx, withHandled(stored, caller));
    },
    [key],
  );
}

export type SimpleAction = 'join' | 'decline' | 'cancel' | 'leave' | 'start' | 'forfeit';

export const act = (app: App, caller: Caller, matchId: string, type: SimpleAction): Promise<Change<StoredMatch>> =>
  changeMatch(app, caller, matchId, (tx, stored) => applyAction(tx, stored, { type, by: caller.person }));

/** Getting the AI ready can be slow, so that happens before the transaction. */
export async function pickAgainstAi(app: App, caller: Caller, press: MovePress): Promise<Change<StoredMatch>> {
  const found = await findOwnMatch(app, caller, press.matchId);
  if (!found.ok) return found;
  const { match } = found.value;
  const seat = match.seats[1];
  const ai = seat?.kind === 'ai' ? await app.aiPlayers.ready(seat.name, caller, match) : ok(undefined);
  return ai.ok ? pickMove(app, caller, press, ai.value) : ai;
}

/** The unfinished match, if the caller is playing in it. */
export async function findOwnMatch(app: App, caller: Caller, matchId: string): Promise<Result<StoredMatch>> {
  const stored = await app.store.get(matchKey(caller.place, matchId));
  if (!stored || stored.match.phase === 'over') return refused('match-over');
  return seatOf(stored.match.seats, caller.person.id) < 0 ? refused('not-seated') : ok(stored);
}
