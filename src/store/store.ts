import type { ZodType } from 'zod';

/** Where a record lives, and the shape that it must have when read. */
export interface Key<T> {
  name: string;
  schema: ZodType<T>;
}

/** A failed read throws. Only a record that does not exist is undefined. */
export interface Reader {
  get<T>(key: Key<T>): Promise<T | undefined>;
  getMany<T>(keys: readonly Key<T>[]): Promise<(T | undefined)[]>;
  /** What follows the prefix in each key that starts with it. */
  list(prefix: string): Promise<string[]>;
}

export interface Transaction extends Reader {
  set<T>(key: Key<T>, value: T): void;
  delete(key: Key<unknown>): void;
  /** Runs once the changes are on disk, and never if they are not. */
  afterCommit(callback: () => void): void;
}

export interface Store extends Reader {
  /** Happens whole or not at all, and one at a time for a place. Never wait on Discord inside one. */
  transaction<T>(place: string, work: (tx: Transaction) => Promise<T>): Promise<T>;
  /** Removes the last traces of deleted records from the database's files. */
  scrub(): Promise<void>;
  /** Throws unless the store can be read and written. */
  check(): Promise<void>;
  /** Waits for transactions in flight. */
  close(): Promise<void>;
}

export class StoreError extends Error {
  override name = 'StoreError';
}

export function parseRecord<T>(key: Key<T>, raw: unknown): T | undefined {
  if (raw === undefined) return undefined;
  const parsed = key.schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  // The message names fields and never values, which may hold a pick or a token.
  const fields = parsed.error.issues.map(({ path }) => path.join('.') || 'the whole record');
  throw new StoreError(`A stored "${key.name.split('/')[0]}" record is damaged (${fields.join(', ')}).`);
}
