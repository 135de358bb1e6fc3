import type { Action } from '../../game/advance.js';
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
import type { App, Caller } from '../app.js';
import {
  type Change,
  changeGames,
  type GameTransaction,
  newGame,
  type StoredMatch,
  type StoredTournament,
  saveGame,
  wasHandled,
  withHandled,
} from '../matches/active-games.js';
import { applyAction, findOwnMatch } from '../matches/play.js';
import { ratingOf } from '../records/players.js';
import { ok, type Refusal, type Result, refused } from '../result.js';
import type { Chosen } from '../settings/settings.js';
import { callNextRound, closeTournament, matchIdOf } from './rounds.js';

export const TOURNAMENTS_PER_PLACE = 3;

type Changed = Promise<Change<StoredTournament>>;

export function openTournament(
  app: App,
  caller: Caller,
  format: Format,
  { rules, firstTo, pickMs, title }: Chosen,
  canAttach: boolean,
): Changed {
  const { place, person, requestId } = caller;
  return changeGames(app, place, async (tx) => {
    const others = await tx.getMany((await tx.list(tournamentKey.under(place))).map((id) => tournamentKey(place, id)));
    const same = others.find((other) => other?.tournament.id === requestId);
    if (same) return ok(same);
    if (others.filter((other) => other && isUnderway(other.tournament)).length >= TOURNAMENTS_PER_PLACE)
      return refused('too-many-tournaments');
    if (!app.openingRate.take(person.id)) return refused('too-fast');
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
      deadline: tx.now + SIGN_UP_MS,
    };
    return ok(saveGame(tx, { ...newGame(caller), canAttach, tournament }));
  });
}

function changeTournament(
  app: App,
  caller: Caller,
  id: string,
  work: (tx: GameTransaction, stored: StoredTournament) => Promise<Result<StoredTournament>>,
): Changed {
  return changeGames(app, caller.place, async (tx) => {
    const stored = await tx.get(tournamentKey(caller.place, id));
    if (stored && wasHandled(stored, caller)) return ok(stored);
    return stored && isUnderway(stored.tournament) ? work(tx, withHandled(stored, caller)) : refused('tournament-over');
  });
}

const mayOrganise = (caller: Caller, { tournament }: StoredTournament): boolean =>
  caller.isManager || isUser(tournament.host, caller.person.id);

const withEntrants = (stored: StoredTournament, entrants: Seat[]): StoredTournament => ({
  ...stored,
  tournament: { ...stored.tournament, entrants },
});

export function joinTournament(app: App, caller: Caller, id: string): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    const { phase, entrants, format } = stored.tournament;
    if (phase !== 'sign-up') return refused('already-started');
    if (seatOf(entrants, caller.person.id) >= 0) return refused('already-joined');
    if (entrants.length >= MAX_ENTRANTS[format]) return refused('tournament-full');
    return ok(saveGame(tx, withEntrants(stored, [...entrants, caller.person])));
  });
}

export function whyNotStart(caller: Caller, stored: StoredTournament): Refusal | undefined {
  const { phase, entrants } = stored.tournament;
  if (!mayOrganise(caller, stored)) return 'not-organiser';
  if (phase !== 'sign-up') return 'already-started';
  return entrants.length < MIN_ENTRANTS ? 'tournament-too-small' : undefined;
}

/** The bracket's message is posted first, so that no tournament runs where nobody can see it. */
export function startTournament(app: App, caller: Caller, id: string, bracketMessageId: string): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    const refusal = whyNotStart(caller, stored);
    if (refusal) return refused(refusal);
    const rated = await Promise.all(
      stored.tournament.entrants.map(async (seat) => ({ seat, rating: await ratingOf(tx, tx.place, seat) })),
    );
    const entrants = rated.sort((a, b) => b.rating - a.rating).map(({ seat }) => seat);
    const tournament: Tournament = { ...stored.tournament, phase: 'running', entrants };
    return ok(await callNextRound(tx, { ...stored, bracketMessageId, tournament }));
  });
}

async function endGames(tx: GameTransaction, tournament: Tournament, games: Game[], action: Action): Promise<void> {
  const matches = await tx.getMany(games.map((game) => matchKey(tx.place, matchIdOf(tournament, game))));
  for (const stored of matches) if (stored) await applyAction(tx, stored, action);
}

/** Once play has begun, leaving or cancelling costs too much to happen by a press that was meant for the sign-up. */
const needsConfirming = ({ tournament }: StoredTournament, isConfirmed: boolean): boolean =>
  tournament.phase !== 'sign-up' && !isConfirmed;

export function cancelTournament(app: App, caller: Caller, id: string, isConfirmed = false): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    if (!mayOrganise(caller, stored)) return refused('not-organiser');
    if (needsConfirming(stored, isConfirmed)) return refused('already-started');
    const closed = closeTournament(tx, stored, { phase: 'cancelled' });
    await endGames(tx, closed.tournament, gamesInPlay(closed.tournament), { type: 'call-off' });
    return ok(closed);
  });
}

const gamesOf = (tournament: Tournament, entrant: number): Game[] =>
  gamesInPlay(tournament).filter(({ sides }) => sides.includes(entrant));

/** Whoever leaves in mid-game forfeits it. Whoever is removed has it called off, so a host cannot cost them rating. */
export async function withdraw(
  tx: GameTransaction,
  stored: StoredTournament,
  userId: string,
  how: 'leave' | 'remove',
): Promise<Result<StoredTournament>> {
  const { id, phase, entrants, withdrawn } = stored.tournament;
  const entrant = seatOf(entrants, userId);
  const person = entrants[entrant];
  if (person?.kind !== 'person' || withdrawn.includes(entrant))
    return refused(how === 'leave' ? 'not-entered' : 'they-are-not-entered');
  if (phase === 'sign-up') return ok(saveGame(tx, withEntrants(stored, entrants.toSpliced(entrant, 1))));
  const saved = saveGame(tx, { ...stored, tournament: { ...stored.tournament, withdrawn: [...withdrawn, entrant] } });
  const action: Action = how === 'leave' ? { type: 'forfeit', by: person } : { type: 'call-off' };
  await endGames(tx, saved.tournament, gamesOf(saved.tournament, entrant), action);
  return ok((await tx.get(tournamentKey(tx.place, id))) ?? saved);
}

export const leaveTournament = (app: App, caller: Caller, id: string, isConfirmed = false): Changed =>
  changeTournament(app, caller, id, async (tx, stored) =>
    needsConfirming(stored, isConfirmed) ? refused('already-started') : withdraw(tx, stored, caller.person.id, 'leave'),
  );

export const removeEntrant = (app: App, caller: Caller, id: string, userId: string): Changed =>
  changeTournament(app, caller, id, async (tx, stored) =>
    mayOrganise(caller, stored) ? withdraw(tx, stored, userId, 'remove') : refused('not-organiser'),
  );

/** The tournament, if it is under way and the caller has that role in it. */
export async function findTournament(
  app: App,
  caller: Caller,
  id: string,
  role: 'organiser' | 'entrant',
): Promise<Result<StoredTournament>> {
  const stored = await app.store.get(tournamentKey(caller.place, id));
  if (!stored || !isUnderway(stored.tournament)) return refused('tournament-over');
  if (role === 'organiser') return mayOrganise(caller, stored) ? ok(stored) : refused('not-organiser');
  return seatOf(stored.tournament.entrants, caller.person.id) < 0 ? refused('not-entered') : ok(stored);
}

/** The match that the caller is due to play. */
export async function dueMatch(
  app: App,
  caller: Caller,
  { tournament }: StoredTournament,
): Promise<Result<StoredMatch>> {
  const [game] = gamesOf(tournament, seatOf(tournament.entrants, caller.person.id));
  return game ? findOwnMatch(app, caller, matchIdOf(tournament, game)) : refused('no-game-due');
}
