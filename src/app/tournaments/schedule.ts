/** A sign-up's clock: it expires, or it checks its players in and starts by itself. */

import { chunks } from '../../game/lists.js';
import { type Outage, withTimeGivenBack } from '../../game/match/outages.js';
import { userIds } from '../../game/match/seat.js';
import { DAY_MS, utcDay } from '../../game/time/calendar.js';
import {
  CHECK_IN_MS,
  hasCheckIn,
  isScheduled,
  isUnderway,
  MIN_ENTRANTS,
  signUpMs,
} from '../../game/tournament/tournament.js';
import { getIfSound, type Reader } from '../../store/store.js';
import {
  editGame,
  type GameTransaction,
  gameKey,
  isMatch,
  refOf,
  type StoredTournament,
  saveGame,
} from '../active-games/games.js';
import { addPost, addressOf, MENTIONS_PER_POST, waitingPosts } from '../active-games/outbox.js';
import { definePost, type Outcome, type PostKind } from '../active-games/posts.js';
import type { Ref } from '../discord.js';
import { Again, aboutGame, defineJob, type JobKind, noValues } from '../jobs/job.js';
import { RECHECK_DEADLINE_MS } from '../matches/deadlines.js';
import { ignoreDamage } from '../result.js';
import { endPause } from './clock.js';
import { bracketPost, closeTournament } from './rounds.js';
import { begin, callOff } from './tournaments.js';

/** A job runs a moment late, and that alone moves no start. */
const SLACK_MS = 60_000;

export async function readTournament(reader: Reader, ref: Ref): Promise<StoredTournament | undefined> {
  const game = await getIfSound(reader, gameKey(ref));
  return game && !isMatch(game) ? game : undefined;
}

const isCheckInAhead = ({ tournament, checkedIn }: StoredTournament): boolean => hasCheckIn(tournament) && !checkedIn;
const nextDue = (stored: StoredTournament): number =>
  stored.tournament.deadline - (isCheckInAhead(stored) ? CHECK_IN_MS : 0);

export function saveTournament(tx: GameTransaction, stored: StoredTournament): StoredTournament {
  const { phase, deadline, pausedUntil } = stored.tournament;
  if (pausedUntil) return saveGame(tx, stored, { [endPause.name]: pausedUntil });
  const midnight = (utcDay(tx.now) + 1) * DAY_MS;
  const jobs = {
    [signUpDeadline.name]: nextDue(stored),
    ...(midnight < deadline && isScheduled(stored.tournament) && { [checkCard.name]: midnight }),
  };
  return saveGame(tx, stored, phase === 'sign-up' ? jobs : {});
}

/** We do not hear of a deletion, so a sign-up that is open for days has its card looked for each midnight. */
const checkCard: JobKind<{ game: string }> = defineJob(
  'check-card',
  aboutGame,
  async ({ app, discord, place }, { game }) => {
    const ref = { place, id: game };
    await editGame<StoredTournament>(app, ref, saveTournament).then(() => discord.checkCard(ref), ignoreDamage);
  },
);

/** Stops a tournament that cannot reach its players, with any that would have followed it. The settings say why. */
export async function stopUnreached(tx: GameTransaction, ref: Ref): Promise<boolean> {
  const stored = await readTournament(tx, ref);
  if (!stored || !isUnderway(stored.tournament)) return false;
  await callOff(tx, stored, true);
  return true;
}

async function stopIfLost(tx: GameTransaction, { answer }: Outcome, ref: Ref): Promise<void> {
  const isLost = answer === 'gone' || answer === 'expired';
  if (isLost && (await readTournament(tx, ref))?.tournament.phase === 'sign-up') await stopUnreached(tx, ref);
}

/** Next week's sign-up has no command to answer, and a card that was deleted would leave nothing to press for days. */
export const signUpPost = definePost('sign-up', noValues, { lifeMs: DAY_MS, onOutcome: stopIfLost });

/** After a late check-in, as after downtime, the players still have their ten minutes. */
export function onceCheckInPosted(stored: StoredTournament, now: number): StoredTournament {
  const { tournament } = stored;
  const deadline = now + CHECK_IN_MS > tournament.deadline + SLACK_MS ? now + CHECK_IN_MS : tournament.deadline;
  return { ...stored, countedFrom: now, tournament: { ...tournament, deadline } };
}

export const checkInPost: PostKind<Record<string, never>> = definePost('check-in', noValues, {
  lifeMs: DAY_MS,
  async onOutcome(tx, outcome, ref) {
    const stored = await readTournament(tx, ref);
    if (outcome.answer !== 'posted' || stored?.tournament.phase !== 'sign-up') return stopIfLost(tx, outcome, ref);
    const asDrawn = onceCheckInPosted(stored, outcome.drawnAt);
    return saveTournament(tx, onceCheckInPosted(asDrawn, tx.now));
  },
});

async function openCheckIn(tx: GameTransaction, stored: StoredTournament): Promise<void> {
  const users = userIds(stored.tournament.entrants);
  saveTournament(tx, {
    ...(users.length > 0 ? onceCheckInPosted(stored, tx.now) : stored),
    countedFrom: tx.now,
    checkedIn: [],
  });
  for (const lot of chunks(users, MENTIONS_PER_POST)) await addPost(tx, addressOf(stored), checkInPost, {}, lot);
}

async function passDeadline(tx: GameTransaction, stored: StoredTournament, outages: Outage[]): Promise<unknown> {
  const { tournament, checkedIn, countedFrom = tournament.deadline - signUpMs(tournament) } = stored;
  if (isCheckInAhead(stored)) return openCheckIn(tx, stored);
  const isUnasked = (await waitingPosts(tx, refOf(stored))).some(({ name }) => name === checkInPost.name);
  const deadline = isUnasked ? tx.now + CHECK_IN_MS : withTimeGivenBack(countedFrom, tournament.deadline, outages);
  if (deadline !== tournament.deadline)
    return saveTournament(tx, { ...stored, countedFrom: tx.now, tournament: { ...tournament, deadline } });

  const present = tournament.entrants.filter(
    (seat) => seat.kind === 'person' && (checkedIn?.includes(seat.id) ?? true),
  );
  if (!tournament.startsAt || present.length < MIN_ENTRANTS) return closeTournament(tx, stored, { phase: 'expired' });
  await addPost(tx, addressOf(stored), bracketPost, {});
  return begin(tx, stored, present);
}

const signUpDeadline: JobKind<{ game: string }> = defineJob(
  'tournament-deadline',
  aboutGame,
  async ({ app, discord, place, dueAt }, { game }) => {
    const outages = await discord.outagesUpTo(place, dueAt);
    if (!outages) return new Again(app.clock.now() + RECHECK_DEADLINE_MS);
    const passing = editGame<StoredTournament>(app, { place, id: game }, (tx, stored) =>
      stored.tournament.phase === 'sign-up' && nextDue(stored) <= dueAt ? passDeadline(tx, stored, outages) : undefined,
    );
    return discord.update((await passing.catch(ignoreDamage)) ?? []);
  },
);
