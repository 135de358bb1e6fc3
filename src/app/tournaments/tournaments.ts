/** Opening, starting and cancelling a tournament, and who may act on one. */

import { type Terms, termsOf } from '../../game/match/match.js';
import { isUser, type Seat, seatOf, userIds } from '../../game/match/seat.js';
import {
  isScheduled,
  isStillIn,
  isUnderway,
  MAX_ENTRANTS,
  MIN_ENTRANTS,
  signUpMs,
  type Tournament,
} from '../../game/tournament/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import {
  type Change,
  changeGames,
  type DeliveryChange,
  type GameTransaction,
  newGame,
  openGame,
  type StoredTournament,
  wasHandled,
  withDelivery,
  withHandled,
} from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { ratingOf } from '../records/players.js';
import { isBanned } from '../records/restrictions.js';
import { ignoreDamage, ok, type Refusal, type Result, refused } from '../result.js';
import { saveSetup, setupOf } from '../servers/setup.js';
import { callOff } from './closing.js';
import { tellLeftOut } from './left-out.js';
import { callNextRound } from './rounds.js';
import { saveTournament } from './stored-tournament.js';

export const TOURNAMENTS_PER_PLACE = 3;

export type Changed = Promise<Change<StoredTournament>>;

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
