/** A call is the message that pings a round's players. Their clocks start when it has been posted. */
import { chunks } from '../../game/lists.js';
import { type Game, gamesInPlay, type Tournament } from '../../game/tournament.js';
import { matchKey, tournamentKey } from '../../store/keys.js';
import { getIfSound } from '../../store/store.js';
import type { App } from '../app.js';
import {
  type Change,
  changeGames,
  type GameTransaction,
  type StoredMatch,
  type StoredTournament,
  saveGame,
} from '../matches/active-games.js';
import { dueUsers, withTold } from '../matches/turns.js';
import { ok } from '../result.js';
import { matchIdOf } from './rounds.js';

export const matchesOf = async (tx: GameTransaction, tournament: Tournament, games: Game[]): Promise<StoredMatch[]> =>
  (await tx.getMany(games.map((game) => matchKey(tx.place, matchIdOf(tournament, game))))).filter(
    (found) => found !== undefined,
  );

/** The call shows the earliest deadline of the matches that have yet to finish their first round. */
export async function moveCallDeadline(tx: GameTransaction, id: string): Promise<void> {
  const stored = await getIfSound(tx, tournamentKey(tx.place, id));
  if (!stored || stored.calledWave < stored.tournament.wave) return;
  const matches = await matchesOf(tx, stored.tournament, gamesInPlay(stored.tournament));
  const deadlines = matches.flatMap(({ match }) =>
    match.phase === 'playing' && match.rounds.length === 0 ? match.deadline : [],
  );
  const deadline = Math.min(...deadlines);
  if (deadlines.length > 0 && deadline !== stored.tournament.deadline)
    saveGame(tx, { ...stored, tournament: { ...stored.tournament, deadline } });
}

/** A classic message holds 2,000 characters, which is the mentions of this many games. */
const GAMES_PER_CALL = 32;

/** The games of a round, in the lots that one message each calls. */
export const callParts = ({ games }: Tournament, wave: number): Game[][] =>
  chunks(
    games.filter((game) => game.wave === wave),
    GAMES_PER_CALL,
  );

/** Notes that a call has been posted, which starts its games' clocks. */
export function noteCall(
  app: App,
  { place, tournament: { id } }: StoredTournament,
  call: StoredTournament['calls'][number],
): Promise<Change<void>> {
  return changeGames(app, place, async (tx) => {
    const stored = await tx.get(tournamentKey(place, id));
    if (!stored || stored.calls.some(({ messageId }) => messageId === call.messageId)) return ok(undefined);
    const parts = callParts(stored.tournament, call.wave);
    for (const match of await matchesOf(tx, stored.tournament, parts[call.part] ?? [])) {
      const called = dueUsers(match).filter((user) => match.toTell?.[user] === 'call');
      if (called.length > 0) saveGame(tx, withTold(match, called, tx.now));
    }
    const calls = [...stored.calls, call];
    const isWhole = calls.filter(({ wave }) => wave === call.wave).length >= parts.length;
    saveGame(tx, {
      ...stored,
      calls,
      ...(isWhole && { calledWave: Math.max(call.wave, stored.calledWave), isCallStuck: undefined }),
    });
    await moveCallDeadline(tx, id);
    return ok(undefined);
  });
}
