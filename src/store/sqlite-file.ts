/** Looks at a SQLite file without Keyv's adapter, which creates whatever it is pointed at. */

import { accessSync, chmodSync, constants, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import type sqlite3 from 'sqlite3';
import type { Found } from './database.js';
import { formatKey } from './keys.js';

export class DriverError extends Error {}

/** Call it before importing the adapter: when an `import` of a broken binding fails, Node 20 also ends the process. */
export function loadDriver(): typeof sqlite3 {
  try {
    return createRequire(import.meta.url)('sqlite3');
  } catch (error) {
    throw new DriverError(`${(error as Error).message}`.split('\n')[0]);
  }
}

/** A database is up to three files: https://www.sqlite.org/tempfiles.html */
export const filesOf = (path: string): string[] => [path, `${path}-wal`, `${path}-shm`].filter(existsSync);

export const isDamagedFile = (error: unknown): boolean => /SQLITE_(CORRUPT|NOTADB)/.test(String(error));

/** The store holds tokens and unrevealed picks. SQLite gives its other two files the permissions of this one. */
export function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Opening and closing a file that exists would release the locks that this process has on it.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
}

/** Takes every permission from all but the owner. Where that is not ours to do, it returns a sentence for the host. */
export function closeToOthers(path: string): string | undefined {
  for (const file of filesOf(path)) {
    const { mode } = statSync(file);
    try {
      if (mode & 0o077) chmodSync(file, mode & 0o700);
    } catch {
      return `Other users can read ${resolve(file)}, and only its owner can change that: give it to the bot's user.`;
    }
  }
  return undefined;
}

async function holdsStore(path: string): Promise<boolean> {
  const { Database, OPEN_READWRITE } = loadDriver();
  if (!existsSync(path)) return false;
  const file = await new Promise<sqlite3.Database>((opened, fail) => {
    const database: sqlite3.Database = new Database(path, OPEN_READWRITE, (error) =>
      error ? fail(error) : opened(database),
    );
  });
  file.configure('busyTimeout', 6000);
  const row = promisify<string, unknown>(file.get.bind(file));
  try {
    if (!(await row("SELECT 1 FROM sqlite_master WHERE name = 'keyv'"))) return false;
    return (await row(`SELECT 1 FROM keyv WHERE key = '${formatKey.name}'`)) !== undefined;
  } finally {
    await promisify(file.close.bind(file))();
  }
}

function obstacleTo(path: string): unknown {
  let folder = dirname(path);
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  try {
    if (!statSync(folder).isDirectory()) return new Error('ENOTDIR');
    return accessSync(folder, constants.W_OK);
  } catch (error) {
    return error;
  }
}

export async function findSqlite(given: string): Promise<Found> {
  const path = resolve(given);
  return { location: path, exists: await holdsStore(path), obstacle: obstacleTo(path) };
}
