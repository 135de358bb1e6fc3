import { chmod, copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { secureRandom } from '../../ai/secure-random.js';
import { systemClock } from '../../app/clock.js';
import { createApp } from '../../app/create-app.js';
import { NOTE_EVERY_MS } from '../../app/matches/uptime.js';
import { applyPendingNotes } from '../../app/privacy/apply-notes.js';
import type { Note } from '../../app/records/backup-notes.js';
import { counted, warn } from '../../cli/output.js';
import { verifyBackup } from '../../store/backup.js';
import { BatchingStore } from '../../store/batching-store.js';
import { FORMAT_VERSION } from '../../store/format.js';
import { uptimeKey } from '../../store/keys.js';
import { formatOf } from '../../store/migrations/index.js';
import { openDatabase, sqlitePath } from '../../store/open-store.js';
import { filesOf, isDamagedFile } from '../../store/sqlite-file.js';
import { type Store, StoreError } from '../../store/store.js';
import { type Config, loadConfig } from '../config.js';
import { requireVolumes } from '../volumes.js';
import { failing } from './failure.js';
import { makeFolder, nameFor, SAFETY_BACKUP_DAYS, timeOfBackup } from './folder.js';
import { saveNotes } from './notes-file.js';
import { type Restored, type Restoring, restoreInto } from './restore.js';

const dateText = (time: number): string => `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;

/** A running bot would go on from what it remembers of the old records. It writes the time to the store as it runs. */
async function refuseRunningBot(store: Store): Promise<void> {
  const lastWrite = async (): Promise<number> => {
    const shards = await store.getMany((await store.list(uptimeKey('').name)).map(uptimeKey));
    return Math.max(0, ...shards.map((shard) => shard?.at ?? 0));
  };
  const patienceMs = 1.4 * NOTE_EVERY_MS;
  const before = await lastWrite();
  const waitMs = Math.min(before + patienceMs - Date.now(), patienceMs);
  if (waitMs <= 0) return;
  await setTimeout(waitMs);
  if ((await lastWrite()) !== before) throw new StoreError('the bot is running on this store, so stop it first');
}

/** No backup can be made of a file that SQLite cannot read, so it is saved as it is. Returns where. */
async function moveDamagedFile(path: string, folder: string): Promise<string> {
  await makeFolder(folder);
  const saved = join(folder, nameFor('before-restore', Date.now(), 'sqlite'));
  const files = filesOf(path);
  for (const file of files) {
    const copy = saved + file.slice(path.length);
    await copyFile(file, copy);
    await chmod(copy, 0o600);
  }
  for (const file of files) await rm(file);
  return saved;
}

type Done = Restored & { location: string; applied: Note[] };

async function restoreAndApply(url: string, restoring: Restoring): Promise<Done> {
  const database = await openDatabase(url);
  if (database.warning) warn(database.warning);
  const store = new BatchingStore(database);
  try {
    if (restoring.mayReplace) {
      await refuseRunningBot(store);
      // The store may have notes that no process has copied to the file yet.
      if ((await database.read(formatOf)) === FORMAT_VERSION) await saveNotes(store, restoring.folder);
    }
    const restored = await database.writeAlone((connection) => restoreInto(connection, restoring));
    const applied = await applyPendingNotes(createApp(store, systemClock, secureRandom));
    return { ...restored, location: database.location, applied };
  } finally {
    await store.close();
  }
}

async function restoreEvenOverDamage({ DATABASE_URL }: Config, restoring: Restoring): Promise<Done> {
  try {
    return await restoreAndApply(DATABASE_URL, restoring);
  } catch (error) {
    const path = sqlitePath(DATABASE_URL);
    if (!path || !isDamagedFile(error)) throw error;
    if (!restoring.mayReplace)
      throw new StoreError(
        `${path} is damaged or is not a SQLite database, so add --replace to save it and replace it`,
      );
    const replaced = await moveDamagedFile(path, restoring.folder);
    return { ...(await restoreAndApply(DATABASE_URL, restoring)), replaced };
  }
}

function appliedText({ notes, applied }: Done, folder: string): string {
  if (!notes) return `There are no notes of later erasures or blocks in ${folder}, so none was applied.`;
  const erasures = applied.filter(({ kind }) => kind === 'erasure').length;
  const unblocks = applied.filter(({ isLifted }) => isLifted).length;
  const blocks = applied.length - erasures - unblocks;
  return `Applied ${counted(erasures, 'erasure')}, ${counted(blocks, 'block')} and ${counted(unblocks, 'unblock')} made since then.`;
}

export async function restore(file: string, { replace = false }): Promise<void> {
  const config = loadConfig();
  requireVolumes(config);
  const { folder } = config.backups;
  const fail = failing(`Cannot restore ${file}`);
  // Checked before the store is opened, so that a bad file does not even leave an empty one behind.
  const backup = await verifyBackup(file).catch(fail);
  const done = await restoreEvenOverDamage(config, { file, backup, folder, mayReplace: replace }).catch(fail);

  const madeAt = timeOfBackup(file, backup);
  const since = done.notes?.since;
  const lines = [
    `Restored ${done.records} records from ${file}.`,
    `Store: ${done.location}`,
    madeAt === undefined ? 'The backup does not say when it was made.' : `The backup is from ${dateText(madeAt)}.`,
    appliedText(done, folder),
    since && (madeAt ?? 0) < since && `The notes go back only to ${dateText(since)}, so repeat any from before then.`,
    !backup.storeId && 'Releases before 2.0 noted no erasures, so repeat any that were made with one.',
    done.isOfAnotherStore && 'The backup is of another store than the one that it replaced.',
    done.replaced && `What it replaced is kept for ${SAFETY_BACKUP_DAYS} days in ${done.replaced}.`,
  ];
  console.log(lines.filter(Boolean).join('\n'));
}
