import { BatchingStore } from './batching-store.js';
import type { Database, Found } from './database.js';
import { formatKey } from './keys.js';
import { findSqlite, loadDriver } from './sqlite-file.js';
import { type Store, StoreError } from './store.js';

/** Raise this, with a migration, whenever an older release could misread what a newer one writes. */
export const FORMAT_VERSION = 1;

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

export function refuseNewerFormat(format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new StoreError(
    `it was written by a newer release of rps-bot (format ${format}; this one reads ${FORMAT_VERSION}), so upgrade rps-bot`,
  );
}

export interface Opened extends Pick<Database, 'location' | 'warning'> {
  isNew: boolean;
}

async function openChecked(url: string, onOpened?: (opened: Opened) => void): Promise<Database> {
  const database = await openDatabase(url);
  try {
    const isNew = await new BatchingStore(database).transaction('meta', async (tx) => {
      const format = await tx.get(formatKey);
      if (format === undefined) tx.set(formatKey, FORMAT_VERSION);
      else refuseNewerFormat(format);
      return format === undefined;
    });
    onOpened?.({ location: database.location, warning: database.warning, isNew });
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

export const openStore = async (url: string, onOpened?: (opened: Opened) => void): Promise<Store> =>
  new BatchingStore(await openChecked(url, onOpened));

/** For a database server that is not up yet: each use tries to open it, until one succeeds. */
export function openStoreLater(url: string, onOpened?: (opened: Opened) => void): Store {
  let opening: Promise<Database> | undefined;
  const opened = (): Promise<Database> => {
    opening ??= openChecked(url, onOpened).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  return new BatchingStore({
    laneOf: (place) => place,
    read: async (work) => (await opened()).read(work),
    write: async (lane, work) => (await opened()).write(lane, work),
    scrub: async () => (await opened()).scrub(),
    verify: async () => (await opened()).verify(),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  });
}
