import { Keyv, type KeyvStoreAdapter } from 'keyv';
import { chunks } from '../game/lists.js';

/** Values go through Keyv. SQL adds only what Keyv lacks: listing keys here, and transactions in `Database`. */
export interface Connection {
  keyv: Keyv<unknown>;
  /** In byte order, above `from` and below `to`. */
  keysBetween(from: string, to: string, limit: number): Promise<string[]>;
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
  /** Places that share a lane share its lock and its commits. */
  laneOf(place: string): string;
  read<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** Reads that all see the same moment. */
  snapshot<T>(work: (connection: Connection) => Promise<T>): Promise<T>;
  /** One transaction, holding the lane's lock against every process. */
  write<T>(lane: string, work: (connection: Connection) => Promise<T>): Promise<T>;
  scrub(): Promise<void>;
  /** Throws while the database is known to be damaged. */
  verify(): Promise<void>;
  close(): Promise<void>;
}

/** Keys are printable ASCII, so this sorts after all of them. */
export const LAST_CHARACTER = '\x7f';
/** Keyv's SQLite adapter takes quadratic time over the keys of one call. */
export const KEYS_PER_CALL = 250;

/** A value that is not JSON must fail its own schema, and neither look missing nor fail the keys read with it. */
function deserialize<Value>(text: string): { value: Value } {
  try {
    return { value: JSON.parse(text).value ?? null };
  } catch {
    return { value: null as Value };
  }
}

/** Without `throwOnErrors` a failed read looks like a missing record, and a veteran is overwritten as new. */
export const keyvOn = (store: KeyvStoreAdapter): Keyv<unknown> =>
  new Keyv({ store, throwOnErrors: true, useKeyPrefix: false, serialize: JSON.stringify, deserialize });

export async function readValues({ keyv }: Connection, names: readonly string[]): Promise<unknown[]> {
  const values: unknown[] = [];
  for (const chunk of chunks(names, KEYS_PER_CALL)) values.push(...(await keyv.getMany(chunk)));
  return values;
}

export const keysUnder = (connection: Connection, prefix: string): Promise<string[]> =>
  connection.keysBetween(prefix, prefix + LAST_CHARACTER, Number.MAX_SAFE_INTEGER);
