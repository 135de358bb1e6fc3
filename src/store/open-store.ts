import { BatchingStore } from './batching-store.js';
import type { Connection, Database, Found } from './database.js';
import { FORMAT_VERSION } from './format.js';
import { newIdentity, readIdentity, writeIdentity } from './identity.js';
import { formatOf, migrate } from './migrations/index.js';
import { findSqlite, loadDriver } from './sqlite-file.js';
import type { Store, StoreEvents } from './store.js';

/** Another process's migration of a large store outlasts a lock's usual timeout. */
const LOCK_TRIES = 10;
const SQLITE_SCHEME = 'sqlite://';

export const sqlitePath = (url: string): string | undefined =>
  url.startsWith(SQLITE_SCHEME) ? url.slice(SQLITE_SCHEME.length) : undefined;

/** Says whether there is a store at the URL, and creates nothing. */
export async function findStore(url: string): Promise<Found> {
  const path = sqlitePath(url);
  return path === undefined ? (await import('./postgres.js')).findPostgres(url) : findSqlite(path);
}

/** Creates the file or table if it is missing. Only the driver that the URL names is loaded. */
export async function openDatabase(url: string): Promise<Database> {
  const path = sqlitePath(url);
  if (path === undefined) return (await import('./postgres.js')).openPostgres(url);
  loadDriver();
  return (await import('./sqlite.js')).openSqlite(path);
}

export interface Opened {
  database: Database;
  isNew: boolean;
  /** Set if this process migrated the store. `backup` is the file that has it as it was. */
  migrated?: { from: number; backup?: string };
}

/** What a migration needs of the backup folder. */
export interface UpgradeBackups {
  /** The names of the backups that carry no store's id, and that no store has claimed. */
  unclaimed(): Promise<string[]>;
  /** Backs the store up, and then runs the migration. Returns the backup's path. */
  backUpAround(connection: Connection, migration: () => Promise<void>): Promise<string>;
}

async function upgrade(database: Database, backups?: UpgradeBackups): Promise<Opened> {
  const isUpToDate = async (connection: Connection): Promise<boolean> =>
    (await formatOf(connection)) === FORMAT_VERSION && (await readIdentity(connection)) !== undefined;
  if (await database.read(isUpToDate)) return { database, isNew: false };

  return database.writeAlone(async (connection) => {
    // Another process may have got there first, so the format is read again.
    const from = await formatOf(connection);
    const isOlder = from !== undefined && from < FORMAT_VERSION;
    // A store in an older format has an id if its host has gone back from this one.
    const identity = (await readIdentity(connection)) ?? newIdentity();
    const found = isOlder && backups ? await backups.unclaimed() : [];
    await writeIdentity(connection, { ...identity, olderBackups: [...new Set([...identity.olderBackups, ...found])] });

    const migration = (): Promise<void> => migrate(connection, from ?? FORMAT_VERSION);
    if (isOlder && backups)
      return { database, isNew: false, migrated: { from, backup: await backups.backUpAround(connection, migration) } };
    await migration();
    return { database, isNew: from === undefined, migrated: isOlder ? { from } : undefined };
  });
}

/** Creates the store if there is none, and migrates one in an older format. */
export async function openUpgraded(url: string, backups?: UpgradeBackups, triesLeft = LOCK_TRIES): Promise<Opened> {
  let database: Database | undefined;
  try {
    database = await openDatabase(url);
    return await upgrade(database, backups);
  } catch (error) {
    await database?.close();
    if (triesLeft > 1 && /SQLITE_BUSY|read timeout/.test(`${error}`)) return openUpgraded(url, backups, triesLeft - 1);
    throw error;
  }
}

export const openStore = async (url: string, events: StoreEvents = {}): Promise<Store> =>
  new BatchingStore((await openUpgraded(url)).database, events);

/** For a database server that is not up yet: each use tries to open it, until one succeeds. */
export function openStoreLater(open: () => Promise<Database>, events: StoreEvents): Store {
  let opening: Promise<Database> | undefined;
  const opened = (): Promise<Database> => {
    opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  return new BatchingStore(
    {
      lockOf: (place) => place,
      read: async (work) => (await opened()).read(work),
      write: async (lock, work) => (await opened()).write(lock, work),
      scrub: async () => (await opened()).scrub(),
      verify: async () => (await opened()).verify(),
      close: async () => (await opening?.catch(() => undefined))?.close(),
    },
    events,
  );
}
