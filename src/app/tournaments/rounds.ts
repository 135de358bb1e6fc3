/** Moves a running tournament on, from one round to the next. */

import { at } from '../../game/lists.js';
import { createMatch, type EndedMatch, type Match, roundsWon, termsOf } from '../../game/match/match.js';
import type { ModeOf, Outlook } from '../../game/match/modes.js';
import { isForfeit } from '../../game/match/outcome.js';
import { isUser, type Seat } from '../../game/match/seat.js';
import { championOf } from '../../game/tournament/standings.js';
import {
  entrantsOf,
  type Game,
  type GameResult,
  gamesInPlay,
  isStillIn,
  MOST_GAMES_FOLLOWED,
  readyGames,
  resultOf,
  type Tournament,
  winnerOf,
} from '../../game/tournament/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import {
  ENDING_MS,
  type GameTransaction,
  type Settlement,
  type StoredTournament,
  sameChannelAs,
  saveGame,
} from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import { noValues } from '../jobs/job.js';
import { newMatch } from '../matches/open.js';
import { noteChange, readPlace } from '../records/place.js';
import { findOrAddPlayers, rivalryBetween, savePlayers } from '../records/players.js';
import { throwsIn } from '../records/throws.js';
import { ignoreDamage } from '../result.js';
import { addCalls } from './calls.js';
import { closeTournament } from './closing.js';
import { matchIdOf, saveTournament } from './stored-tournament.js';

/** Or any two members could hand each other the champion's role. */
const ENTRANTS_TO_REIGN = 4;

export const bracketPost = definePost('bracket', noValues, {});
export const championPost = definePost('champion', noValues, { lifeMs: ENDING_MS });

/** The result of a game that a withdrawal decides, if it is one. */
function walkover({ withdrawn }: Tournament, game: Game): GameResult | undefined {
  const present = [0, 1].filter((side) => !withdrawn.includes(at(entrantsOf(game), side)));
  return present.length === 2 ? undefined : { ...resultOf(game, present, [0, 0]), by: 'walkover' };
}

export async function callNextRound(tx: GameTransaction, stored: StoredTournament): Promise<StoredTournament> {
  const { layOut } = await import('../../game/tournament/bracket.js');
  let { tournament } = stored;
  for (;;) {
    const games = await layOut(tournament.format, tournament.entrants.length, tournament.games);
    const ready = readyGames(games);
    if (ready.length === 0) return finish(tx, { ...stored, tournament: { ...tournament, games } });
    if (tournament.pausedUntil) return saveTournament(tx, { ...stored, tournament: { ...tournament, games } });
    const wave = tournament.wave + 1;
    const called = games.map((game) =>
      ready.includes(game) ? { ...game, wave, result: walkover(tournament, game) } : game,
    );
    tournament = { ...tournament, games: called, wave };
    if (gamesInPlay(tournament).length > 0) break;
  }
  const { title, host } = tournament;
  const opener = title && host.kind === 'person' ? host.id : undefined;
  const isLeague = tournament.format === 'round-robin' || undefined;
  const seatsOf = (game: Game): Seat[] => entrantsOf(game).map((entrant) => at(tournament.entrants, entrant));
  const rivalries = await Promise.all(
    gamesInPlay(tournament).map((game) => rivalryBetween(tx, tx.place, seatsOf(game))),
  );
  for (const [index, game] of gamesInPlay(tournament).entries()) {
    const mode = { kind: 'bracket', tournament: tournament.id, game: game.id, isLeague } as const;
    const terms = { ...termsOf(tournament), id: matchIdOf(tournament, game), mode };
    const match = newMatch(sameChannelAs(stored), createMatch(terms, seatsOf(game), tx.now), tx.now);
    saveGame(tx, { ...match, opener, earlierRounds: throwsIn(rivalries[index], tournament.rules) });
  }
  await addCalls(tx, { ...stored, tournament });
  return saveTournament(tx, { ...stored, tournament });
}

async function finish(tx: GameTransaction, stored: StoredTournament): Promise<StoredTournament> {
  const { tournament, place } = stored;
  const champion = championOf(tournament);
  const seat = tournament.entrants[champion ?? -1];
  const [player] = seat?.kind === 'person' ? await findOrAddPlayers(tx, place, [seat]) : [];
  if (player) {
    // Beating the same friend all day fills the titles board no more than it fills the others.
    const counts = tournament.games.some((game) => game.result?.counted && winnerOf(game) === champion);
    player.lifetime = { ...player.lifetime, titles: player.lifetime.titles + Number(counts) };
    player.season.titles += Number(counts);
    const reigns = counts && tournament.entrants.length >= ENTRANTS_TO_REIGN;
    const { tournamentChampion: last } = await readPlace(tx, place);
    await savePlayers(tx, place, [player], reigns ? { tournamentChampion: player.number } : {});
    if (reigns && last !== undefined) await noteChange(tx, place, [last]);
  }
  await addPost(tx, addressOf(stored), championPost, {});
  return closeTournament(tx, stored, { phase: 'finished', champion });
}

function outlookOf(tournament: Tournament, entrant: number): Outlook {
  if (tournament.champion === entrant) return 'champion';
  if (tournament.removals?.some((removal) => removal.entrant === entrant)) return 'removed';
  if (tournament.phase === 'running' && isStillIn(tournament, entrant)) return 'more';
  const hasPlayedOut = tournament.format === 'round-robin' || isStillIn(tournament, entrant);
  return hasPlayedOut && !tournament.withdrawn.includes(entrant) ? 'done' : 'out';
}

function latestOf({ games, wave }: Tournament, match: Match): Game['latest'] {
  const throws = match.rounds.at(-1);
  const isFollowed = games.filter((game) => game.wave === wave).length <= MOST_GAMES_FOLLOWED;
  return throws && isFollowed ? { score: [roundsWon(match, 0), roundsWon(match, 1)], throws } : undefined;
}

/** Runs in the transaction that reveals a round of the game's match. */
export async function showToSpectators(tx: GameTransaction, bracket: ModeOf<'bracket'>, match: Match): Promise<void> {
  const stored = await tx.get(tournamentKey(tx.place, bracket.tournament)).catch(ignoreDamage);
  const latest = stored && latestOf(stored.tournament, match);
  if (!latest) return;
  const games = stored.tournament.games.map((game) => (game.id === bracket.game ? { ...game, latest } : game));
  saveTournament(tx, { ...stored, tournament: { ...stored.tournament, games } });
}

/** Runs in the transaction that ends the game's match. Without `ending`, nobody played it. */
export async function recordGame(
  tx: GameTransaction,
  bracket: ModeOf<'bracket'>,
  ending?: { match: EndedMatch; settlement?: Settlement },
): Promise<Outlook[] | undefined> {
  const stored = await tx.get(tournamentKey(tx.place, bracket.tournament)).catch(ignoreDamage);
  if (stored?.tournament.phase !== 'running') return undefined;
  const { tournament } = stored;
  const game = gamesInPlay(tournament).find(({ id }) => id === bracket.game);
  if (!game) return undefined;
  const result = (): GameResult => {
    if (!ending || ending.match.reason === 'cancelled') return walkover(tournament, game) ?? resultOf(game, [], [0, 0]);
    const { match, settlement } = ending;
    const score: GameResult['score'] = [roundsWon(match, 0), roundsWon(match, 1)];
    return {
      ...resultOf(game, match.leaders, score),
      counted: settlement?.counted,
      by: isForfeit(match) ? 'forfeit' : undefined,
    };
  };
  const latest = ending && latestOf(tournament, ending.match);
  const games = tournament.games.map((other) => (other === game ? { ...game, latest, result: result() } : other));
  // The players' clicks in the match gave their present names.
  const entrants = tournament.entrants.map(
    (seat) => (seat.kind === 'person' && ending?.match.seats.find((played) => isUser(played, seat.id))) || seat,
  );
  const next = { ...stored, tournament: { ...tournament, games, entrants } };
  const saved = gamesInPlay(next.tournament).length > 0 ? saveTournament(tx, next) : await callNextRound(tx, next);
  return entrantsOf(game).map((entrant) => outlookOf(saved.tournament, entrant));
}
