import { z } from 'zod';
import { ownPlace } from '../../store/define-key.js';
import { type Job, keysOwnedBy } from '../../store/keys.js';
import type { ActiveGame } from '../active-games/games.js';
import { eraseFromPosts } from '../active-games/outbox.js';
import type { App } from '../app.js';
import { defineJob, type JobKind } from '../jobs/job.js';
import { noteForBackups } from '../records/backup-notes.js';
import { ignoreDamage } from '../result.js';
import { leaveRoyales } from '../royales/leave.js';
import { secretFor } from '../secrets.js';
import { eraseRecords } from './erase-records.js';
import { keepPuzzleAttempt } from './keep-restrictions.js';
import { leaveGame } from './leave-game.js';
import { askForScrub, scrubIfDue } from './scrub.js';
import { gamesOf, hasData, placesOf } from './user-data.js';

/** The job only finishes an erasure that was interrupted, so it gives the request this long to do the work. */
const FINISH_AFTER_MS = 30_000;

const finishLater: JobKind<{ user: string }> = defineJob(
  'erase',
  z.object({ user: z.string() }),
  async ({ app, discord, place, dueAt }, { user }) => {
    await noteErasure(app, user);
    discord.update(await finishErasure(app, user, finishLater.at(place, dueAt, { user })));
  },
);

/** With a damaged secret there is no hash to note it under, and that must not stop the erasure. */
const noteErasure = (app: App, userId: string): Promise<void> =>
  noteForBackups(app, 'erasure', userId).catch(ignoreDamage);

/**
 * Erases all that is stored about a user. Returns the games that they were in, whose messages need updating.
 * `isNoted` is for a restore, which repeats an erasure that has its note already.
 */
export async function erase(app: App, userId: string, { isNoted = false } = {}): Promise<ActiveGame[]> {
  const { store, jobs, clock } = app;
  const job = finishLater.at(ownPlace(userId), clock.now() + FINISH_AFTER_MS, { user: userId });
  // With nothing to erase, even the job would put their id in the file. A backup may still hold something of theirs.
  const isStored = await hasData(store, userId);
  if (isStored) await store.transaction(job.place, async (tx) => jobs.schedule(tx, job));
  // After the job, so that any backup that has the note also has the erasure, done or still to do.
  if (!isNoted) await noteErasure(app, userId);
  if (!isStored) return [];
  const changed = await finishErasure(app, userId, job);
  // If this fails or must wait, the scrub's own job sees to it.
  await scrubIfDue(app).catch(() => {});
  return changed;
}

/** Every step is safe to repeat. */
async function finishErasure(app: App, userId: string, job: Job): Promise<ActiveGame[]> {
  const { store, jobs } = app;
  const changed: ActiveGame[] = [];
  // A tournament can open a new match for them while we work, so look again until there is none.
  for (let refs = await gamesOf(store, userId); refs.length > 0; refs = await gamesOf(store, userId)) {
    for (const ref of refs) changed.push(...(await leaveGame(app, ref, userId)));
  }
  await leaveRoyales(app, userId);
  await eraseFromPosts(app, userId);
  await secretFor(store, 'hashes').catch(ignoreDamage);
  await keepPuzzleAttempt(app, userId).catch(ignoreDamage);
  for (const place of await placesOf(store, userId)) await eraseRecords(app, place, userId);
  // Asked before the job goes, in case we crash, and again after, since the job holds their id too.
  await askForScrub(app);
  await store.transaction(job.place, async (tx) => {
    for (const key of keysOwnedBy('user')) tx.delete(key(userId));
    jobs.cancel(tx, job);
  });
  await askForScrub(app);
  return changed;
}
