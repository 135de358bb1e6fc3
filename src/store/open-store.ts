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

export async function openStore(url: string): Promise<Store> {
  const store = new BatchingStore(await openDatabase(url));
  try {
    await store.transaction('meta', async (tx) => {
      const format = await tx.get(formatKey);
      if (format === undefined) tx.set(formatKey, FORMAT_VERSION);
      else refuseNewerFormat(format);
    });
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
