import { advance } from '../../game/match/advance.js';
import { isStrategy, type StrategyName } from '../../game/match/seat.js';
import type { StoredMatch } from '../../store/records.js';
import { type Change, withDelivery } from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { applyAction, changeMatch, findOwnMatch, type MovePress, pickMove, pickOf } from './play.js';

/** Getting the AI ready can be slow, so that happens before the transaction. */
export async function pickAgainstAi(app: App, caller: Caller, press: MovePress): Promise<Change<StoredMatch>> {
  const found = await findOwnMatch(app, caller, press.matchId);
  if (!found.ok) return found;
  const stored = found.value;
  const seat = stored.match.seats[1];
  if (seat?.kind !== 'ai') return pickMove(app, caller, press);
  if (isStrategy(seat.name)) return pickAgainstStrategy(app, caller, press, stored, seat.name);
  const ai = await app.aiPlayers.ready(seat.name, caller, stored.match, stored);
  return ai.ok ? pickMove(app, caller, press, ai.value) : ai;
}

/** The strategy's move for this round is sealed already, so the pick finishes it, and the strategy is asked for the next. */
async function pickAgainstStrategy(
  app: App,
  caller: Caller,
  press: MovePress,
  stored: StoredMatch,
  name: StrategyName,
): Promise<Change<StoredMatch>> {
  const next = advance(stored.match, pickOf(stored, caller, press), app.clock.now());
  if (!next.ok || next.value.phase === 'over') return pickMove(app, caller, press);
  const ai = await app.aiPlayers.ready(name, caller, next.value, stored);
  if (ai.ok) return pickMove(app, caller, press, ai.value);
  if (ai.reason === 'busy') return ai;
  return changeMatch(app, caller, press.matchId, async (tx, latest) => {
    const picked = await applyAction(tx, withDelivery(latest, press.remember), pickOf(latest, caller, press));
    return picked.ok ? applyAction(tx, picked.value, { type: 'call-off', reason: 'strategy-failed' }) : picked;
  });
}
