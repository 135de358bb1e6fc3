/** An entrant's way through a tournament: joining, waiting for a place, finding their match and leaving. */

import type { Action } from '../../game/match/advance.js';
import { type Person, type Seat, seatOf } from '../../game/match/seat.js';
import { type Game, gamesInPlay, sizeOf, type Tournament } from '../../game/tournament/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import { ENDING_MS, type GameTransaction, type StoredMatch, type StoredTournament } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import type { App, Caller } from '../app.js';
import { noValues } from '../jobs/job.js';
import { findOwnMatch } from '../matches/play.js';
import { isBanned } from '../records/restrictions.js';
import { ok, type Result, refused } from '../result.js';
import { endGames } from './closing.js';
import { tellLeftOut } from './left-out.js';
import { matchIdOf, saveTournament } from './stored-tournament.js';

import { type Changed, changeTournament, whyNotOrganise, whyNotPlaying } from './tournaments.js';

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

/** The match that the caller is due to play. */
export async function dueMatch(
  app: App,
  caller: Caller,
  { tournament }: StoredTournament,
): Promise<Result<StoredMatch>> {
  const [game] = gamesOf(tournament, seatOf(tournament.entrants, caller.person.id));
  return game ? findOwnMatch(app, caller, matchIdOf(tournament, game)) : refused('no-game-due');
}
