import { type Action, advance } from '../../game/advance.js';
import { moveIds } from '../../game/ruleset.js';
import { rulesOf } from '../../game/rulesets.js';
import { seatOf } from '../../game/seat.js';
import { matchKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import type { Hand } from '../opponents/opponents.js';
import type { Refusal } from '../refusal.js';
import { recordGame } from '../tournaments/rounds.js';
import { LINGER_MS, type StoredMatch, save, wasHandled, withHandled } from './active-games.js';
import { withAiMove } from './proof.js';
import { settle } from './settle.js';

/** Advances a match and saves it. However a match ends, it ends here. */
export async function apply(
  app: App,
  tx: Transaction,
  table: StoredMatch,
  action: Action,
  hand?: Hand,
): Promise<StoredMatch | Refusal> {
  const now = app.clock.now();
  const match = advance(table.match, action, now);
  if (typeof match === 'string') return match;
  const next = { ...table, match, ...(table.proof && { proof: { opened: table.proof.sealed } }) };
  if (match.phase !== 'over') return save(app, tx, hand ? withAiMove(next, hand, now) : next);

  const settlement = match.leaders.length > 0 ? await settle({ tx, place: table.place, match, now }) : undefined;
  // A challenge that nobody took up stays until its deadline, so that repeating it pings nobody.
  const keepUntil = table.match.phase === 'waiting' && match.invited ? table.match.deadline : 0;
  const ended = save(app, tx, { ...next, settlement, clearAt: Math.max(keepUntil, now + LINGER_MS) });
  if (table.bracket) await recordGame(app, tx, table.place, table.bracket, match, settlement);
  tx.afterCommit(() => app.aiHands.drop(match.id));
  return ended;
}

function onTable(
  app: App,
  caller: Caller,
  matchId: string,
  actionFor: (table: StoredMatch) => Action,
  hand?: Hand,
): Promise<StoredMatch | Refusal> {
  return app.store.transaction(caller.place, async (tx) => {
    const table = await tx.get(matchKey(caller.place, matchId));
    if (!table) return 'match-over';
    return wasHandled(table, caller) ? table : apply(app, tx, withHandled(table, caller), actionFor(table), hand);
  });
}

export type SimpleAction = 'join' | 'decline' | 'cancel' | 'leave' | 'start' | 'forfeit';

export const act = (app: App, caller: Caller, matchId: string, type: SimpleAction): Promise<StoredMatch | Refusal> =>
  onTable(app, caller, matchId, () => ({ type, by: caller.person }));

/** A button's claim: the round that it was drawn for, and its move's position in the ruleset. */
export interface Pick {
  round: number;
  position: number;
}

export function pick(
  app: App,
  caller: Caller,
  matchId: string,
  { round, position }: Pick,
  hand?: Hand,
): Promise<StoredMatch | Refusal> {
  const moveIn = ({ match }: StoredMatch): string => moveIds(rulesOf(match.rules))[position] ?? '';
  return onTable(
    app,
    caller,
    matchId,
    (table) => ({ type: 'pick', by: caller.person, round, move: moveIn(table) }),
    hand,
  );
}

export async function pickAgainstAi(
  app: App,
  caller: Caller,
  matchId: string,
  claim: Pick,
): Promise<StoredMatch | Refusal> {
  const table = await seatedAt(app, caller, matchId);
  if (typeof table === 'string') return table;
  const ai = table.match.seats[1];
  const hand =
    ai?.kind === 'ai' ? await app.aiHands.take(ai.name, caller.place, caller.person.id, table.match) : undefined;
  return pick(app, caller, matchId, claim, hand);
}

/** The unfinished match, if the caller is playing in it. */
export async function seatedAt(app: App, caller: Caller, matchId: string): Promise<StoredMatch | Refusal> {
  const table = await app.store.get(matchKey(caller.place, matchId));
  if (!table || table.match.phase === 'over') return 'match-over';
  return seatOf(table.match.seats, caller.person.id) < 0 ? 'not-seated' : table;
}
