import { randomUUID } from 'node:crypto';
import { type Connection, readValues, writeValues } from './database.js';
import type { Identity } from './host-records.js';
import { identityKey } from './keys.js';
import { orMissing, parseRecord } from './store.js';

export const newIdentity = (olderBackups: string[] = []): Identity => ({ id: randomUUID(), olderBackups });

/** A damaged record reads as none. A store that gets a new id loses nothing: it leaves its earlier backups alone. */
export async function readIdentity(connection: Connection): Promise<Identity | undefined> {
  const [value] = await readValues(connection, [identityKey.name]);
  return orMissing(parseRecord(identityKey, value));
}

export const writeIdentity = (connection: Connection, identity: Identity): Promise<void> =>
  writeValues(connection, [[identityKey.name, identity]]);
