import { isUser, seatOf } from '../../game/match/seat.js';
import { dueUsers } from '../../game/match/turn.js';
import { GAME_PREFIXES, matchKey, playingKey, puzzleDayKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { deleteGame, editGame, matchRef, type StoredMatch } from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { ignoreDamage, type Result } from '../result.js';
import { findOwnMatch } from './play.js';

/** The matches that the caller is playing or is invited to here: those that wait for them first, and then the newest. */
export async function unfinishedMatches(
  { store }: { store: Reader },
  { place, person }: Caller,
): Promise<StoredMatch[]> {
  const ids = await store.list(playingKey.under(person.id, place, GAME_PREFIXES.match));
  const [found, spoiledDay = -1] = await Promise.all([
    store.getMany(ids.reverse().map((id) => matchKey(place, id))),
    ids.length > 0 ? store.get(puzzleDayKey('spoiled')).catch(ignoreDamage) : undefined,
  ]);
  const open = found.flatMap((stored) => {
    if (!stored || stored.match.phase === 'over') return [];
    // Once its rule has been posted, a puzzle can no longer count.
    if ('day' in stored.match.mode && stored.match.mode.day <= spoiledDay) return [];
    if (isUser(stored.match.invited, person.id)) return stored;
    const seat = seatOf(stored.match.seats, person.id);
    return seat < 0 || stored.match.out.includes(seat) ? [] : stored;
  });
  const isDue = (stored: StoredMatch): number =>
    Number(dueUsers(stored.match).includes(person.id) || isUser(stored.match.invited, person.id));
  return open.sort((a, b) => isDue(b) - isDue(a));
}

/** Finds the earlier match. The new one that it was offered beside is dropped, unless they have begun to play it. */
export async function resumeInstead(
  app: App,
  caller: Caller,
  matchId: string,
  newId: string,
): Promise<Result<StoredMatch>> {
  const found = await findOwnMatch(app, caller, matchId);
  if (found.ok) {
    await editGame<StoredMatch>(app, matchRef(caller.place, newId), (tx, stored) =>
      stored.opener === caller.person.id && stored.match.rounds.length === 0 ? deleteGame(tx, stored) : undefined,
    );
    app.aiPlayers.forget(newId);
  }
  return found;
}
