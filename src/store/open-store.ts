import { BatchingStore } from './batching-store.js';
import type { Database } from './database.js';
import { formatKey } from './keys.js';
import { type Store, StoreError } from './store.js';

/** Raise this, with a migration, whenever an older release could misread what a newer one writes. */
export const FORMAT_VERSION = 1;

const SQLITE_SCHEME = 'sqlite://';

export const sqlitePath = (url: string): string | undefined =>
  url.startsWith(SQLITE_SCHEME) ? url.slice(SQLITE_SCHEME.length) : undefined;

/** Only the driver that the URL names is loaded. */
export async function openDatabase(url: string): Promise<Database> {
  const path = sqlitePath(url);
  if (path === undefined) return (await import('./postgres.js')).openPostgres(url);
  return (await import('./sqlite.js')).openSqlite(path);
}

export function refuseNewerFormat(format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new StoreError(
    `it was written by a newer release of rps-bot (format ${format}; this one reads ${FORMAT_VERSION}), so upgrade rps-bot`,
  );
}

async function openChecked(url: string): Promise<Database> {
  const database = await openDatabase(url);
  try {
    await new BatchingStore(database).transaction('meta', async (tx) => {
      const format = await tx.get(formatKey);
      if (format === undefined) tx.set(formatKey, FORMAT_VERSION);
      else refuseNewerFormat(format);
    });
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

export const openStore = async (url: string): Promise<Store> => new BatchingStore(await openChecked(url));

/** For a database server that is not up yet: each use tries to open it, until one succeeds. */
export function openStoreLater(url: string): Store {
  let opening: Promise<Database> | undefined;
  const opened = (): Promise<Database> => {
    opening ??= openChecked(url).catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  return new BatchingStore({
    laneOf: (place) => place,
    read: async (work) => (await opened()).read(work),
    snapshot: async (work) => (await opened()).snapshot(work),
    write: async (lane, work) => (await opened()).write(lane, work),
    scrub: async () => (await opened()).scrub(),
    verify: async () => (await opened()).verify(),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  });
}
