/** The ways in which a tournament ends, and the next week's that may follow it. */

import type { Action } from '../../game/match/advance.js';
import { termsOf } from '../../game/match/match.js';
import { DAY_MS } from '../../game/time/calendar.js';
import {
  CHECK_IN_MS,
  type Game,
  gamesInPlay,
  isUnderway,
  type Tournament,
  whySeriesEnds,
  willRepeat,
} from '../../game/tournament/tournament.js';
import {
  type GameTransaction,
  LINGER_MS,
  newGame,
  type StoredTournament,
  sameChannelAs,
} from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost, type Outcome } from '../active-games/posts.js';
import type { Ref } from '../discord.js';
import { noValues } from '../jobs/job.js';
import { applyAction } from '../matches/play.js';
import { recordTournament } from '../records/past-tournaments.js';
import { ignoreDamage } from '../result.js';
import { saveSetup, setupOf } from '../servers/setup.js';
import { settingsOf } from '../settings/settings.js';
import { matchesOf, readTournament, saveTournament } from './stored-tournament.js';

/** The next tournament is at the same local time of the week as the last. */
async function openNextWeek(tx: GameTransaction, stored: StoredTournament, misses: number): Promise<void> {
  const { tournament, canAttach } = stored;
  const { id, format, prize, size, host, weekly, startsAt: last = tx.now } = tournament;
  const { nextWeekly } = await import('../../game/time/wall-time.js');
  const timeZone = weekly?.timeZone ?? (await settingsOf(tx, tx.place)).timeZone ?? 'UTC';
  const startsAt = nextWeekly(last, tx.now + CHECK_IN_MS, timeZone);
  const next: Tournament = {
    ...termsOf(tournament),
    id: `${BigInt(id) + 1n}`,
    format,
    prize,
    size,
    host,
    startsAt,
    weekly: { ...weekly, misses },
    phase: 'sign-up',
    entrants: [],
    withdrawn: [],
    games: [],
    wave: 0,
    deadline: startsAt,
  };
  const opened = saveTournament(tx, { ...newGame(sameChannelAs(stored)), canAttach, tournament: next, awaited: [] });
  await addPost(tx, addressOf(opened), signUpPost, {});
}

/** A scheduled tournament that stops is easy to miss, so `/rps-admin settings` says so too. */
async function noteIfStopped(tx: GameTransaction, { tournament, channelId }: StoredTournament): Promise<void> {
  const why = tournament.isUnreached && tournament.startsAt ? 'unreached' : whySeriesEnds(tournament);
  const setup = why && (await setupOf(tx, tx.place).catch(ignoreDamage));
  if (setup)
    await saveSetup(tx, tx.place, {
      ...setup,
      stoppedCup: channelId,
      stoppedCupWhy: why === 'unreached' ? undefined : why,
    });
}

export async function closeTournament(
  tx: GameTransaction,
  stored: StoredTournament,
  ending: Pick<Tournament, 'phase' | 'champion' | 'isUnreached'>,
): Promise<StoredTournament> {
  const closed = saveTournament(tx, {
    ...stored,
    tournament: { ...stored.tournament, ...ending, pausedUntil: undefined },
    clearAt: tx.now + LINGER_MS,
  });
  if (closed.tournament.wave > 0) await recordTournament(tx, tx.place, closed.tournament, tx.now);
  await noteIfStopped(tx, closed);
  if (willRepeat(closed.tournament))
    await openNextWeek(tx, stored, ending.phase === 'expired' ? (stored.tournament.weekly?.misses ?? 0) + 1 : 0);
  return closed;
}

export async function endGames(
  tx: GameTransaction,
  tournament: Tournament,
  games: Game[],
  action: Action,
): Promise<void> {
  for (const stored of await matchesOf(tx, tournament, games)) await applyAction(tx, stored, action);
}

export async function callOff(
  tx: GameTransaction,
  stored: StoredTournament,
  isUnreached?: true,
): Promise<StoredTournament> {
  const closed = await closeTournament(tx, stored, { phase: 'cancelled', isUnreached });
  await endGames(tx, closed.tournament, gamesInPlay(closed.tournament), { type: 'call-off' });
  return closed;
}

/** Stops a tournament that cannot reach its players, with any that would have followed it. The settings say why. */
export async function stopUnreached(tx: GameTransaction, ref: Ref): Promise<boolean> {
  const stored = await readTournament(tx, ref);
  if (!stored || !isUnderway(stored.tournament)) return false;
  await callOff(tx, stored, true);
  return true;
}

export async function stopIfLost(tx: GameTransaction, { answer }: Outcome, ref: Ref): Promise<void> {
  const isLost = answer === 'gone' || answer === 'expired';
  if (isLost && (await readTournament(tx, ref))?.tournament.phase === 'sign-up') await stopUnreached(tx, ref);
}

/** Next week's sign-up has no command to answer, and a card that was deleted would leave nothing to press for days. */
export const signUpPost = definePost('sign-up', noValues, { lifeMs: DAY_MS, onOutcome: stopIfLost });
