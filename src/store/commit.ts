import { chunks } from '../game/lists.js';
import { coalesce } from './coalesce.js';
import { type Connection, KEYS_PER_CALL, keysUnder, readValues } from './database.js';
import { parseRecord, type Transaction } from './store.js';

/** New values by key. Undefined deletes. */
type Changes = Map<string, unknown>;

/**
 * Several transactions that share one database commit. Each keeps its writes to itself until it has
 * succeeded, so one that throws leaves nothing behind and does not undo the others.
 */
export class Commit {
  readonly callbacks: (() => void)[] = [];
  private readonly changes: Changes = new Map();
  private readonly read: (name: string) => Promise<unknown>;
  private readFailure: unknown;

  constructor(private readonly connection: Connection) {
    this.read = coalesce((names) => this.watched(readValues(connection, names)));
  }

  async run<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const own: Changes = new Map();
    const callbacks: (() => void)[] = [];
    const get: Transaction['get'] = async (key) => {
      const changes = own.has(key.name) ? own : this.changes;
      return parseRecord(key, changes.has(key.name) ? changes.get(key.name) : await this.read(key.name));
    };
    const result = await work({
      get,
      getMany: (keys) => Promise.all(keys.map(get)),
      list: (prefix) => this.list(prefix, own),
      set: (key, value) => own.set(key.name, value),
      delete: (key) => own.set(key.name, undefined),
      afterCommit: (callback) => callbacks.push(callback),
    });
    for (const [name, value] of own) this.changes.set(name, value);
    this.callbacks.push(...callbacks);
    return result;
  }

  async flush(): Promise<void> {
    // After a failed statement the database may have rolled back, and later writes would stand alone.
    if (this.readFailure) throw this.readFailure;
    const entries = [...this.changes].map(([key, value]) => ({ key, value }));
    const written = entries.filter(({ value }) => value !== undefined);
    const deleted = entries.filter(({ value }) => value === undefined).map(({ key }) => key);
    for (const chunk of chunks(written, KEYS_PER_CALL)) await this.connection.keyv.setMany(chunk);
    for (const chunk of chunks(deleted, KEYS_PER_CALL)) await this.connection.keyv.deleteMany(chunk);
  }

  private async list(prefix: string, own: Changes): Promise<string[]> {
    const names = new Set(await this.watched(keysUnder(this.connection, prefix)));
    for (const [name, value] of [...this.changes, ...own]) {
      if (value === undefined) names.delete(name);
      else if (name.startsWith(prefix)) names.add(name);
    }
    return [...names].sort().map((name) => name.slice(prefix.length));
  }

  private watched<T>(reading: Promise<T>): Promise<T> {
    return reading.catch((error: unknown) => {
      this.readFailure = error;
      throw error;
    });
  }
}
