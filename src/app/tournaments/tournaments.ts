import type { Action } from '../../game/advance.js';
import { NEW_RATING } from '../../game/rating.js';
import { isUser, type Seat, seatOf } from '../../game/seat.js';
import {
  type Format,
  type Game,
  gamesInPlay,
  isUnderway,
  MAX_ENTRANTS,
  MIN_ENTRANTS,
  SIGN_UP_MS,
  type Tournament,
} from '../../game/tournament.js';
import { matchKey, tournamentKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { type StoredMatch, type StoredTournament, save, wasHandled, withHandled } from '../matches/active-games.js';
import { apply, seatedAt } from '../matches/play.js';
import { findPlayer } from '../records/players.js';
import type { Refusal } from '../refusal.js';
import type { Chosen } from '../settings/settings.js';
import { callNextRound, closeTournament, matchIdOf } from './rounds.js';

export const TOURNAMENTS_PER_PLACE = 3;

/** A caller who may also be one of the server's managers. */
export interface Organiser extends Caller {
  isManager: boolean;
}

type Changed = Promise<StoredTournament | Refusal>;

export function openTournament(
  app: App,
  caller: Caller,
  format: Format,
  { rules, firstTo, pickMs, title }: Chosen,
  canAttach: boolean,
): Changed {
  const { place, channelId, person, requestId } = caller;
  return app.store.transaction(place, async (tx) => {
    const venues = await tx.getMany((await tx.list(tournamentKey.under(place))).map((id) => tournamentKey(place, id)));
    const same = venues.find((venue) => venue?.tournament.id === requestId);
    if (same) return same;
    if (venues.filter((venue) => venue && isUnderway(venue.tournament)).length >= TOURNAMENTS_PER_PLACE)
      return 'too-many-tournaments';
    if (!app.openingRate.take(person.id)) return 'too-fast';
    const tournament: Tournament = {
      id: requestId,
      format,
      rules,
      firstTo,
      pickMs,
      title,
      host: person,
      phase: 'sign-up',
      entrants: [],
      withdrawn: [],
      games: [],
      wave: 0,
      deadline: app.clock.now() + SIGN_UP_MS,
    };
    return save(app, tx, { place, channelId, revision: 0, handled: [], canAttach, tournament });
  });
}

function atVenue(
  app: App,
  caller: Caller,
  id: string,
  work: (tx: Transaction, venue: StoredTournament) => Changed,
): Changed {
  return app.store.transaction(caller.place, async (tx) => {
    const venue = await tx.get(tournamentKey(caller.place, id));
    if (venue && wasHandled(venue, caller)) return venue;
    return venue && isUnderway(venue.tournament) ? work(tx, withHandled(venue, caller)) : 'tournament-over';
  });
}

const mayOrganise = (caller: Organiser, { tournament }: StoredTournament): boolean =>
  caller.isManager || isUser(tournament.host, caller.person.id);

const withEntrants = (venue: StoredTournament, entrants: Seat[]): StoredTournament => ({
  ...venue,
  tournament: { ...venue.tournament, entrants },
});

export function joinTournament(app: App, caller: Caller, id: string): Changed {
  return atVenue(app, caller, id, async (tx, venue) => {
    const { phase, entrants, format } = venue.tournament;
    if (phase !== 'sign-up') return 'already-started';
    if (seatOf(entrants, caller.person.id) >= 0) return 'already-joined';
    if (entrants.length >= MAX_ENTRANTS[format]) return 'tournament-full';
    return save(app, tx, withEntrants(venue, [...entrants, caller.person]));
  });
}

export function whyNotStart(caller: Organiser, venue: StoredTournament): Refusal | undefined {
  const { phase, entrants } = venue.tournament;
  if (!mayOrganise(caller, venue)) return 'not-organiser';
  if (phase !== 'sign-up') return 'already-started';
  return entrants.length < MIN_ENTRANTS ? 'tournament-too-small' : undefined;
}

/** The bracket's message is posted first, so that no tournament runs where nobody can see it. */
export function startTournament(app: App, caller: Organiser, id: string, bracketMessageId: string): Changed {
  return atVenue(app, caller, id, async (tx, venue) => {
    const { entrants } = venue.tournament;
    const refusal = whyNotStart(caller, venue);
    if (refusal) return refusal;
    const rated = await Promise.all(
      entrants.map(async (seat) => {
        const player = seat.kind === 'person' ? await findPlayer(tx, venue.place, seat.id) : undefined;
        return { seat, rating: (player?.standing.rating ?? NEW_RATING).value };
      }),
    );
    const seeded = rated.sort((a, b) => b.rating - a.rating).map(({ seat }) => seat);
    return callNextRound(app, tx, {
      ...venue,
      bracketMessageId,
      tournament: { ...venue.tournament, phase: 'running', entrants: seeded },
    });
  });
}

async function endGames(
  app: App,
  tx: Transaction,
  venue: StoredTournament,
  games: readonly Game[],
  action: Action,
): Promise<void> {
  const tables = await tx.getMany(games.map((game) => matchKey(venue.place, matchIdOf(venue.tournament, game))));
  for (const table of tables) if (table) await apply(app, tx, table, action);
}

/** Once play has begun, leaving or cancelling costs too much to happen by a press that was meant for the sign-up. */
const needsConfirming = ({ tournament }: StoredTournament, isConfirmed: boolean): boolean =>
  tournament.phase !== 'sign-up' && !isConfirmed;

export function cancelTournament(app: App, caller: Organiser, id: string, isConfirmed = false): Changed {
  return atVenue(app, caller, id, async (tx, venue) => {
    if (!mayOrganise(caller, venue)) return 'not-organiser';
    if (needsConfirming(venue, isConfirmed)) return 'already-started';
    const closed = closeTournament(app, tx, venue, { phase: 'cancelled' });
    await endGames(app, tx, closed, gamesInPlay(closed.tournament), { type: 'call-off' });
    return closed;
  });
}

const gamesOf = (tournament: Tournament, entrant: number): Game[] =>
  gamesInPlay(tournament).filter(({ sides }) => sides.includes(entrant));

/** Whoever leaves in mid-game forfeits it. Whoever is removed has it called off, so a host cannot cost them rating. */
export async function withdraw(
  app: App,
  tx: Transaction,
  venue: StoredTournament,
  userId: string,
  how: 'leave' | 'remove',
): Changed {
  const { phase, entrants, withdrawn } = venue.tournament;
  const entrant = seatOf(entrants, userId);
  const person = entrants[entrant];
  if (person?.kind !== 'person' || withdrawn.includes(entrant)) return 'not-entered';
  if (phase === 'sign-up') return save(app, tx, withEntrants(venue, entrants.toSpliced(entrant, 1)));
  const saved = save(app, tx, { ...venue, tournament: { ...venue.tournament, withdrawn: [...withdrawn, entrant] } });
  const action: Action = how === 'leave' ? { type: 'forfeit', by: person } : { type: 'call-off' };
  await endGames(app, tx, saved, gamesOf(saved.tournament, entrant), action);
  return (await tx.get(tournamentKey(venue.place, venue.tournament.id))) ?? saved;
}

export const leaveTournament = (app: App, caller: Caller, id: string, isConfirmed = false): Changed =>
  atVenue(app, caller, id, async (tx, venue) =>
    needsConfirming(venue, isConfirmed) ? 'already-started' : withdraw(app, tx, venue, caller.person.id, 'leave'),
  );

export const removeEntrant = (app: App, caller: Organiser, id: string, userId: string): Changed =>
  atVenue(app, caller, id, async (tx, venue) =>
    mayOrganise(caller, venue) ? withdraw(app, tx, venue, userId, 'remove') : 'not-organiser',
  );

/** The tournament, if the caller has the standing in it that an action needs. Asked before a Confirm is offered. */
export async function venueFor(app: App, caller: Organiser, id: string, role: 'organiser' | 'entrant'): Changed {
  const venue = await app.store.get(tournamentKey(caller.place, id));
  if (!venue || !isUnderway(venue.tournament)) return 'tournament-over';
  if (role === 'organiser') return mayOrganise(caller, venue) ? venue : 'not-organiser';
  return seatOf(venue.tournament.entrants, caller.person.id) < 0 ? 'not-entered' : venue;
}

/** The match that the caller is due to play. */
export async function dueMatch(app: App, caller: Caller, venue: StoredTournament): Promise<StoredMatch | Refusal> {
  const [game] = gamesOf(venue.tournament, seatOf(venue.tournament.entrants, caller.person.id));
  return game ? seatedAt(app, caller, matchIdOf(venue.tournament, game)) : 'no-game-due';
}
