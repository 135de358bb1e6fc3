import { turnLength } from '../../game/match.js';
import { SIGN_UP_MS } from '../../game/tournament.js';
import { DAMAGED, tryGet } from '../../store/store.js';
import type { App } from '../app.js';
import { ok } from '../result.js';
import { closeTournament, recordDamagedGame } from '../tournaments/rounds.js';
import {
  type ActiveGame,
  changeGames,
  type GameRef,
  type GameTransaction,
  gameKey,
  isMatch,
  saveGame,
} from './active-games.js';
import { applyAction } from './play.js';

/** A turn that the bot's own absence cut into is not a missed turn: it runs again in full from the bot's return. */
async function expire(tx: GameTransaction, game: ActiveGame, upSince: number): Promise<void> {
  if (!isMatch(game)) {
    const deadline = upSince + SIGN_UP_MS;
    if (deadline > tx.now) saveGame(tx, { ...game, tournament: { ...game.tournament, deadline } });
    else closeTournament(tx, game, { phase: 'expired' });
  } else if (game.match.phase !== 'over') {
    const deadline = upSince + turnLength(game.match);
    if (deadline > tx.now) saveGame(tx, { ...game, match: { ...game.match, deadline } });
    else await applyAction(tx, game, { type: 'timeout' });
  }
}

/** Acts on a game's deadline, if it has passed. Returns the games that changed. */
export async function passDeadline(app: App, ref: GameRef, upSince: number): Promise<ActiveGame[]> {
  const result = await changeGames(app, ref.place, async (tx) => {
    const game = await tryGet(tx, gameKey(ref));
    if (game === DAMAGED) await recordDamagedGame(tx, ref);
    else if (game?.nextJob && game.clearAt === undefined && game.nextJob.dueAt <= tx.now)
      await expire(tx, game, upSince);
    return ok(undefined);
  });
  return result.ok ? result.changed : [];
}
