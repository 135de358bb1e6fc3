import { setTimeout } from 'node:timers/promises';
import { coalesce } from './coalesce.js';
import { Commit } from './commit.js';
import { type Database, keysUnder, readValues } from './database.js';
import { META } from './define-key.js';
import { checkKey, formatKey } from './keys.js';
import { type Key, orMissing, orThrow, parseRecord, type Store, type StoreEvents, type Transaction } from './store.js';

const TRANSACTIONS_PER_COMMIT = 200;
/** A commit costs much the same however little it holds, so under load we pause to let more gather. */
const GATHER_MS = 20;
const BUSY_TRANSACTIONS = 4;

interface Waiting {
  place: string;
  willRead: Key<unknown>[];
  /** Does the work, and returns how to tell its caller once the commit is on disk. */
  run(commit: Commit): Promise<() => void>;
  fail(error: unknown): void;
}

export type Backing = Pick<Database, 'lockOf' | 'read' | 'write' | 'scrub' | 'verify' | 'close'>;

/** Transactions that arrive while a commit is being written wait, and then share the next one. */
export class BatchingStore implements Store {
  private readonly byLock = new Map<string, { waiting: Waiting[]; drained: Promise<void> }>();
  private readonly read = coalesce((names) => this.readMany(names), GATHER_MS);

  constructor(
    private readonly database: Backing,
    private readonly events: StoreEvents = {},
  ) {}

  async get<T>(key: Key<T>): Promise<T | undefined> {
    return orThrow(parseRecord(key, (await this.read([key.name]))[0], this.events));
  }

  async getMany<T>(keys: readonly Key<T>[]): Promise<(T | undefined)[]> {
    const values = await this.read(keys.map(({ name }) => name));
    return keys.map((key, index) => orMissing(parseRecord(key, values[index], this.events)));
  }

  async list(prefix: string): Promise<string[]> {
    const names = await this.database.read((connection) => keysUnder(connection, prefix));
    return names.map((name) => name.slice(prefix.length));
  }

  keysBetween(from: string, to: string): Promise<string[]> {
    return this.database.read((connection) => connection.keysBetween(from, to, Number.MAX_SAFE_INTEGER));
  }

  transaction<T>(place: string, work: (tx: Transaction) => Promise<T>, willRead: Key<unknown>[] = []): Promise<T> {
    return new Promise((resolve, reject) => {
      const run: Waiting['run'] = (commit) =>
        commit.run(place, work).then(
          (result) => () => resolve(result),
          (error: unknown) => () => reject(error),
        );
      this.enqueue({ place, willRead, run, fail: reject });
    });
  }

  scrub(): Promise<void> {
    return this.database.scrub();
  }

  async check(): Promise<void> {
    await this.transaction(META, async (tx) => tx.set(checkKey, ((await tx.getMany([checkKey]))[0] ?? 0) + 1));
    await this.database.verify();
  }

  async close(): Promise<void> {
    while (this.byLock.size > 0) await Promise.all([...this.byLock.values()].map(({ drained }) => drained));
    await this.database.close();
  }

  private enqueue(transaction: Waiting): void {
    const lock = this.database.lockOf(transaction.place);
    const busy = this.byLock.get(lock);
    if (busy) busy.waiting.push(transaction);
    else {
      const waiting = [transaction];
      this.byLock.set(lock, { waiting, drained: this.drain(lock, waiting) });
    }
  }

  private async drain(lock: string, waiting: Waiting[]): Promise<void> {
    while (waiting.length > 0) {
      let batch: Waiting[] | undefined;
      try {
        const callbacks = await this.database.write(lock, (connection) => {
          // Taken only now, so that whatever arrived while we waited for the lock joins in.
          batch = waiting.splice(0, TRANSACTIONS_PER_COMMIT);
          return runAll(batch, new Commit(connection, this.events));
        });
        for (const callback of callbacks) this.callSafely(callback);
      } catch (error) {
        for (const transaction of batch ?? waiting.splice(0)) transaction.fail(error);
      }
      const isBusy = (batch?.length ?? 0) + waiting.length >= BUSY_TRANSACTIONS;
      if (isBusy && waiting.length < TRANSACTIONS_PER_COMMIT) await setTimeout(GATHER_MS);
    }
    this.byLock.delete(lock);
  }

  private callSafely(callback: () => void): void {
    try {
      callback();
    } catch (error) {
      this.events.onError?.(error);
    }
  }

  private readMany(names: readonly string[]): Promise<unknown[]> {
    return this.database.read((connection) => readValues(connection, names));
  }
}

/** A place's transactions run in order. Different places write different keys, so they run side by side. */
async function runAll(batch: readonly Waiting[], commit: Commit): Promise<(() => void)[]> {
  await commit.fetch([formatKey, ...batch.flatMap(({ willRead }) => willRead)]);
  const byPlace = new Map<string, Waiting[]>();
  for (const waiting of batch) byPlace.set(waiting.place, [...(byPlace.get(waiting.place) ?? []), waiting]);
  const answers: (() => void)[] = [];
  await Promise.all(
    [...byPlace.values()].map(async (inPlace) => {
      for (const { run } of inPlace) answers.push(await run(commit));
    }),
  );
  await commit.flush();
  return [...answers, ...commit.callbacks];
}
