import { z } from 'zod';
import { at, chunks } from '../../game/lists.js';
import {
  givenRolesKey,
  historyKey,
  keysOwnedBy,
  placeKey,
  playerNumberKey,
  profileKey,
  resultKey,
  rivalryKey,
  seasonKey,
  titledKey,
} from '../../store/keys.js';
import type { Settlement } from '../../store/records.js';
import { asDamaged, DAMAGED, type Reader, type Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { defineJob } from '../jobs/job.js';
import { eraseFromTournaments } from '../records/past-tournaments.js';
import { noteChange } from '../records/place.js';
import { eraseFromStandings } from '../records/standings.js';
import { ignoreDamage } from '../result.js';
import { scheduleRetry } from '../servers/live-boards.js';
import { keepRestrictions } from './keep-restrictions.js';
import { askForScrub } from './scrub.js';

/** A long history goes in several transactions, so that it holds up nobody else. */
const MATCHES_PER_STEP = 200;
/** The job that takes their roles back holds an erased person's id, so after about an hour it gives up. */
const MOST_FAILURES = 22;

const takeRoles = defineJob(
  'take-roles',
  z.object({ user: z.string(), roles: z.array(z.string()) }),
  async ({ app, discord, place, failures }, { user, roles }) => {
    if (failures < MOST_FAILURES) await discord.takeRoles(place, user, roles);
    await askForScrub(app);
  },
);

/** If the record of their number is damaged, only the profiles can say which one is theirs. */
async function numberOf(reader: Reader, place: string, userId: string): Promise<number | undefined> {
  const number = await reader.get(playerNumberKey(userId, place)).catch(asDamaged);
  if (number !== DAMAGED) return number;
  for (const numbers of chunks((await reader.list(profileKey.under(place))).map(Number), MATCHES_PER_STEP)) {
    const profiles = await reader.getMany(numbers.map((other) => profileKey(place, other)));
    const found = numbers.find((_, index) => profiles[index]?.person.id === userId);
    if (found !== undefined) return found;
  }
  return undefined;
}

export const withoutRating = (settlement: Settlement, seat: number): Settlement => ({
  ...settlement,
  ratings: settlement.ratings?.map((rating, other) => (other === seat ? null : rating)),
});

/** Takes the player out of these matches. A match stays for as long as someone else who played it does. */
async function eraseMatches(tx: Transaction, place: string, player: number, indices: string[]): Promise<void> {
  const entries = indices.map((index) => historyKey(place, player, Number(index)));
  const keys = (await tx.getMany(entries)).flatMap((id) => (id === undefined ? [] : resultKey(place, id)));
  const results = await tx.getMany(keys);
  await Promise.all(
    keys.map(async (key, index) => {
      const result = results[index];
      if (!result) return;
      const seats = result.seats.map((seat) => (seat === player ? null : seat));
      const others = seats.flatMap((seat) => (typeof seat === 'number' ? profileKey(place, seat) : []));
      const isShared = (await Promise.all(others.map((other) => tx.get(other).catch(asDamaged)))).some(Boolean);
      const settlement = withoutRating(result.settlement, result.seats.indexOf(player));
      // Where we do not know who typed the title, it may have been them.
      const title = result.hasTitleKey ? result.title : undefined;
      // Outside a server, a match is in the language of whoever opened it.
      const language = place.startsWith('g') ? result.language : undefined;
      if (isShared) tx.set(key, { ...result, seats, settlement, title, language });
      else tx.delete(key);
    }),
  );
  for (const entry of entries) tx.delete(entry);
}

async function eraseTitles(tx: Transaction, place: string, userId: string, matchIds: string[]): Promise<void> {
  const results = await tx.getMany(matchIds.map((id) => resultKey(place, id)));
  for (const [index, id] of matchIds.entries()) {
    const result = results[index];
    // A damaged result cannot be edited, so it goes with the title.
    if (result) tx.set(resultKey(place, id), { ...result, title: undefined });
    else tx.delete(resultKey(place, id));
    tx.delete(titledKey(userId, place, id));
  }
}

/** A rival keeps their count of wins and losses, and not the moves. */
async function eraseThrows(tx: Transaction, place: string, player: number): Promise<void> {
  const keys = (await tx.list(rivalryKey.under(place, player))).map((rival) =>
    rivalryKey(place, Number(rival), player),
  );
  for (const [index, rivalry] of (await tx.getMany(keys)).entries()) {
    if (rivalry) tx.set(at(keys, index), { ...rivalry, throws: undefined });
    else tx.delete(at(keys, index));
  }
}

/** The others keep the ranks that they had. */
async function eraseFromTopTens(tx: Transaction, place: string, player: number): Promise<void> {
  const keys = (await tx.list(seasonKey.under(place))).map((season) => seasonKey(place, Number(season)));
  for (const [index, past] of (await tx.getMany(keys)).entries()) {
    const boards = Object.entries(past?.boards ?? {});
    if (!past || !boards.some(([, rows]) => rows.some((row) => row.player === player))) continue;
    const without = boards.map(([board, rows]) => [board, rows.filter((row) => row.player !== player)]);
    tx.set(at(keys, index), { ...past, boards: Object.fromEntries(without) });
  }
}

/** Erases a user's history, stats and drafts in one place. It needs none of their records to be sound. */
export async function eraseRecords(app: App, place: string, userId: string): Promise<void> {
  const { store, jobs, clock } = app;
  for (const ids of chunks(await store.list(titledKey.under(userId, place)), MATCHES_PER_STEP))
    await store.transaction(place, (tx) => eraseTitles(tx, place, userId, ids));
  const known = await numberOf(store, place, userId);
  if (known !== undefined) {
    for (const indices of chunks(await store.list(historyKey.under(place, known)), MATCHES_PER_STEP))
      await store.transaction(place, (tx) => eraseMatches(tx, place, known, indices));
  }
  await store.transaction(place, async (tx) => {
    const player = known ?? (await numberOf(tx, place, userId));
    await keepRestrictions(tx, app, place, userId, player).catch(ignoreDamage);
    const { given = [] } = (await tx.get(givenRolesKey(userId, place)).catch(ignoreDamage)) ?? {};
    if (given.length > 0) jobs.schedule(tx, takeRoles.at(place, clock.now(), { user: userId, roles: given }));
    for (const key of keysOwnedBy('user-in-place')) tx.delete(key(userId, place));
    if (player === undefined) return;
    // The user may have finished a match meanwhile.
    await eraseMatches(tx, place, player, await tx.list(historyKey.under(place, player)));
    await eraseThrows(tx, place, player);
    await eraseFromTopTens(tx, place, player);
    await eraseFromStandings(tx, place, player);
    await eraseFromTournaments(tx, place, player);
    for (const key of keysOwnedBy('player')) {
      tx.delete(key(place, player));
      for (const rest of await tx.list(key.under(place, player))) tx.delete(key(place, player, rest));
    }
    const record = await tx.get(placeKey(place)).catch(asDamaged);
    if (record === DAMAGED) return;
    await noteChange(tx, place, [player]);
    // A board that is stuck would go on showing their name.
    if (record?.hasLiveBoards) scheduleRetry(tx, app, place, clock.now());
  });
}
