/** A sign-up's clock: it expires, or it checks its players in and starts by itself. */

import { chunks } from '../../game/lists.js';
import { type Outage, withTimeGivenBack } from '../../game/match/outages.js';
import { type Seat, userIds } from '../../game/match/seat.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { CHECK_IN_MS, MIN_ENTRANTS, signUpMs, sizeOf } from '../../game/tournament/tournament.js';
import { type GameTransaction, refOf, type StoredTournament } from '../active-games/games.js';
import { isCheckInAhead } from '../active-games/next-wake.js';
import { addPost, addressOf, MENTIONS_PER_POST, waitingPosts } from '../active-games/outbox.js';
import { definePost, type PostKind } from '../active-games/posts.js';
import { noValues } from '../jobs/job.js';
import { closeTournament, stopIfLost } from './closing.js';
import { tellLeftOut } from './left-out.js';
import { bracketPost } from './rounds.js';
import { readTournament, saveTournament } from './stored-tournament.js';
import { begin } from './tournaments.js';

/** A job runs a moment late, and that alone moves no start. */
const SLACK_MS = 60_000;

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

export async function passSignUpDeadline(
  tx: GameTransaction,
  stored: StoredTournament,
  outages: Outage[],
): Promise<unknown> {
  const { tournament, checkedIn, countedFrom = tournament.deadline - signUpMs(tournament) } = stored;
  if (isCheckInAhead(stored)) return openCheckIn(tx, stored);
  const isUnasked = (await waitingPosts(tx, refOf(stored))).some(({ name }) => name === checkInPost.name);
  const deadline = isUnasked ? tx.now + CHECK_IN_MS : withTimeGivenBack(countedFrom, tournament.deadline, outages);
  if (deadline !== tournament.deadline)
    return saveTournament(tx, { ...stored, countedFrom: tx.now, tournament: { ...tournament, deadline } });

  const hasCome = (seat: Seat): boolean => seat.kind === 'person' && (checkedIn?.includes(seat.id) ?? true);
  const { waiting = [] } = stored;
  const present = [...tournament.entrants.filter(hasCome), ...waiting].slice(0, sizeOf(tournament));
  if (!tournament.startsAt || present.length < MIN_ENTRANTS) {
    if (tournament.startsAt) await tellLeftOut(tx, stored, 'too-few', userIds([...tournament.entrants, ...waiting]));
    return closeTournament(tx, stored, { phase: 'expired' });
  }
  await tellLeftOut(tx, stored, 'no-check-in', userIds(tournament.entrants.filter((seat) => !hasCome(seat))));
  await tellLeftOut(tx, stored, 'no-place', userIds(waiting.filter((seat) => !present.includes(seat))));
  await addPost(tx, addressOf(stored), bracketPost, {});
  return begin(tx, stored, present);
}
