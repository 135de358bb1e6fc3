import { Keyv, type KeyvStoreAdapter } from 'keyv';
import { chunks } from '../game/lists.js';

/** Values go through Keyv. SQL adds only what Keyv lacks: listing keys here, and transactions in `Database`. */
export interface Connection {
  keyv: Keyv<unknown>;
  /** In byte order, above `from` and below `to`. */
  keysBetween(from: string, to: string, limit: number): Promise<string[]>;
  /** Has the database refuse, from now on, every write whose `key` and `value` meet an SQL condition. */
  forbid(name: string, condition: string): Promise<void>;
}

/** What is at a database's address. */
export interface Found extends Pick<Database, 'location' | 'warning'> {
  exists: boolean;
  /** The error that creating a store there would meet, if any. */
  obstacle?: unknown;
}

/** What differs between SQLite and PostgreSQL. */
export interface Database {
  /** For the host to read, so it holds no password. */
  location: string;
  /** Something about the connection that the host should know. */
  warning?: string;
  /** The name of the lock that guards a place. Places that share a lock also share their commits. */
  lockOf(place: string): string;
  read<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** Reads that all see the same moment. */
  snapshot<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** One transaction, holding a lock against every process. */
  write<T>(lock: string, work: (connection: Connection) => Promise<T>): Promise<T>;
  /** One transaction, during which nobody else writes anything. */
  writeAlone<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** In bytes. */
  size(): Promise<number>;
  scrub(): Promise<void>;
  /** Throws while the database is known to be damaged. */
  verify(): Promise<void>;
  close(): Promise<void>;
}

/** Keys are printable ASCII, so this sorts after all of them. */
export const LAST_CHARACTER = '\x7f';
/** Keyv's SQLite adapter takes quadratic time over the keys of one call. */
export const KEYS_PER_CALL = 250;

/** Stored text that is not Keyv's JSON. It fails every schema, and is written back exactly as it was. */
export class Unreadable {
  constructor(readonly text: string) {}
}

function deserialize<Value>(text: string): { value: Value } {
  try {
    return { value: JSON.parse(text).value ?? new Unreadable(text) };
  } catch {
    return { value: new Unreadable(text) as Value };
  }
}

const serialize = (data: { value?: unknown }): string =>
  data.value instanceof Unreadable ? data.value.text : JSON.stringify(data);

/** Without `throwOnErrors` a failed read looks like a missing record, and a veteran is overwritten as new. */
export const keyvOn = (store: KeyvStoreAdapter): Keyv<unknown> =>
  new Keyv({ store, throwOnErrors: true, useKeyPrefix: false, serialize, deserialize });

export async function readValues({ keyv }: Connection, names: readonly string[]): Promise<unknown[]> {
  const values: unknown[] = [];
  for (const chunk of chunks(names, KEYS_PER_CALL)) values.push(...(await keyv.getMany(chunk)));
  return values;
}

/** A value of undefined deletes its key. */
export async function writeValues({ keyv }: Connection, changes: Iterable<[string, unknown]>): Promise<void> {
  const entries = [...changes].map(([key, value]) => ({ key, value }));
  const written = entries.filter(({ value }) => value !== undefined);
  const deleted = entries.filter(({ value }) => value === undefined).map(({ key }) => key);
  for (const chunk of chunks(written, KEYS_PER_CALL)) await keyv.setMany(chunk);
  for (const chunk of chunks(deleted, KEYS_PER_CALL)) await keyv.deleteMany(chunk);
}

export const keysUnder = (connection: Connection, prefix: string): Promise<string[]> =>
  connection.keysBetween(prefix, prefix + LAST_CHARACTER, Number.MAX_SAFE_INTEGER);

/** Every record under a prefix, a page at a time. */
export async function* pagesUnder(connection: Connection, prefix: string): AsyncGenerator<[string, unknown][]> {
  for (let after = prefix; ; ) {
    const names = await connection.keysBetween(after, prefix + LAST_CHARACTER, KEYS_PER_CALL);
    if (names.length === 0) return;
    after = names.at(-1) ?? after;
    const values = await readValues(connection, names);
    yield names.map((name, index) => [name, values[index] ?? new Unreadable('')]);
  }
}
