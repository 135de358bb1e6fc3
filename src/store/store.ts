import type { ZodType } from 'zod';
import { Unreadable } from './database.js';

/** Where a record lives, and the shape that it must have when read. */
export interface Key<T> {
  name: string;
  /** The place whose transactions may write it. */
  place: string;
  schema: ZodType<T>;
  /** The name of another key, which is kept for as long as this one is. */
  index?: string;
}

/** A failed read throws, and so does a damaged record. Only a record that does not exist is undefined. */
export interface Reader {
  get<T>(key: Key<T>): Promise<T | undefined>;
  /** For lists, which one damaged record must not break: it is reported, and reads as missing. */
  getMany<T>(keys: readonly Key<T>[]): Promise<(T | undefined)[]>;
  /** What follows the prefix in each key that starts with it. */
  list(prefix: string): Promise<string[]>;
}

export interface Transaction extends Reader {
  /** Throws for a key of another place, whose lock this transaction does not hold. */
  set<T>(key: Key<T>, value: T): void;
  delete(key: Key<unknown>): void;
  /** Only for speed: it reads these in one query, so that getting them later takes none. */
  prefetch(keys: readonly Key<unknown>[]): Promise<void>;
  /** Runs once the changes are on disk, and never if they are not. */
  afterCommit(callback: () => void): void;
}

export interface Store extends Reader {
  /** The names of the keys that sort between two strings, in order. */
  keysBetween(from: string, to: string): Promise<string[]>;
  /**
   * Happens whole or not at all, and one at a time for a place. Never wait on Discord inside one.
   * `willRead` is only for speed: those keys are fetched in one query with those of other transactions.
   */
  transaction<T>(place: string, work: (tx: Transaction) => Promise<T>, willRead?: Key<unknown>[]): Promise<T>;
  /** Removes the last traces of deleted records from the database's files. */
  scrub(): Promise<void>;
  /** Throws unless the store can be read and written. */
  check(): Promise<void>;
  /** Waits for transactions in flight. */
  close(): Promise<void>;
}

/** What the store tells whoever opened it. */
export interface StoreEvents {
  onDamaged?(error: DamagedRecordError): void;
  /** A failure that no caller is waiting for. */
  onError?(error: unknown): void;
}

export class StoreError extends Error {
  override name = 'StoreError';
}

/** The message names fields and never values, which may hold a pick or a token. */
export class DamagedRecordError extends StoreError {
  readonly kind: string;

  constructor(
    readonly key: Key<unknown>,
    fields: string[],
  ) {
    const [kind = ''] = key.name.split('/');
    super(`A stored "${kind}" record is damaged (${fields.join(', ')}).`);
    this.kind = kind;
  }
}

/** Stands for a damaged record, for callers that must neither fail on it nor write over it. */
export const DAMAGED = Symbol('damaged');

/** For a `catch`. */
export const asDamaged = (error: unknown): typeof DAMAGED => {
  if (error instanceof DamagedRecordError) return DAMAGED;
  throw error;
};

/** The record, or the error that says what is wrong with it. */
export function parseRecord<T>(key: Key<T>, raw: unknown, events?: StoreEvents): T | undefined | DamagedRecordError {
  if (raw === undefined) return undefined;
  // A schema whose fields are all optional would take any object.
  const parsed = key.schema.safeParse(raw instanceof Unreadable ? null : raw);
  if (parsed.success) return parsed.data;
  // A step of a path may be a user's id.
  const fields = parsed.error.issues.map(({ path }) => path.join('.').replace(/\d{15,}/g, '*') || 'the whole record');
  const error = new DamagedRecordError(key, fields);
  events?.onDamaged?.(error);
  return error;
}

export function orThrow<T>(record: T | DamagedRecordError): T {
  if (record instanceof DamagedRecordError) throw record;
  return record;
}

export const orMissing = <T>(record: T | DamagedRecordError): T | undefined =>
  record instanceof DamagedRecordError ? undefined : record;
