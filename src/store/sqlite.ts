import { mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { KeyvSqlite } from '@keyv/sqlite';
import { type Connection, type Database, keyvOn } from './database.js';
import { StoreError } from './store.js';

/** How long to wait for another process's lock before a player is told to try again. */
const BUSY_TIMEOUT_MS = 6000;
/** So that scrubbing takes at most a tenth of the time, however often people erase their data. */
const REST_PER_SCRUB = 9;

/** The adapter has no `setMany`, and one statement for a whole commit is far cheaper than one for each key. */
class Adapter extends KeyvSqlite {
  async setMany(entries: { key: string; value: string }[]): Promise<void> {
    const rows = entries.map(() => '(?, ?)').join();
    await this.query(
      `INSERT INTO keyv (key, value) VALUES ${rows} ON CONFLICT (key) DO UPDATE SET value = excluded.value`,
      entries.flatMap(({ key, value }) => [key, value]),
    );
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
class Line {
  private handle: Handle | undefined;
  private tail: Promise<unknown> = Promise.resolve();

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

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.tail.then(work);
    this.tail = result.catch(() => {});
    return result;
  }
}

/**
 * `secure_delete` misses the copies of a record that rebalancing a page leaves behind, so a scrub rewrites the file.
 * That holds up every write, so scrubs rest in between, and those asked for meanwhile share the next one.
 */
function scrubberFor(writer: Line): () => Promise<void> {
  let next: Promise<void> | undefined;
  let restUntil = 0;
  const scrub = async ({ sql }: Handle): Promise<void> => {
    const startedAt = performance.now();
    await sql('VACUUM');
    const [checkpoint] = await sql<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)');
    restUntil = performance.now() + REST_PER_SCRUB * (performance.now() - startedAt);
    if (checkpoint?.busy) throw new StoreError('Another process is reading the write-ahead log.');
  };
  return () => {
    next ??= writer
      .use(async () => restUntil)
      .then((until) => setTimeout(Math.max(0, until - performance.now())))
      .finally(() => {
        next = undefined;
      })
      .then(() => writer.use(scrub));
    return next;
  };
}

export async function openSqlite(path: string): Promise<Database> {
  mkdirSync(dirname(path), { recursive: true });
  let mayBeDamaged = false;
  const noteDamage = (error: unknown): void => {
    mayBeDamaged ||= /SQLITE_(CORRUPT|NOTADB)/.test(String(error));
  };
  const writer = new Line(path, noteDamage);
  // On the writer's connection, reads would see changes that may yet be rolled back.
  const reader = new Line(path, noteDamage);
  await writer.use(async () => {});

  return {
    location: resolve(path),
    laneOf: () => 'file',
    read: (work) => reader.use(work),
    snapshot: (work) => reader.transaction('BEGIN', work),
    write: (_lane, work) => writer.transaction('BEGIN IMMEDIATE', work),
    scrub: scrubberFor(writer),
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
