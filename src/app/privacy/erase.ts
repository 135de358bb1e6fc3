import { ownPlace } from '../../store/keys.js';
import { tryGet } from '../../store/store.js';
import type { App } from '../app.js';
import type { Job } from '../jobs/scheduler.js';
import type { ActiveGame } from '../matches/active-games.js';
import { ignoreDamage } from '../result.js';
import { secretFor } from '../secrets.js';
import { eraseRecords } from './erase-records.js';
import { keepPuzzleAttempt } from './keep-holds.js';
import { leaveGame } from './leave-game.js';
import { askForScrub, scrubIfDue } from './scrub.js';
import { gamesOf, OWN_KEYS, placesOf } from './user-data.js';

/** The job only finishes an erasure that was interrupted, so it gives the request this long to do the work. */
const FINISH_AFTER_MS = 30_000;

/** Erases all that is stored about a user. Returns the games that they were in, whose messages need updating. */
export async function erase(app: App, userId: string): Promise<ActiveGame[]> {
  const { store, jobs, clock } = app;
  const found = await Promise.all([
    gamesOf(store, userId),
    placesOf(store, userId),
    ...OWN_KEYS.map((key) => tryGet<unknown>(store, key(userId))),
  ]);
  // Even the job would put their id in the file.
  if (!found.flat().some(Boolean)) return [];
  const job: Job = { kind: 'erase', place: ownPlace(userId), id: userId, dueAt: clock.now() + FINISH_AFTER_MS };
  await store.transaction(job.place, async (tx) => jobs.schedule(tx, job));
  const changed = await finishErasure(app, job);
  // If this fails or must wait, the scrub's own job sees to it.
  await scrubIfDue(app).catch(() => {});
  return changed;
}

/** Every step is safe to repeat. */
export async function finishErasure(app: App, job: Job): Promise<ActiveGame[]> {
  const { store, jobs } = app;
  const userId = job.id;
  const changed: ActiveGame[] = [];
  // A tournament can open a new match for them while we work, so look again until there is none.
  for (let refs = await gamesOf(store, userId); refs.length > 0; refs = await gamesOf(store, userId)) {
    for (const ref of refs) changed.push(...(await leaveGame(app, ref, userId)));
  }
  await secretFor(store, 'hashes').catch(ignoreDamage);
  await keepPuzzleAttempt(app, userId).catch(ignoreDamage);
  for (const place of await placesOf(store, userId)) await eraseRecords(app, place, userId);
  // Asked before the job goes, in case we crash, and again after, since the job holds their id too.
  await askForScrub(app);
  await store.transaction(job.place, async (tx) => {
    for (const key of OWN_KEYS) tx.delete(key(userId));
    jobs.cancel(tx, job);
  });
  await askForScrub(app);
  return changed;
}
