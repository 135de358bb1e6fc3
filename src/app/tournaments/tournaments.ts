import type { Action } from '../../game/match/advance.js';
import { type Terms, termsOf } from '../../game/match/match.js';
import { isUser, type Person, type Seat, seatOf, userIds } from '../../game/match/seat.js';
import {
  type Game,
  gamesInPlay,
  isScheduled,
  isStillIn,
  isUnderway,
  MAX_ENTRANTS,
  MIN_ENTRANTS,
  signUpMs,
  sizeOf,
  type Tournament,
} from '../../game/tournament/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import {
  type Change,
  changeGames,
  type DeliveryChange,
  ENDING_MS,
  type GameTransaction,
  newGame,
  openGame,
  type StoredMatch,
  type StoredTournament,
  wasHandled,
  withDelivery,
  withHandled,
} from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import type { App, Caller } from '../app.js';
import { noValues } from '../jobs/job.js';
import { findOwnMatch } from '../matches/play.js';
import { ratingOf } from '../records/players.js';
import { isBanned } from '../records/restrictions.js';
import { ignoreDamage, ok, type Refusal, type Result, refused } from '../result.js';
import { saveSetup, setupOf } from '../servers/setup.js';
import { callOff, endGames } from './closing.js';
import { tellLeftOut } from './left-out.js';
import { callNextRound } from './rounds.js';
import { matchIdOf, saveTournament } from './stored-tournament.js';

export const TOURNAMENTS_PER_PLACE = 3;

type Changed = Promise<Change<StoredTournament>>;

const isScheduledBy = (tournament: Tournament, userId: string): boolean =>
  tournament.phase === 'sign-up' && isScheduled(tournament) && isUser(tournament.host, userId);

export type Plan = Pick<Tournament, 'format' | 'startsAt' | 'weekly' | 'size' | 'prize'>;

export function openTournament(app: App, caller: Caller, plan: Plan, terms: Terms, canAttach: boolean): Changed {
  const { place, person, requestId } = caller;
  const { startsAt, format, size = 0 } = plan;
  return openGame(app, place, async (tx) => {
    const others = await tx.getMany((await tx.list(tournamentKey.under(place))).map((id) => tournamentKey(place, id)));
    const same = others.find((other) => other?.tournament.id === requestId);
    if (same) return ok(same);
    if (others.filter((other) => other && isUnderway(other.tournament)).length >= TOURNAMENTS_PER_PLACE)
      return refused('too-many-tournaments');
    if (await isBanned(tx, place, person.id, tx.now)) return refused('banned');
    if (size > MAX_ENTRANTS[format]) return refused('league-too-large');
    if (
      isScheduled({ startsAt, pace: terms.pace }) &&
      !caller.isManager &&
      others.some((other) => other && isScheduledBy(other.tournament, person.id))
    )
      return refused('already-scheduled');
    if (!app.openingRate.take(person.id)) return refused('too-fast');
    const tournament: Tournament = {
      ...plan,
      ...termsOf(terms),
      id: requestId,
      host: person,
      phase: 'sign-up',
      entrants: [],
      withdrawn: [],
      games: [],
      wave: 0,
      deadline: startsAt ?? tx.now + signUpMs(terms),
    };
    const setup = await setupOf(tx, place).catch(ignoreDamage);
    if (
      setup?.stoppedCup &&
      (setup.stoppedCupWhy ? tournament.weekly : startsAt && setup.stoppedCup === caller.channelId)
    )
      await saveSetup(tx, place, { ...setup, stoppedCup: undefined, stoppedCupWhy: undefined });
    return ok(
      saveTournament(tx, {
        ...newGame({ ...caller, hasBot: true, canPost: true }),
        canAttach,
        tournament,
        awaited: [],
      }),
    );
  });
}

export function changeTournament(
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

export async function whyNotOrganise(
  reader: Reader,
  caller: Caller,
  stored: StoredTournament,
  now: number,
): Promise<Refusal | undefined> {
  if (!mayOrganise(caller, stored)) return 'not-organiser';
  return !caller.isManager && (await isBanned(reader, caller.place, caller.person.id, now)) ? 'banned' : undefined;
}

const withEntrants = (stored: StoredTournament, entrants: Seat[]): StoredTournament => ({
  ...stored,
  tournament: { ...stored.tournament, entrants },
  checkedIn: stored.checkedIn?.filter((user) => seatOf(entrants, user) >= 0),
});

const withCheckIn = (stored: StoredTournament, userId: string): StoredTournament => ({
  ...stored,
  checkedIn: stored.checkedIn && [...stored.checkedIn, userId],
});

export const isWaiting = ({ waiting = [] }: StoredTournament, userId: string): boolean => seatOf(waiting, userId) >= 0;

/** No more can wait than there are places that may yet come free. */
function waitForPlace(tx: GameTransaction, stored: StoredTournament, person: Person): Result<StoredTournament> {
  const { checkedIn, tournament, waiting = [] } = stored;
  if (isWaiting(stored, person.id)) return ok(stored);
  if (!checkedIn || waiting.length >= tournament.entrants.length - checkedIn.length) return refused('tournament-full');
  return ok(saveTournament(tx, { ...stored, waiting: [...waiting, person] }));
}

/** A place that comes free goes to whoever has waited longest. */
function withoutEntrant(stored: StoredTournament, entrant: number): StoredTournament {
  const [next, ...waiting] = stored.waiting ?? [];
  const entrants = stored.tournament.entrants.toSpliced(entrant, 1);
  if (!next) return withEntrants(stored, entrants);
  return withCheckIn(withEntrants({ ...stored, waiting }, [...entrants, next]), next.id);
}

/** While check-in is open, joining is checking in, also for someone who has joined already. */
export function joinTournament(app: App, caller: Caller, id: string): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    const { phase, entrants } = stored.tournament;
    if (phase !== 'sign-up') return refused('already-started');
    const { id: userId } = caller.person;
    if (seatOf(entrants, userId) >= 0)
      return stored.checkedIn?.includes(userId) === false
        ? ok(saveTournament(tx, withCheckIn(stored, userId)))
        : refused('already-joined');
    if (await isBanned(tx, tx.place, userId, tx.now)) return refused('banned');
    if (stored.removed?.includes(userId)) return refused('you-were-removed');
    if (entrants.length >= sizeOf(stored.tournament)) return waitForPlace(tx, stored, caller.person);
    return ok(saveTournament(tx, withCheckIn(withEntrants(stored, [...entrants, caller.person]), userId)));
  });
}

export function whyNotStart(caller: Caller, stored: StoredTournament): Refusal | undefined {
  const { phase, entrants } = stored.tournament;
  if (!mayOrganise(caller, stored)) return 'not-organiser';
  if (phase !== 'sign-up') return 'already-started';
  return entrants.length < MIN_ENTRANTS ? 'tournament-too-small' : undefined;
}

/** The bracket's message is posted first, so that no tournament runs where nobody can see it. */
export function startTournament(app: App, caller: Caller, id: string, rememberBracket: DeliveryChange): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    const refusal = (await whyNotOrganise(tx, caller, stored, tx.now)) ?? whyNotStart(caller, stored);
    if (refusal) return refused(refusal);
    await tellLeftOut(tx, stored, 'no-place', userIds(stored.waiting ?? []));
    return ok(await begin(tx, withDelivery(stored, rememberBracket), stored.tournament.entrants));
  });
}

/** Seeds these entrants by rating, and calls the first round. */
export async function begin(tx: GameTransaction, stored: StoredTournament, seats: Seat[]): Promise<StoredTournament> {
  const rated = await Promise.all(seats.map(async (seat) => ({ seat, rating: await ratingOf(tx, tx.place, seat) })));
  const entrants = rated.sort((a, b) => b.rating - a.rating).map(({ seat }) => seat);
  return callNextRound(tx, {
    ...stored,
    checkedIn: undefined,
    waiting: undefined,
    removed: undefined,
    tournament: { ...stored.tournament, phase: 'running', entrants },
  });
}

/** Those who are in a scheduled sign-up or a slow tournament are not watching it, so they are pinged. */
export async function callOffAndTell(
  tx: GameTransaction,
  stored: StoredTournament,
  exceptUser: string,
): Promise<StoredTournament> {
  const { tournament, waiting = [] } = stored;
  const areAway = tournament.phase === 'sign-up' ? isScheduled(tournament) : tournament.pace === 'slow';
  const stillIn = userIds(tournament.entrants).filter((user) => !whyNotPlaying(tournament, user));
  const toTell = [...stillIn, ...userIds(waiting)].filter((user) => user !== exceptUser);
  if (areAway) await tellLeftOut(tx, stored, 'cancelled', toTell);
  return callOff(tx, stored);
}

export function cancelTournament(app: App, caller: Caller, id: string, isConfirmed = false): Changed {
  return changeTournament(app, caller, id, async (tx, stored) => {
    const refusal = await whyNotOrganise(tx, caller, stored, tx.now);
    if (refusal) return refused(refusal);
    if (!isConfirmed && (stored.tournament.entrants.length > 0 || stored.tournament.weekly))
      return refused('needs-confirming');
    return ok(await callOffAndTell(tx, stored, caller.person.id));
  });
}

/** Why someone has no match to come in a tournament, if that is so. */
export function whyNotPlaying(tournament: Tournament, userId: string): Refusal | undefined {
  const entrant = seatOf(tournament.entrants, userId);
  if (entrant < 0) return 'not-entered';
  if (tournament.phase === 'sign-up' || isStillIn(tournament, entrant)) return undefined;
  if (tournament.removals?.some((removal) => removal.entrant === entrant)) return 'you-were-removed';
  if (tournament.withdrawn.includes(entrant)) return 'you-left';
  return tournament.format === 'round-robin' ? 'no-games-left' : 'knocked-out';
}

export function canBeRemoved({ entrants, withdrawn }: Tournament, userId: string): boolean {
  const entrant = seatOf(entrants, userId);
  return entrant >= 0 && !withdrawn.includes(entrant);
}

const gamesOf = (tournament: Tournament, entrant: number): Game[] =>
  gamesInPlay(tournament).filter(({ sides }) => sides.includes(entrant));

/** Whoever leaves in mid-game forfeits it. Whoever is removed has it called off, so a host cannot cost them rating. */
export async function withdraw(
  tx: GameTransaction,
  stored: StoredTournament,
  userId: string,
  removedBy?: string,
): Promise<Result<StoredTournament>> {
  const { tournament } = stored;
  const { id, phase, entrants, withdrawn, removals = [] } = tournament;
  if (isWaiting(stored, userId))
    return ok(saveTournament(tx, { ...stored, waiting: stored.waiting?.filter((seat) => seat.id !== userId) }));
  const entrant = seatOf(entrants, userId);
  const person = entrants[entrant];
  // Someone with no match left has nothing to leave, and keeps whatever they have earned.
  const refusal = removedBy
    ? !canBeRemoved(tournament, userId) && 'they-are-not-entered'
    : whyNotPlaying(tournament, userId);
  if (refusal || person?.kind !== 'person') return refused(refusal || 'not-entered');
  if (phase === 'sign-up') return ok(saveTournament(tx, withoutEntrant(stored, entrant)));
  const removal = removedBy ? [{ entrant, by: seatOf(entrants, removedBy) }] : [];
  const without = { ...tournament, withdrawn: [...withdrawn, entrant], removals: [...removals, ...removal] };
  const saved = saveTournament(tx, { ...stored, tournament: without });
  const action: Action = removedBy ? { type: 'call-off' } : { type: 'forfeit', by: person };
  await endGames(tx, saved.tournament, gamesOf(saved.tournament, entrant), action);
  return ok((await tx.get(tournamentKey(tx.place, id))) ?? saved);
}

/** Once play has begun, leaving costs too much to happen by a press that was meant for the sign-up. */
export const leaveTournament = (app: App, caller: Caller, id: string, isConfirmed = false): Changed =>
  changeTournament(app, caller, id, async (tx, stored) =>
    stored.tournament.phase === 'sign-up' || isConfirmed
      ? withdraw(tx, stored, caller.person.id)
      : refused('already-started'),
  );

export const removalPost = definePost('removal', noValues, { lifeMs: ENDING_MS });

export const removeEntrant = (app: App, caller: Caller, id: string, userId: string): Changed =>
  changeTournament(app, caller, id, async (tx, stored) => {
    const refusal = await whyNotOrganise(tx, caller, stored, tx.now);
    if (refusal) return refused(refusal);
    if (!canBeRemoved(stored.tournament, userId) && !isWaiting(stored, userId)) return refused('they-are-not-entered');
    // The first is posted if the tournament goes on, and the second if this ends it.
    await addPost(tx, addressOf(stored), removalPost, {}, [userId]);
    await tellLeftOut(tx, stored, 'removed', [userId]);
    const removed = stored.tournament.phase === 'sign-up' ? [...(stored.removed ?? []), userId] : undefined;
    return withdraw(tx, { ...stored, removed }, userId, caller.person.id);
  });

/** The tournament, if it is under way and the caller has that role in it. */
export async function findTournament(
  app: App,
  caller: Caller,
  id: string,
  role?: 'organiser' | 'entrant',
): Promise<Result<StoredTournament>> {
  const stored = await app.store.get(tournamentKey(caller.place, id));
  if (!stored || !isUnderway(stored.tournament)) return refused('tournament-over');
  const refusal =
    role === 'organiser'
      ? await whyNotOrganise(app.store, caller, stored, app.clock.now())
      : role && whyNotPlaying(stored.tournament, caller.person.id);
  return refusal ? refused(refusal) : ok(stored);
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
