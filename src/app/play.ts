import { type Action, advance } from '../game/advance.js';
import { moveIds } from '../game/ruleset.js';
import { rulesOf } from '../game/rulesets.js';
import { seatOf } from '../game/seat.js';
import { tableKey } from '../store/keys.js';
import type { Transaction } from '../store/store.js';
import type { Hand } from './ai-hands.js';
import type { App, Caller } from './app.js';
import { LINGER_MS, save, type Table, wasHandled, withHandled } from './live.js';
import { withAiMove } from './proof.js';
import type { Refusal } from './refusal.js';
import { settle } from './settle.js';
import { recordGame } from './waves.js';

/** Advances a match and saves it. However a match ends, it ends here. */
export async function apply(
  app: App,
  tx: Transaction,
  table: Table,
  action: Action,
  hand?: Hand,
): Promise<Table | Refusal> {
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
  actionFor: (table: Table) => Action,
  hand?: Hand,
): Promise<Table | Refusal> {
  return app.store.transaction(caller.place, async (tx) => {
    const table = await tx.get(tableKey(caller.place, matchId));
    if (!table) return 'match-over';
    return wasHandled(table, caller) ? table : apply(app, tx, withHandled(table, caller), actionFor(table), hand);
  });
}

export type SimpleAction = 'join' | 'decline' | 'cancel' | 'leave' | 'start' | 'forfeit';

export const act = (app: App, caller: Caller, matchId: string, type: SimpleAction): Promise<Table | Refusal> =>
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
): Promise<Table | Refusal> {
  const moveIn = ({ match }: Table): string => moveIds(rulesOf(match.rules))[position] ?? '';
  return onTable(
    app,
    caller,
    matchId,
    (table) => ({ type: 'pick', by: caller.person, round, move: moveIn(table) }),
    hand,
  );
}

export async function pickAgainstAi(app: App, caller: Caller, matchId: string, claim: Pick): Promise<Table | Refusal> {
  const table = await seatedAt(app, caller, matchId);
  if (typeof table === 'string') return table;
  const ai = table.match.seats[1];
  const hand =
    ai?.kind === 'ai' ? await app.aiHands.take(ai.name, caller.place, caller.person.id, table.match) : undefined;
  return pick(app, caller, matchId, claim, hand);
}

/** The unfinished match, if the caller is playing in it. */
export async function seatedAt(app: App, caller: Caller, matchId: string): Promise<Table | Refusal> {
  const table = await app.store.get(tableKey(caller.place, matchId));
  if (!table || table.match.phase === 'over') return 'match-over';
  return seatOf(table.match.seats, caller.person.id) < 0 ? 'not-seated' : table;
}
