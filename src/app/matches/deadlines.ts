import { turnLength } from '../../game/match.js';
import { seatOf } from '../../game/seat.js';
import { hasCheckIn, SIGN_UP_MS } from '../../game/tournament.js';
import { DAMAGED, tryGet } from '../../store/store.js';
import type { App } from '../app.js';
import { ok } from '../result.js';
import { moveCallDeadline } from '../tournaments/calls.js';
import { closeTournament, recordDamagedGame } from '../tournaments/rounds.js';
import { openCheckIn, startOnTime, stopUnheard } from '../tournaments/schedule.js';
import {
  type ActiveGame,
  changeGames,
  type GameRef,
  type GameTransaction,
  gameKey,
  isMatch,
  type StoredMatch,
  type StoredTournament,
  saveGame,
} from './active-games.js';
import { applyAction } from './play.js';
import { reminderTime, withReminder } from './slow-turns.js';
import { dueUsers, isClockStopped, untoldUsers, withDeadPickers } from './turns.js';
import type { Outage } from './uptime.js';

const LEAST_GIVEN_BACK_MS = 30_000;

/** A deadline, with the time given back that outages have taken since `from`. */
export function withTimeGivenBack(from: number, deadline: number, outages: readonly Outage[]): number {
  let [counted, moved] = [from, deadline];
  for (const [start, end] of outages.toSorted((a, b) => a[0] - b[0])) {
    if (end <= counted || start > moved) continue;
    const lost = end - Math.max(start, counted);
    moved = Math.max(moved + Math.max(lost, LEAST_GIVEN_BACK_MS), end + LEAST_GIVEN_BACK_MS);
    counted = end;
  }
  return moved;
}

async function passMatchDeadline(tx: GameTransaction, stored: StoredMatch, outages: Outage[]): Promise<void> {
  const { match, place } = stored;
  if (match.phase === 'over') return;
  // We have tried for long enough to tell them, and nobody may lose for our silence.
  if (isClockStopped(stored)) return void (await applyAction(tx, stored, { type: 'call-off' }));

  const waitedFor = match.phase === 'waiting' ? stored.users : dueUsers(stored);
  const faults = waitedFor.flatMap((user) => tx.app.turnedAway.get(`${place}/${user}`) ?? []);
  const from = stored.countedFrom ?? match.deadline - turnLength(match);
  const deadline = withTimeGivenBack(from, match.deadline, [...outages, ...faults.map((at): Outage => [at, at])]);
  if (deadline === match.deadline && reminderTime(stored) !== undefined)
    return void saveGame(tx, withReminder(stored, tx.now));
  const untold = untoldUsers(stored).map((user) => seatOf(match.seats, user));
  if (deadline === match.deadline) return void (await applyAction(tx, stored, { type: 'timeout', untold }));

  const later = { ...stored, countedFrom: tx.now, match: { ...match, deadline } };
  // A picker that we can no longer edit would go on showing the old deadline.
  saveGame(tx, match.pace ? later : withDeadPickers(later, Object.keys(stored.pickers), tx.now));
  if (stored.bracket && match.rounds.length === 0) await moveCallDeadline(tx, stored.bracket.tournament);
}

async function passTournamentDeadline(tx: GameTransaction, stored: StoredTournament, outages: Outage[]): Promise<void> {
  const { tournament } = stored;
  if (tournament.phase === 'running' || stored.checkIn?.isDue) return stopUnheard(tx, stored);
  if (hasCheckIn(tournament) && !stored.checkIn) return openCheckIn(tx, stored);
  const deadline = withTimeGivenBack(
    stored.countedFrom ?? tournament.deadline - SIGN_UP_MS,
    tournament.deadline,
    outages,
  );
  if (deadline !== tournament.deadline)
    saveGame(tx, { ...stored, countedFrom: tx.now, tournament: { ...tournament, deadline } });
  else if (tournament.startsAt) await startOnTime(tx, stored);
  else closeTournament(tx, stored, { phase: 'expired' });
}

/** Acts on a game's deadline, if it came before `time`. Returns the games that changed. */
export async function passDeadline(app: App, ref: GameRef, time: number, outages: Outage[]): Promise<ActiveGame[]> {
  const result = await changeGames(app, ref.place, async (tx) => {
    const game = await tryGet(tx, gameKey(ref));
    if (game === DAMAGED) await recordDamagedGame(tx, ref);
    else if (game?.nextJob && game.clearAt === undefined && game.nextJob.dueAt <= time)
      await (isMatch(game) ? passMatchDeadline(tx, game, outages) : passTournamentDeadline(tx, game, outages));
    return ok(undefined);
  });
  return result.ok ? result.changed : [];
}
