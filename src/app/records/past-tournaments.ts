/** The record of the tournaments that a place has played. Nothing here reads more than a page of them, or one player's. */

import { at, range } from '../../game/lists.js';
import { FORMER, isUser, type Person, type Seat, seatOf } from '../../game/match/seat.js';
import { ok, refused } from '../../game/result.js';
import { placeOf } from '../../game/tournament/standings.js';
import type { Tournament } from '../../game/tournament/tournament.js';
import { enteredKey, hostedKey, pastTournamentKey, profileKey } from '../../store/keys.js';
import type { PastTournament } from '../../store/records.js';
import type { Reader, Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { ignoreDamage, type Result } from '../result.js';
import { HISTORY_PAGE } from './history.js';
import { readPlace } from './place.js';
import { findOrAddPlayers, findPlayer, type Player, savePlayers } from './players.js';

export interface NumberedTournament extends PastTournament {
  number: number;
}

export interface TournamentPage {
  /** Whose list it is, and their player number. */
  of?: { person: Person; player: number };
  page: number;
  pages: number;
  tournaments: NumberedTournament[];
}

export async function recordTournament(
  tx: Transaction,
  place: string,
  tournament: Tournament,
  endedAt: number,
): Promise<void> {
  const { host, entrants, title, prize, games } = tournament;
  const author = (title || prize) && host.kind === 'person' ? host : undefined;
  const seats = author && seatOf(entrants, author.id) < 0 ? [...entrants, author] : entrants;
  const found = await findOrAddPlayers(
    tx,
    place,
    seats.filter((seat) => seat.kind === 'person'),
  );
  const players = found.filter((player) => player !== undefined);
  const playerAt = (seat: Seat | undefined): Player | undefined =>
    players.find(({ person }) => isUser(seat, person.id));
  const { tournaments: number = 0 } = await readPlace(tx, place);
  for (const player of entrants.flatMap((seat) => playerAt(seat) ?? [])) {
    const { tournaments = 0 } = player.lifetime;
    tx.set(enteredKey(place, player.number, tournaments), number);
    player.lifetime = { ...player.lifetime, tournaments: tournaments + 1 };
  }
  const typist = playerAt(author);
  if (typist) tx.set(hostedKey(place, typist.number, number), true);
  tx.set(pastTournamentKey(place, number), {
    tournament: {
      ...tournament,
      // Words are kept only if their author's erasure can find them.
      ...(!typist && { title: undefined, prize: undefined }),
      host: FORMER,
      entrants: entrants.map(() => FORMER),
      games: games.map(({ latest: _latest, ...game }) => game),
    },
    players: entrants.map((seat) => playerAt(seat)?.number ?? null),
    endedAt,
  });
  await savePlayers(tx, place, players, { tournaments: number + 1 });
}

/** Puts people back in their seats: all of them, or only the champion. */
async function read(
  reader: Reader,
  place: string,
  numbers: number[],
  whose: 'all' | 'champion',
): Promise<NumberedTournament[]> {
  const found = await reader.getMany(numbers.map((number) => pastTournamentKey(place, number)));
  const named = found.map(async (past, index) => {
    if (!past) return [];
    const { tournament, players } = past;
    const seatOfPlayer = async (player: number | null, entrant: number): Promise<Seat> =>
      (player !== null &&
        (whose === 'all' || entrant === tournament.champion) &&
        (await reader.get(profileKey(place, player)).catch(ignoreDamage))?.person) ||
      FORMER;
    return {
      ...past,
      number: at(numbers, index),
      tournament: { ...tournament, entrants: await Promise.all(players.map(seatOfPlayer)) },
    };
  });
  return (await Promise.all(named)).flat();
}

export async function findPastTournament(
  { store }: App,
  place: string,
  number: number,
): Promise<Result<NumberedTournament>> {
  const [found] = await read(store, place, [number], 'all');
  return found ? ok(found) : refused('damaged');
}

/** Newest first: the place's, or those that a user was in. */
export async function tournamentPage(
  { store }: App,
  place: string,
  wanted: number,
  userId?: string,
): Promise<Result<TournamentPage>> {
  const player = userId === undefined ? undefined : await findPlayer(store, place, userId);
  const { tournaments: count = 0 } = userId === undefined ? await readPlace(store, place) : (player?.lifetime ?? {});
  if (count === 0) return refused('no-tournaments');
  const pages = Math.ceil(count / HISTORY_PAGE);
  const page = Math.min(wanted, pages - 1);
  const end = count - page * HISTORY_PAGE;
  const indices = range(Math.max(0, end - HISTORY_PAGE), end).reverse();
  const numbers = player
    ? await store.getMany(indices.map((index) => enteredKey(place, player.number, index)))
    : indices;
  const tournaments = await read(
    store,
    place,
    numbers.filter((number) => number !== undefined),
    'champion',
  );
  return ok({ of: player && { person: player.person, player: player.number }, page, pages, tournaments });
}

/** The numbers of the tournaments that a player was in, and of those whose words are theirs. */
async function numbersOf(reader: Reader, place: string, player: number): Promise<{ all: number[]; hosted: number[] }> {
  const hosted = (await reader.list(hostedKey.under(place, player))).map(Number);
  const indices = (await reader.list(enteredKey.under(place, player))).map(Number);
  const entered = await reader.getMany(indices.map((index) => enteredKey(place, player, index)));
  return {
    hosted,
    all: [...new Set([...hosted, ...entered.filter((number) => number !== undefined)])].sort((a, b) => a - b),
  };
}

export async function tournamentsToExport(reader: Reader, place: string, player: number): Promise<object[]> {
  const { all, hosted } = await numbersOf(reader, place, player);
  return (await read(reader, place, all, 'champion')).map(({ tournament, players, endedAt, number }) => ({
    id: tournament.id,
    title: tournament.title,
    prize: tournament.prize,
    format: tournament.format,
    players: players.length,
    endedAt: new Date(endedAt).toISOString(),
    isHost: hosted.includes(number),
    isEntered: players.includes(player),
    finishedIn: players.includes(player) ? placeOf(tournament, players.indexOf(player)) : undefined,
  }));
}

export async function eraseFromTournaments(tx: Transaction, place: string, player: number): Promise<void> {
  const { all, hosted } = await numbersOf(tx, place, player);
  for (const number of all) {
    const key = pastTournamentKey(place, number);
    const past = await tx.get(key).catch(ignoreDamage);
    const words = hosted.includes(number) && { title: undefined, prize: undefined };
    // A damaged record cannot be edited, so it goes if it holds their words.
    if (!past && words) tx.delete(key);
    if (past)
      tx.set(key, {
        ...past,
        tournament: { ...past.tournament, ...words },
        players: past.players.map((other) => (other === player ? null : other)),
      });
  }
}
