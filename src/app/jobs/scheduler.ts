import pLimit, { type LimitFunction } from 'p-limit';
import { jobKey, jobTime } from '../../store/keys.js';
import { type Key, type Store, type Transaction, tryGet } from '../../store/store.js';
import type { Clock } from '../clock.js';

export type JobKind =
  | 'match-deadline'
  | 'tournament-deadline'
  | 'clean-up'
  | 'redraw'
  | 'check-card'
  | 'progress'
  | 'erase'
  | 'scrub'
  | 'delete-copy'
  | 'end-season'
  | 'announce-season'
  | 'live-boards'
  | 'roles'
  | 'take-roles'
  | 'end-hold'
  | 'delete-server';

/** Something to do later. These four values are its key, so scheduling it twice schedules it once. */
export interface Job {
  kind: JobKind;
  place: string;
  id: string;
  dueAt: number;
}

/** It must be safe to run twice, also at once. It throws to be retried with back-off, or returns when to come back. */
export type JobHandler = (job: Job, failures: number) => Promise<{ againAt: number } | undefined>;

export type JobHandlers = Partial<Record<JobKind, JobHandler>>;

export interface JobRunner {
  handlers: JobHandlers;
  /** Whether this process runs the place's jobs. */
  covers(place: string): boolean;
  onError(error: unknown, job?: Job): void;
}

/** How soon we find a job that another process wrote. */
const SWEEP_MS = 30_000;
/** Only jobs that are due within this time are held in memory. */
const HORIZON_MS = 40_000;
/** For each kind, so that slow ones hold up no other. */
const JOBS_AT_ONCE = 32;

const backOffMs = (failures: number): number => Math.min(3000 * 1.3 ** failures, 60 * 60_000);

const keyOf = ({ dueAt, place, kind, id }: Job): Key<{ failures: number }> => jobKey(jobTime(dueAt), place, kind, id);

function jobNamed(name: string): Job {
  const [, dueAt, place = '', kind, ...id] = name.split('/');
  return { dueAt: Number(dueAt), place, kind: kind as JobKind, id: id.join('/') };
}

/** For code that has no scheduler at hand, and no hurry: the next sweep finds the job. */
export const leaveJob = (tx: Transaction, job: Omit<Job, 'dueAt'>): void =>
  tx.set(keyOf({ ...job, dueAt: 0 }), { failures: 0 });

/** Runs stored jobs when they are due. The store says what is to be done, and timers only wake us up. */
export class Scheduler {
  /** By key: how to cancel the timer of each job that is waiting or running. */
  private readonly timers = new Map<string, () => void>();
  private readonly queues = new Map<JobKind, LimitFunction>();
  private readonly running = new Set<Promise<void>>();
  private runner: JobRunner | undefined;
  private cancelSweep = (): void => {};

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  /** The job is saved with whatever else the transaction changes, or not at all. */
  schedule(tx: Transaction, job: Job, failures = 0): void {
    tx.set(keyOf(job), { failures });
    tx.afterCommit(() => this.wakeFor(job, job.dueAt));
  }

  cancel(tx: Transaction, job: Job): void {
    const key = keyOf(job);
    tx.delete(key);
    tx.afterCommit(() => this.forget(key.name));
  }

  /** The jobs that are due before a time, the earliest first. */
  async dueBefore(time: number): Promise<Job[]> {
    return (await this.store.keysBetween(jobKey.under(), jobKey.under(jobTime(time)))).map(jobNamed);
  }

  /** Jobs of the `early` kind run now even if they are not yet due. */
  start(runner: JobRunner, early?: JobKind): Promise<void> {
    this.runner = runner;
    return this.sweep(early);
  }

  /** Starts no more jobs, and waits for those that are running. The rest stay in the store. */
  async stop(): Promise<void> {
    this.runner = undefined;
    this.cancelSweep();
    for (const name of this.timers.keys()) this.forget(name);
    await Promise.all(this.running);
  }

  private async sweep(early?: JobKind): Promise<void> {
    this.cancelSweep = this.clock.after(SWEEP_MS, () => this.track(this.sweep()));
    try {
      for (const job of await this.dueBefore(this.clock.now() + HORIZON_MS))
        if (this.runner?.covers(job.place)) this.wakeFor(job, job.kind === early ? 0 : job.dueAt);
    } catch (error) {
      this.runner?.onError(error);
    }
  }

  private wakeFor(job: Job, at: number): void {
    const waitMs = at - this.clock.now();
    if (!this.runner || waitMs > HORIZON_MS) return;
    const { name } = keyOf(job);
    if (this.timers.has(name)) return;
    const queue = this.queues.get(job.kind) ?? pLimit(JOBS_AT_ONCE);
    this.queues.set(job.kind, queue);
    const wake = (): void => this.track(queue(() => this.run(job)));
    this.timers.set(name, waitMs > 0 ? this.clock.after(waitMs, wake) : () => {});
    if (waitMs <= 0) wake();
  }

  private async run(job: Job): Promise<void> {
    const { runner, store, clock } = this;
    const key = keyOf(job);
    if (!runner || !this.timers.has(key.name)) return;
    let failures = 0;
    let againAt: number | undefined;
    try {
      const stored = await tryGet(store, key);
      if (typeof stored === 'object') failures = stored.failures;
      const handler = runner.handlers[job.kind];
      if (!handler) throw new Error(`There is no handler for a "${job.kind}" job.`);
      againAt = stored && (await handler(job, failures))?.againAt;
      // A handler may have cancelled its own job, in the transaction that did the work.
      if (stored && againAt === undefined && this.timers.has(key.name))
        await store.transaction(job.place, async (tx) => tx.delete(key));
    } catch (error) {
      runner.onError(error, job);
      const dueAt = Math.ceil(clock.now() + backOffMs(failures));
      await store
        .transaction(job.place, async (tx) => {
          tx.delete(key);
          this.schedule(tx, { ...job, dueAt }, failures + 1);
        })
        .catch(() => {
          againAt = dueAt;
        });
    }
    this.forget(key.name);
    if (againAt !== undefined) this.wakeFor(job, againAt);
  }

  private forget(name: string): void {
    this.timers.get(name)?.();
    this.timers.delete(name);
  }

  private track(work: Promise<void>): void {
    this.running.add(work);
    void work.then(() => this.running.delete(work));
  }
}
