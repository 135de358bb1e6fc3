import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { warn } from '../../cli/output.js';
import { UserError } from '../../cli/user-error.js';
import { hasRecords, type Publish, readHeader, type Written, writeBackup } from '../../store/backup.js';
import type { Connection } from '../../store/database.js';
import { readIdentity } from '../../store/identity.js';
import { openDatabase } from '../../store/open-store.js';
import { StoreError } from '../../store/store.js';
import { loadConfig } from '../config.js';
import { damagedInBackup, requireStore } from '../store-failure.js';
import { failing } from './failure.js';

async function backUpTo(file: string, connection: Connection): Promise<Written> {
  const ownerOfFile = (await readHeader(file))?.storeId;
  if (ownerOfFile && ownerOfFile !== (await readIdentity(connection))?.id)
    throw new StoreError('that is a backup of another store, so check DATABASE_URL or choose another name');
  const publish: Publish = async (partial, records) => {
    if (records === 0 && (await hasRecords(file)))
      throw new StoreError('the store is empty and that backup is not, so check DATABASE_URL or choose another name');
    await rename(partial, file);
    return file;
  };
  return writeBackup(connection, { file, madeAt: Date.now(), publish });
}

export async function backup(file: string): Promise<void> {
  const { DATABASE_URL } = loadConfig();
  await requireStore(DATABASE_URL);
  if (existsSync(file) && !(await readHeader(file)))
    throw new UserError(`${file} exists and is not a backup: choose another name.`);
  const fail = failing(`Cannot back up to ${file}`);
  const database = await openDatabase(DATABASE_URL).catch(fail);
  if (database.warning) warn(database.warning);
  const { records, damaged } = await database
    .snapshot((connection) => backUpTo(file, connection))
    .finally(() => database.close())
    .catch(fail);
  console.log(`Backed up ${records} records to ${file}.\nStore: ${database.location}`);
  if (damaged.length > 0) warn(damagedInBackup(damaged.length));
}
