/** What an organiser can do to a running tournament's clocks. */

import type { TurnEvent } from '../../game/match/turn.js';
import { ok, refused } from '../../game/result.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { gamesInPlay, type Tournament } from '../../game/tournament/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import type { StoredTournament } from '../../store/records.js';
import type { Change, GameTransaction } from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import { isSamePing } from '../matches/pings.js';
import { saveTurn } from '../matches/turns.js';
import { callNextRound } from './rounds.js';
import { matchesOf, saveTournament } from './stored-tournament.js';
import { changeTournament, whyNotOrganise } from './tournaments.js';

/** A pause ends by itself, so that a host who leaves strands nobody. */
export const pauseMs = ({ pace }: Tournament): number => (pace ? 3 * DAY_MS : 30 * 60_000);
export const extraMs = ({ pace }: Tournament): number => (pace ? DAY_MS : 5 * 60_000);

export const CLOCK_CHANGES = ['pause', 'resume', 'add-time'] as const;

async function tellMatches(
  tx: GameTransaction,
  { tournament }: StoredTournament,
  event: TurnEvent,
): Promise<StoredTournament> {
  for (const match of await matchesOf(tx, tournament, gamesInPlay(tournament))) {
    // A match ends its own pause when the time comes, and must not begin a second new turn.
    const hasResumed = event.type === 'pause' && event.until <= tx.now && !match.turn.pausedUntil;
    if (!hasResumed) await saveTurn(tx, match, event);
  }
  return (await tx.get(tournamentKey(tx.place, tournament.id))) as StoredTournament;
}

/** A reminder gives a deadline, so it is deleted when that moves. */
function withoutReminders(stored: StoredTournament): StoredTournament {
  const reminders = stored.awaited.filter(({ isReminder }) => isReminder);
  return { ...stored, awaited: stored.awaited.filter((ping) => !reminders.some((other) => isSamePing(other, ping))) };
}

const savePause = (tx: GameTransaction, stored: StoredTournament, pausedUntil?: number): StoredTournament =>
  saveTournament(tx, { ...stored, tournament: { ...stored.tournament, pausedUntil } });

export async function resume(tx: GameTransaction, stored: StoredTournament): Promise<StoredTournament> {
  const saved = savePause(tx, stored);
  return gamesInPlay(saved.tournament).length > 0
    ? tellMatches(tx, saved, { type: 'pause', until: tx.now })
    : callNextRound(tx, saved);
}

export const changeClock = (
  app: App,
  caller: Caller,
  id: string,
  change: (typeof CLOCK_CHANGES)[number],
): Promise<Change<StoredTournament>> =>
  changeTournament(app, caller, id, async (tx, stored) => {
    const { tournament } = stored;
    const refusal =
      (await whyNotOrganise(tx, caller, stored, tx.now)) ?? (tournament.phase !== 'running' && 'not-started');
    if (refusal) return refused(refusal);
    if (tournament.pausedUntil)
      return change === 'add-time' ? refused('is-paused') : ok(change === 'resume' ? await resume(tx, stored) : stored);
    if (change === 'resume') return ok(stored);
    if (change === 'add-time')
      return ok(
        await tellMatches(tx, saveTournament(tx, withoutReminders(stored)), {
          type: 'more-time',
          ms: extraMs(tournament),
        }),
      );
    const until = tx.now + pauseMs(tournament);
    return ok(await tellMatches(tx, savePause(tx, stored, until), { type: 'pause', until }));
  });
