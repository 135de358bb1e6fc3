/** A tournament that checks its players in and starts by itself. */
import { CHECK_IN_MS, MIN_ENTRANTS } from '../../game/tournament.js';
import { tournamentKey } from '../../store/keys.js';
import type { App } from '../app.js';
import {
  type Change,
  changeGames,
  type GameTransaction,
  type StoredTournament,
  saveGame,
} from '../matches/active-games.js';
import { ignoreDamage, ok } from '../result.js';
import { saveSetup, setupOf } from '../servers/setup.js';
import { closeTournament } from './rounds.js';
import { begin, callOff } from './tournaments.js';

/** A job runs a moment late, and that alone moves no start. */
const SLACK_MS = 60_000;

/** If it opens late, as after downtime, the start moves with it. */
export function openCheckIn(tx: GameTransaction, stored: StoredTournament): void {
  const { tournament } = stored;
  const isDue = tournament.entrants.length > 0;
  const deadline = isDue ? Math.max(tournament.deadline, tx.now) : tournament.deadline;
  saveGame(tx, {
    ...stored,
    countedFrom: tx.now,
    checkIn: { users: [], messageIds: [], isDue },
    tournament: { ...tournament, deadline },
  });
}

/** After a late ping, as after downtime, the players still have their ten minutes. */
export function withCheckInPosted(stored: StoredTournament, messageIds: string[], now: number): StoredTournament {
  const { tournament, checkIn } = stored;
  if (!checkIn?.isDue) return stored;
  const deadline = now + CHECK_IN_MS > tournament.deadline + SLACK_MS ? now + CHECK_IN_MS : tournament.deadline;
  return {
    ...stored,
    countedFrom: now,
    checkIn: { ...checkIn, messageIds, isDue: false },
    tournament: { ...tournament, deadline },
  };
}

export async function startOnTime(tx: GameTransaction, stored: StoredTournament): Promise<void> {
  const { tournament, checkIn } = stored;
  const present = tournament.entrants.filter(
    (seat) => seat.kind === 'person' && (!checkIn || checkIn.users.includes(seat.id)),
  );
  if (present.length >= MIN_ENTRANTS) await begin(tx, stored, present);
  else closeTournament(tx, stored, { phase: 'expired' });
}

/** It stops, with any that would have followed it, and the server's settings say why. */
export async function stopUnheard(tx: GameTransaction, stored: StoredTournament): Promise<void> {
  await callOff(tx, stored);
  const setup = stored.tournament.startsAt && (await setupOf(tx, tx.place).catch(ignoreDamage));
  if (setup) await saveSetup(tx, tx.place, { ...setup, stoppedCup: stored.channelId });
}

export const stopShutOut = (app: App, { place, tournament }: StoredTournament): Promise<Change<void>> =>
  changeGames(app, place, async (tx) => {
    const stored = await tx.get(tournamentKey(place, tournament.id));
    return ok(stored?.tournament.phase === 'sign-up' ? await stopUnheard(tx, stored) : undefined);
  });
