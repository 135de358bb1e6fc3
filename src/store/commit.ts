import { at } from '../game/lists.js';
import { coalesce } from './coalesce.js';
import { type Connection, keysUnder, readValues, writeValues } from './database.js';
import { refuseNewerFormat } from './format.js';
import { formatKey } from './keys.js';
import { type Key, orMissing, orThrow, parseRecord, StoreError, type StoreEvents, type Transaction } from './store.js';

/** New values by key. Undefined deletes. */
type Changes = Map<string, unknown>;

/**
 * Several transactions that share one database commit. Each keeps its writes to itself until it has
 * succeeded, so one that throws leaves nothing behind and does not undo the others.
 */
export class Commit {
  readonly callbacks: (() => void)[] = [];
  private readonly changes: Changes = new Map();
  private readonly query = coalesce((names) => this.notingFailure(readValues(this.connection, names)));
  /** Nobody else can write while we hold the lock, so what has been read stays true. */
  private readonly stored = new Map<string, unknown>();
  private readFailure: unknown;

  constructor(
    private readonly connection: Connection,
    private readonly events: StoreEvents,
  ) {}

  /** Reads whichever of these have not been read yet. */
  async fetch(keys: readonly Key<unknown>[]): Promise<void> {
    const names = keys.map(({ name }) => name).filter((name) => !this.stored.has(name));
    if (names.length === 0) return;
    (await this.query(names)).forEach((value, index) => void this.stored.set(at(names, index), value));
  }

  async run<T>(place: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const own: Changes = new Map();
    const callbacks: (() => void)[] = [];
    let isOver = false;
    const newest = (name: string): Changes =>
      own.has(name) ? own : this.changes.has(name) ? this.changes : this.stored;
    const parse = <Value>(key: Key<Value>): ReturnType<typeof parseRecord<Value>> =>
      parseRecord(key, newest(key.name).get(key.name), this.events);
    const write = (key: Key<unknown>, value: unknown): void => {
      if (key.place !== place || isOver) {
        const when = isOver ? 'after its transaction ended' : "in another place's transaction";
        throw new StoreError(`A "${key.name.split('/')[0]}" record was written ${when}.`);
      }
      own.set(key.name, value);
      if (key.index) own.set(key.index, value === undefined ? undefined : true);
    };
    const result = await work({
      get: async (key) => {
        if (!newest(key.name).has(key.name)) await this.fetch([key]);
        return orThrow(parse(key));
      },
      getMany: async (keys) => {
        await this.fetch(keys);
        return keys.map((key) => orMissing(parse(key)));
      },
      list: (prefix) => this.list(prefix, own),
      prefetch: (keys) => this.fetch(keys),
      set: write,
      delete: (key) => write(key, undefined),
      afterCommit: (callback) => callbacks.push(callback),
    }).finally(() => {
      isOver = true;
    });
    for (const [name, value] of own) this.changes.set(name, value);
    this.callbacks.push(...callbacks);
    return result;
  }

  async flush(): Promise<void> {
    // A newer release may have migrated the store while this process was running.
    await this.fetch([formatKey]);
    refuseNewerFormat(Number(this.stored.get(formatKey.name) ?? 0));
    // After a failed statement the database may have rolled back, and later writes would stand alone.
    if (this.readFailure) throw this.readFailure;
    await writeValues(this.connection, this.changes);
  }

  private async list(prefix: string, own: Changes): Promise<string[]> {
    const names = new Set(await this.notingFailure(keysUnder(this.connection, prefix)));
    for (const [name, value] of [...this.changes, ...own]) {
      if (value === undefined) names.delete(name);
      else if (name.startsWith(prefix)) names.add(name);
    }
    return [...names].sort().map((name) => name.slice(prefix.length));
  }

  private notingFailure<T>(reading: Promise<T>): Promise<T> {
    return reading.catch((error: unknown) => {
      this.readFailure = error;
      throw error;
    });
  }
}
