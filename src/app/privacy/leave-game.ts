import type { Action } from '../../game/match/advance.js';
import { FORMER, isUser, type Seat, seatOf } from '../../game/match/seat.js';
import { isUnderway } from '../../game/tournament/tournament.js';
import { asDamaged, DAMAGED } from '../../store/store.js';
import {
  type ActiveGame,
  changeGames,
  type GameTransaction,
  gameKey,
  isMatch,
  type StoredMatch,
  saveGame,
  userGameKey,
} from '../active-games/games.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { noteDamaged } from '../matches/hooks.js';
import { applyAction } from '../matches/play.js';
import { isDamage, ok } from '../result.js';
import { withdraw } from '../tournaments/entrants.js';
import { withoutRating } from './erase-records.js';

function wayOut({ match }: StoredMatch, userId: string): Action | undefined {
  const by = [...match.seats, match.invited].find((seat) => isUser(seat, userId));
  if (by?.kind !== 'person') return undefined;
  if (match.phase !== 'waiting') return { type: 'forfeit', by };
  return { type: by === match.invited ? 'decline' : 'leave', by };
}

async function giveUp(tx: GameTransaction, game: ActiveGame, userId: string): Promise<void> {
  const action = isMatch(game) && wayOut(game, userId);
  if (action) await applyAction(tx, game, action);
  else if (!isMatch(game) && isUnderway(game.tournament)) await withdraw(tx, game, userId);
}

function withoutUser(game: ActiveGame, userId: string): ActiveGame {
  const unnamed = (seat: Seat): Seat => (isUser(seat, userId) ? FORMER : seat);
  if (!isMatch(game)) {
    const { host, entrants } = game.tournament;
    const own = {
      host: unnamed(host),
      entrants: entrants.map(unnamed),
      ...(isUser(host, userId) && { title: undefined, prize: undefined }),
    };
    const checkedIn = game.checkedIn?.filter((user) => user !== userId);
    const waiting = game.waiting?.filter(({ id }) => id !== userId);
    const removed = game.removed?.filter((user) => user !== userId);
    return { ...game, checkedIn, waiting, removed, tournament: { ...game.tournament, ...own } };
  }
  const { match, settlement } = game;
  const { [userId]: _picker, ...pickers } = game.delivery.pickers;
  const { [userId]: _player, ...players } = game.turn.players;
  const title = (game.titleBy ?? game.opener) === userId ? undefined : match.title;
  return {
    ...game,
    match: { ...match, title, seats: match.seats.map(unnamed), invited: match.invited && unnamed(match.invited) },
    turn: { ...game.turn, players },
    delivery: { ...game.delivery, pickers },
    earlierRounds: undefined,
    titleBy: game.titleBy === userId ? undefined : game.titleBy,
    earlier: game.earlier && { ...game.earlier, against: game.earlier.against && unnamed(game.earlier.against) },
    opener: game.opener === userId ? undefined : game.opener,
    settlement: settlement && withoutRating(settlement, seatOf(match.seats, userId)),
  };
}

/** Forfeits or withdraws, and then takes the user's name off the game. Returns the games that changed. */
export async function leaveGame(app: App, ref: Ref, userId: string, givesUp = true): Promise<ActiveGame[]> {
  try {
    const result = await changeGames(app, ref.place, async (tx) => {
      const game = await tx.get(gameKey(ref)).catch(asDamaged);
      tx.delete(userGameKey(userId, ref));
      if (game === DAMAGED) {
        // Nobody can play it, and deleting it is the only way to take their name out.
        tx.delete(gameKey(ref));
        await noteDamaged(tx, ref);
      } else if (game) {
        if (givesUp) await giveUp(tx, game, userId);
        saveGame(tx, withoutUser(tx.changed.get(ref.id) ?? game, userId));
      }
      return ok(undefined);
    });
    return result.ok ? result.changed : [];
  } catch (error) {
    // A forfeit cannot be recorded in a place whose own record is damaged, and that must not block an erasure.
    if (givesUp && isDamage(error)) return leaveGame(app, ref, userId, false);
    throw error;
  }
}
