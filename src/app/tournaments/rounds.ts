/** Moves a running tournament on, from one wave of games to the next. */
import { at } from '../../game/lists.js';
import { createMatch, type EndedMatch, roundsWon } from '../../game/match.js';
import {
  championOf,
  entrantsOf,
  type Game,
  type GameResult,
  gamesInPlay,
  readyGames,
  resultOf,
  type Tournament,
  winnerOf,
} from '../../game/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { LINGER_MS, type Settlement, type StoredMatch, type StoredTournament, save } from '../matches/active-games.js';
import { newTable } from '../matches/open.js';
import { findOrAddPlayers, savePlayers } from '../records/players.js';

export const matchIdOf = (tournament: Tournament, game: Game): string => `${tournament.id}-${game.id}`;

export const closeTournament = (
  app: App,
  tx: Transaction,
  venue: StoredTournament,
  ending: Pick<Tournament, 'phase' | 'champion'>,
): StoredTournament =>
  save(app, tx, { ...venue, tournament: { ...venue.tournament, ...ending }, clearAt: app.clock.now() + LINGER_MS });

/** The result of a game that a withdrawal decides, if it is one. */
function walkover({ withdrawn }: Tournament, game: Game): GameResult | undefined {
  const present = [0, 1].filter((side) => !withdrawn.includes(at(entrantsOf(game), side)));
  return present.length === 2 ? undefined : resultOf(game, present, [0, 0]);
}

export async function callNextRound(app: App, tx: Transaction, venue: StoredTournament): Promise<StoredTournament> {
  const { layOut } = await import('../../game/bracket.js');
  let { tournament } = venue;
  for (;;) {
    const games = await layOut(tournament.format, tournament.entrants.length, tournament.games);
    const ready = readyGames(games);
    if (ready.length === 0) return finish(app, tx, { ...venue, tournament: { ...tournament, games } });
    const wave = tournament.wave + 1;
    const called = games.map((game) =>
      ready.includes(game) ? { ...game, wave, result: walkover(tournament, game) } : game,
    );
    tournament = { ...tournament, games: called, wave, deadline: app.clock.now() + tournament.pickMs };
    if (gamesInPlay(tournament).length > 0) break;
  }
  const { rules, firstTo, pickMs, title } = tournament;
  for (const game of gamesInPlay(tournament)) {
    const terms = { id: matchIdOf(tournament, game), kind: 'bracket', rules, firstTo, pickMs, title } as const;
    const seats = entrantsOf(game).map((entrant) => at(tournament.entrants, entrant));
    const table = newTable(venue, createMatch(terms, seats, app.clock.now()));
    save(app, tx, { ...table, bracket: { tournament: tournament.id, game: game.id } });
  }
  return save(app, tx, { ...venue, tournament });
}

async function finish(app: App, tx: Transaction, venue: StoredTournament): Promise<StoredTournament> {
  const { tournament, place } = venue;
  const champion = championOf(tournament);
  const seat = tournament.entrants[champion ?? -1];
  if (seat?.kind === 'person') {
    const player = at(await findOrAddPlayers(tx, place, [seat]), 0);
    // Beating the same friend all day fills the titles board no more than it fills the others.
    const counts = tournament.games.some((game) => game.result?.counted && winnerOf(game) === champion);
    player.career = { ...player.career, titles: player.career.titles + 1 };
    player.standing.titles += Number(counts);
    await savePlayers(tx, place, [player]);
  }
  return closeTournament(app, tx, venue, { phase: 'finished', champion });
}

/** Runs in the transaction that ends the game's match. */
export async function recordGame(
  app: App,
  tx: Transaction,
  place: string,
  bracket: NonNullable<StoredMatch['bracket']>,
  match: EndedMatch,
  settlement: Settlement | undefined,
): Promise<void> {
  const venue = await tx.get(tournamentKey(place, bracket.tournament));
  if (venue?.tournament.phase !== 'running') return;
  const resultIn = (game: Game): GameResult =>
    (match.reason === 'cancelled' && walkover(venue.tournament, game)) || {
      ...resultOf(game, match.leaders, [roundsWon(match, 0), roundsWon(match, 1)]),
      counted: settlement?.counted,
    };
  const games = venue.tournament.games.map((game) =>
    game.id === bracket.game ? { ...game, result: resultIn(game) } : game,
  );
  const next = { ...venue, tournament: { ...venue.tournament, games } };
  if (gamesInPlay(next.tournament).length > 0) save(app, tx, next);
  else await callNextRound(app, tx, next);
}
