import { DAY_MS } from '../game/calendar.js';
import { BatchingStore } from './batching-store.js';
import { type Database, type Found, writeValues } from './database.js';
import { META } from './define-key.js';
import { FORMAT_VERSION } from './format.js';
import { keyOfJob } from './keys.js';
import { formatOf, migrate } from './migrations/index.js';
import { findSqlite, loadDriver } from './sqlite-file.js';
import type { Store, StoreEvents } from './store.js';

/** How long the copy from before a migration stays. The privacy policy states it. */
export const COPY_KEPT_DAYS = 7;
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

export interface Opened extends Pick<Database, 'location' | 'warning'> {
  isNew: boolean;
  /** Set if this process migrated the store. */
  migrated?: { from: number; copy?: string };
}

export interface OpenEvents extends StoreEvents {
  onOpened?(opened: Opened): void;
}

type Upgrade = Pick<Opened, 'isNew' | 'migrated'>;

async function upgrade(database: Database): Promise<Upgrade> {
  if ((await database.read(formatOf)) === FORMAT_VERSION) return { isNew: false };
  return database.writeAlone(async (connection) => {
    // Another process may have got there first.
    const from = await formatOf(connection);
    if (from === FORMAT_VERSION) return { isNew: false };
    const copy = from === undefined ? undefined : await database.keepCopy(from);
    await migrate(connection, from ?? FORMAT_VERSION);
    if (copy) {
      const job = { name: 'delete-copy', place: META, dueAt: Date.now() + COPY_KEPT_DAYS * DAY_MS, values: { from } };
      await writeValues(connection, [[keyOfJob(job).name, { values: job.values, failures: 0 }]]);
    }
    return from === undefined ? { isNew: true } : { isNew: false, migrated: { from, copy } };
  });
}

async function openUpgraded(url: string, events: OpenEvents, triesLeft = LOCK_TRIES): Promise<Database> {
  let database: Database | undefined;
  try {
    database = await openDatabase(url);
    const done = await upgrade(database);
    events.onOpened?.({ location: database.location, warning: database.warning, ...done });
    return database;
  } catch (error) {
    await database?.close();
    if (triesLeft > 1 && /SQLITE_BUSY|read timeout/.test(`${error}`)) return openUpgraded(url, events, triesLeft - 1);
    throw error;
  }
}

/** Creates the store if there is none, and migrates one in an older format. */
export const openStore = async (url: string, events: OpenEvents = {}): Promise<Store> =>
  new BatchingStore(await openUpgraded(url, events), events);

/** For a database server that is not up yet: each use tries to open it, until one succeeds. */
export function openStoreLater(url: string, events: OpenEvents): Store {
  let opening: Promise<Database> | undefined;
  const opened = (): Promise<Database> => {
    opening ??= openUpgraded(url, events).catch((error: unknown) => {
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
      deleteCopy: async (format) => (await opened()).deleteCopy(format),
      verify: async () => (await opened()).verify(),
      close: async () => (await opening?.catch(() => undefined))?.close(),
    },
    events,
  );
}
