import { resolve } from 'node:path';
import { KeyvSqlite } from '@keyv/sqlite';
import pLimit from 'p-limit';
import { type Connection, type Database, keyvOn } from './database.js';
import { closeToOthers, createPrivately, isDamagedFile } from './sqlite-file.js';
import { StoreError } from './store.js';

/** How long to wait for another process's lock before a player is told to try again. */
const BUSY_TIMEOUT_MS = 6000;

/** One statement for a whole commit is far cheaper than the adapter's one for each key, or its read before a delete. */
class Adapter extends KeyvSqlite {
  async setMany(entries: { key: string; value: string }[]): Promise<void> {
    const rows = entries.map(() => '(?, ?)').join();
    await this.query(
      `INSERT INTO keyv (key, value) VALUES ${rows} ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
      entries.flatMap(({ key, value }) => [key, value]),
    );
  }

  override async deleteMany(keys: string[]): Promise<boolean> {
    await this.query('DELETE FROM keyv WHERE key IN (SELECT value FROM json_each(?))', JSON.stringify(keys));
    return true;
  }
}

interface Handle extends Connection {
  sql<Row>(statement: string, ...values: unknown[]): Promise<Row[]>;
  close(): Promise<void>;
}

async function connect(path: string): Promise<Handle> {
  const adapter = new Adapter({ uri: `sqlite://${path}`, busyTimeout: BUSY_TIMEOUT_MS });
  const sql: Handle['sql'] = (statement, ...values) => adapter.query(statement, ...values);
  const handle: Handle = {
    keyv: keyvOn(adapter),
    sql,
    close: () => adapter.close().catch(() => {}),
    async keysBetween(from, to, limit) {
      const query = 'SELECT key FROM keyv WHERE key > ? AND key < ? ORDER BY key LIMIT ?';
      return (await sql<{ key: string }>(query, from, to, limit)).map(({ key }) => key);
    },
    async forbid(name, condition) {
      await sql(`DROP TRIGGER IF EXISTS ${name}`);
      await sql(`CREATE TRIGGER ${name} BEFORE INSERT ON keyv
        WHEN ${condition.replace(/\b(key|value) (?=LIKE|NOT|=)/g, 'NEW.$&')}
        BEGIN SELECT RAISE(ABORT, 'A newer release of rps-bot has upgraded this store. Stop this process.'); END`);
    },
  };
  try {
    for (const pragma of ['journal_mode = WAL', 'synchronous = FULL', 'secure_delete = ON'])
      await sql(`PRAGMA ${pragma}`);
    return handle;
  } catch (error) {
    await handle.close();
    throw error;
  }
}

/** One connection, used by one caller at a time and opened afresh after a failure. */
class QueuedConnection {
  private handle: Handle | undefined;
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly path: string,
    private readonly onError: (error: unknown) => void,
  ) {}

  use<T>(work: (handle: Handle) => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      try {
        this.handle ??= await connect(this.path);
        return await work(this.handle);
      } catch (error) {
        this.onError(error);
        // Closing rolls back whatever was begun, and lets go of a file that was read-only or has been replaced.
        await this.drop();
        throw error;
      }
    });
  }

  transaction<T>(begin: string, work: (handle: Handle) => Promise<T>): Promise<T> {
    return this.use(async (handle) => {
      await handle.sql(begin);
      const result = await work(handle);
      await handle.sql('COMMIT');
      return result;
    });
  }

  close(): Promise<void> {
    return this.inTurn(() => this.drop());
  }

  private async drop(): Promise<void> {
    await this.handle?.close();
    this.handle = undefined;
  }
}

/** `secure_delete` misses the copies of a record that rebalancing a page leaves behind, so this rewrites the file. */
async function scrub({ sql }: Handle): Promise<void> {
  await sql('VACUUM');
  const [checkpoint] = await sql<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)');
  if (checkpoint?.busy) throw new StoreError('Another process is reading the write-ahead log.');
}

export async function openSqlite(path: string): Promise<Database> {
  createPrivately(path);
  let mayBeDamaged = false;
  const noteDamage = (error: unknown): void => {
    mayBeDamaged ||= isDamagedFile(error);
  };
  const writer = new QueuedConnection(path, noteDamage);
  // On the writer's connection, reads would see changes that may yet be rolled back.
  const reader = new QueuedConnection(path, noteDamage);
  await writer.use(async () => {});
  const warning = closeToOthers(path);

  return {
    location: resolve(path),
    warning,
    lockOf: () => 'file',
    read: (work) => reader.use(work),
    snapshot: (work) => reader.transaction('BEGIN', work),
    write: (_lock, work) => writer.transaction('BEGIN IMMEDIATE', work),
    writeAlone: (work) => writer.transaction('BEGIN IMMEDIATE', work),
    async size() {
      const query = 'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size';
      return (await reader.use(({ sql }) => sql<{ bytes: number }>(query)))[0]?.bytes ?? 0;
    },
    scrub: () => writer.use(scrub),
    async verify() {
      if (!mayBeDamaged) return;
      const [row] = await reader.use(({ sql }) => sql<{ quick_check: string }>('PRAGMA quick_check(1)'));
      if (row?.quick_check !== 'ok') throw new StoreError('The SQLite file is damaged.');
      mayBeDamaged = false;
    },
    async close() {
      await reader.close();
      await writer.close();
    },
  };
}
