import { existsSync } from 'node:fs';
import { warn } from '../cli/output.js';
import { fileProblem } from '../cli/read-text.js';
import { UserError } from '../cli/user-error.js';
import { isBackup, restoreBackup, verifyBackup, writeBackup } from '../store/backup.js';
import type { Database } from '../store/database.js';
import { openDatabase } from '../store/open-store.js';
import { StoreError } from '../store/store.js';
import { loadConfig } from './config.js';
import { damagedInBackup, requireStore, storeFailure } from './store-failure.js';

/** Whether a failure is about the backup's file or the store, it becomes one sentence. */
const failing =
  (what: string) =>
  (error: unknown): never => {
    if (error instanceof StoreError) throw new UserError(`${what}: ${error.message.replace(/\.$/, '')}.`);
    if (/^(open|read|write|rename|fsync)$/.test(`${(error as NodeJS.ErrnoException).syscall}`) && fileProblem(error)) {
      throw new UserError(`${what}: ${fileProblem(error)}.`);
    }
    throw storeFailure(error);
  };

async function using<T>(url: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(url);
  if (database.warning) warn(database.warning);
  return work(database).finally(() => database.close());
}

export async function backup(file: string): Promise<void> {
  const { DATABASE_URL } = loadConfig();
  await requireStore(DATABASE_URL);
  if (existsSync(file) && !(await isBackup(file)))
    throw new UserError(`${file} exists and is not a backup: choose another name.`);
  const { records, damaged } = await using(DATABASE_URL, (database) => writeBackup(database, file)).catch(
    failing(`Cannot back up to ${file}`),
  );
  console.log(`Backed up ${records} records to ${file}.`);
  if (damaged.length > 0) warn(damagedInBackup(damaged.length));
}

export async function restore(file: string): Promise<void> {
  const { DATABASE_URL } = loadConfig();
  // Checked before the store is opened, so that a bad file does not even leave an empty one behind.
  const records = await verifyBackup(file)
    .then(() => using(DATABASE_URL, (database) => restoreBackup(database, file)))
    .catch(failing(`Cannot restore ${file}`));
  console.log(`Restored ${records} records from ${file}.`);
}
