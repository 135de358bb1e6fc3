import type { Action } from '../../game/advance.js';
import { range } from '../../game/lists.js';
import { FORMER, isUser, type Seat } from '../../game/seat.js';
import { isUnderway } from '../../game/tournament.js';
import {
  erasingKey,
  historyKey,
  preferencesKey,
  profileKey,
  resultKey,
  rivalryKey,
  seasonStatsKey,
  unscrubbedKey,
} from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { isMatch, liveKey, nameOf, type StoredMatch, save } from '../matches/active-games.js';
import { apply } from '../matches/play.js';
import { matchesAt } from '../records/history.js';
import { findPlayer, noteChange, type Player } from '../records/players.js';
import { withdraw } from '../tournaments/tournaments.js';
import { ownPlace } from './preferences.js';
import { KEYS_BY_USER, liveWith, placesOf } from './user-data.js';

/** A long history goes in several transactions, so that it holds up nobody else. */
const MATCHES_PER_STEP = 200;
const RETRY_MS = 5 * 60_000;

/** The request is saved first, and every later step is safe to repeat, so an interrupted erasure can be finished. */
export async function erase(app: App, userId: string): Promise<void> {
  const { store } = app;
  await store.transaction(ownPlace(userId), async (tx) => tx.set(erasingKey(userId), true));
  // A tournament can open a new game for them while we work, so look again until there is none.
  for (let lives = await liveWith(store, userId); lives.length > 0; lives = await liveWith(store, userId)) {
    for (const live of lives) await store.transaction(live.place, (tx) => leave(app, tx, nameOf(live), userId));
  }
  for (const place of await placesOf(store, userId)) {
    while (!(await store.transaction(place, (tx) => eraseSome(tx, place, userId))));
  }
  await store.transaction(ownPlace(userId), async (tx) => {
    tx.delete(preferencesKey(userId));
    tx.delete(erasingKey(userId));
    tx.set(unscrubbedKey, ((await tx.get(unscrubbedKey)) ?? 0) + 1);
  });
  await scrub(app);
}

async function finishErasures(app: App): Promise<void> {
  for (const userId of await app.store.list(erasingKey.under())) await erase(app, userId);
  if (await app.store.get(unscrubbedKey)) await scrub(app);
}

/** Finishes interrupted erasures, now and every so often. Returns a function that stops it. */
export async function keepFinishingErasures(app: App, onError: (error: unknown) => void): Promise<() => void> {
  let cancel = (): void => {};
  const finish = (): Promise<void> => {
    cancel = app.clock.after(RETRY_MS, finish);
    return finishErasures(app).catch(onError);
  };
  await finish();
  return () => cancel();
}

async function scrub({ store }: App): Promise<void> {
  const count = await store.get(unscrubbedKey);
  await store.scrub();
  await store.transaction('meta', async (tx) => {
    if ((await tx.get(unscrubbedKey)) === count) tx.delete(unscrubbedKey);
  });
}

function wayOut({ match }: StoredMatch, userId: string): Action | undefined {
  const by = [...match.seats, match.invited].find((seat) => isUser(seat, userId));
  if (by?.kind !== 'person') return undefined;
  if (match.phase !== 'waiting') return { type: 'forfeit', by };
  return { type: by === match.invited ? 'decline' : 'leave', by };
}

/** Forfeits or withdraws, and then takes the user's name off the record. */
async function leave(app: App, tx: Transaction, name: string, userId: string): Promise<void> {
  const before = await tx.get(liveKey(name));
  if (!before) return;
  if (isMatch(before)) {
    const action = wayOut(before, userId);
    if (action) await apply(app, tx, before, action);
  } else if (isUnderway(before.tournament)) await withdraw(app, tx, before, userId, 'leave');

  const live = (await tx.get(liveKey(name))) ?? before;
  const unnamed = (seat: Seat): Seat => (isUser(seat, userId) ? FORMER : seat);
  if (isMatch(live)) {
    const { match, opener } = live;
    const { [userId]: _picker, ...pickers } = live.pickers;
    const renamed = { ...match, seats: match.seats.map(unnamed), invited: match.invited && unnamed(match.invited) };
    save(app, tx, { ...live, match: renamed, pickers, opener: opener === userId ? undefined : opener });
  } else {
    const { tournament } = live;
    save(app, tx, {
      ...live,
      tournament: { ...tournament, host: unnamed(tournament.host), entrants: tournament.entrants.map(unnamed) },
    });
  }
}

/** Returns true once nothing of the user is left in the place. */
async function eraseSome(tx: Transaction, place: string, userId: string): Promise<boolean> {
  const player = await findPlayer(tx, place, userId);
  if (player && player.career.matches > 0) {
    await eraseLatestMatches(tx, place, player);
    return false;
  }
  for (const family of KEYS_BY_USER) tx.delete(family(userId, place));
  if (!player) return true;
  const { number } = player;
  for (const rival of await tx.list(rivalryKey.under(place, number)))
    tx.delete(rivalryKey(place, number, Number(rival)));
  tx.delete(profileKey(place, number));
  tx.delete(seasonStatsKey(place, number));
  await noteChange(tx, place, [number]);
  return true;
}

/** A match stays for as long as someone else who played it does. */
async function eraseLatestMatches(tx: Transaction, place: string, { number, person, career }: Player): Promise<void> {
  const matches = Math.max(0, career.matches - MATCHES_PER_STEP);
  const indices = range(matches, career.matches);
  for (const { match } of await matchesAt(tx, place, number, indices)) {
    if (!match.seats.some((seat) => seat.kind === 'person' && seat.id !== person.id))
      tx.delete(resultKey(place, match.id));
  }
  for (const index of indices) tx.delete(historyKey(place, number, index));
  tx.set(profileKey(place, number), { person, career: { ...career, matches } });
}
