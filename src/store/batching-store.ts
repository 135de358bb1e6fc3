import { setTimeout } from 'node:timers/promises';
import { coalesce } from './coalesce.js';
import { Commit } from './commit.js';
import { type Database, keysUnder, readValues } from './database.js';
import { probeKey } from './keys.js';
import { type Key, parseRecord, type Store, type Transaction } from './store.js';

const JOBS_PER_COMMIT = 200;
/** A commit costs much the same however little it holds, so a busy lane pauses to let more gather. */
const GATHER_MS = 20;
const BUSY_JOBS = 4;

interface Job {
  place: string;
  /** Does the work, and returns how to tell its caller once the commit is on disk. */
  run(commit: Commit): Promise<() => void>;
  fail(error: unknown): void;
}

/** Transactions that arrive while a commit is being written wait, and then share the next one. */
export class BatchingStore implements Store {
  private readonly lanes = new Map<string, { waiting: Job[]; drained: Promise<void> }>();
  private readonly read = coalesce((names) => this.readMany(names));

  constructor(private readonly database: Omit<Database, 'location' | 'snapshot'>) {}

  async get<T>(key: Key<T>): Promise<T | undefined> {
    return parseRecord(key, await this.read(key.name));
  }

  async getMany<T>(keys: readonly Key<T>[]): Promise<(T | undefined)[]> {
    const values = await this.readMany(keys.map(({ name }) => name));
    return keys.map((key, index) => parseRecord(key, values[index]));
  }

  async list(prefix: string): Promise<string[]> {
    const names = await this.database.read((connection) => keysUnder(connection, prefix));
    return names.map((name) => name.slice(prefix.length));
  }

  transaction<T>(place: string, work: (tx: Transaction) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run: Job['run'] = (commit) =>
        commit.run(work).then(
          (result) => () => resolve(result),
          (error: unknown) => () => reject(error),
        );
      this.enqueue({ place, run, fail: reject });
    });
  }

  scrub(): Promise<void> {
    return this.database.scrub();
  }

  async check(): Promise<void> {
    await this.transaction('meta', async (tx) => tx.set(probeKey, ((await tx.get(probeKey)) ?? 0) + 1));
    await this.database.verify();
  }

  async close(): Promise<void> {
    while (this.lanes.size > 0) await Promise.all([...this.lanes.values()].map(({ drained }) => drained));
    await this.database.close();
  }

  private enqueue(job: Job): void {
    const lane = this.database.laneOf(job.place);
    const busy = this.lanes.get(lane);
    if (busy) busy.waiting.push(job);
    else {
      const waiting = [job];
      this.lanes.set(lane, { waiting, drained: this.drain(lane, waiting) });
    }
  }

  private async drain(lane: string, waiting: Job[]): Promise<void> {
    while (waiting.length > 0) {
      let jobs: Job[] | undefined;
      try {
        const answers = await this.database.write(lane, (connection) => {
          // Taken only now, so that whatever arrived while we waited for the lock joins in.
          jobs = waiting.splice(0, JOBS_PER_COMMIT);
          return runAll(jobs, new Commit(connection));
        });
        for (const answer of answers) answer();
      } catch (error) {
        for (const job of jobs ?? waiting.splice(0)) job.fail(error);
      }
      const isBusy = (jobs?.length ?? 0) + waiting.length >= BUSY_JOBS;
      if (isBusy && waiting.length < JOBS_PER_COMMIT) await setTimeout(GATHER_MS);
    }
    this.lanes.delete(lane);
  }

  private readMany(names: readonly string[]): Promise<unknown[]> {
    return this.database.read((connection) => readValues(connection, names));
  }
}

/** A place's jobs run in order. Different places share no keys, so they run side by side and share their reads. */
async function runAll(jobs: readonly Job[], commit: Commit): Promise<(() => void)[]> {
  const latest = new Map<string, Promise<unknown>>();
  const answers = await Promise.all(
    jobs.map((job) => {
      const answer = latest.get(job.place)?.then(() => job.run(commit)) ?? job.run(commit);
      latest.set(job.place, answer);
      return answer;
    }),
  );
  await commit.flush();
  return [...answers, ...commit.callbacks];
}
