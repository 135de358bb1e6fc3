import pLimit from 'p-limit';
import { type Job, jobKey, jobTime, keyOfJob } from '../../store/keys.js';
import type { Store, Transaction } from '../../store/store.js';
import type { Clock } from '../clock.js';
import { ignoreDamage } from '../result.js';
import { Again, type JobContext, runJob } from './job.js';
import { Queues } from './queues.js';

/** A job as its key gives it. */
export interface DueJob extends Omit<Job, 'values'> {
  key: ReturnType<typeof jobKey>;
}

export interface JobRunner extends Pick<JobContext, 'app' | 'discord'> {
  /** Whether this process runs the place's jobs. */
  covers(place: string): boolean;
  onError(error: unknown, job?: DueJob): void;
  onStart?(lateMs: number): void;
}

/** How soon we find a job that another process wrote. */
const SWEEP_MS = 30_000;
/** Only jobs that are due within this time are held in memory. */
const HORIZON_MS = 45_000;
/** A place has only a few jobs in the shared queue, so places take turns. */
const AT_ONCE = { place: 8, all: 64 };
/** A job that takes longer is waiting for Discord or a lock, and gives its slot to the next. */
const SLOT_MS = 100;

export const backOffMs = (failures: number): number => Math.min(3000 * 1.3 ** failures, 60 * 60_000);

function jobNamed(keyName: string): DueJob {
  const [, dueAt = '', place = '', name = '', digest = ''] = keyName.split('/');
  return { dueAt: Number(dueAt), place, name, key: jobKey(dueAt, place, name, digest) };
}

/** For code that has no scheduler at hand, and no hurry: the next sweep finds the job. */
export const leaveJob = (tx: Transaction, job: Job): void => tx.set(keyOfJob(job), { values: job.values, failures: 0 });

/** Runs stored jobs when they are due. The store says what is to be done, and timers only wake us up. */
export class Scheduler {
  /** By key: how to cancel the timer of each job that is waiting or running. */
  private readonly timers = new Map<string, () => void>();
  private readonly places = new Queues(AT_ONCE.place);
  private readonly shared = pLimit(AT_ONCE.all);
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
    const { values, name, place, dueAt } = job;
    const key = keyOfJob(job);
    tx.set(key, { values, failures });
    tx.afterCommit(() => {
      // The same job may be running, and may have read the store before this change.
      this.forget(key.name);
      this.wakeFor({ name, place, dueAt, key }, dueAt);
    });
  }

  cancel(tx: Transaction, job: Job): void {
    const key = keyOfJob(job);
    tx.delete(key);
    tx.afterCommit(() => this.forget(key.name));
  }

  /** The jobs that are due before a time, the earliest first. */
  async dueBefore(time: number): Promise<DueJob[]> {
    return (await this.store.keysBetween('job/', `job/${jobTime(time)}/`)).map(jobNamed);
  }

  /** Jobs with the `early` name run now even if they are not yet due. */
  start(runner: JobRunner, early?: string): Promise<void> {
    this.runner = runner;
    return this.sweep(early);
  }

  /** Starts no more jobs, and waits for those that are running. The rest stay in the store. */
  async stop(): Promise<void> {
    this.runner = undefined;
    this.cancelSweep();
    for (const cancel of this.timers.values()) cancel();
    await Promise.all(this.running);
  }

  private async sweep(early?: string): Promise<void> {
    this.cancelSweep = this.clock.after(SWEEP_MS, () => this.track(this.sweep()));
    try {
      for (const job of await this.dueBefore(this.clock.now() + HORIZON_MS))
        if (this.runner?.covers(job.place)) this.wakeFor(job, job.name === early ? 0 : job.dueAt);
    } catch (error) {
      this.runner?.onError(error);
    }
  }

  private wakeFor(job: DueJob, at: number): void {
    const { name } = job.key;
    const waitMs = at - this.clock.now();
    if (!this.runner || waitMs > HORIZON_MS || this.timers.has(name)) return;
    // A timer can fire a moment early, so the time is looked at again.
    const wake = (): void => {
      this.timers.delete(name);
      this.wakeFor(job, at);
    };
    const cancel = waitMs > 0 ? this.clock.after(waitMs, wake) : (): void => {};
    this.timers.set(name, cancel);
    if (waitMs <= 0)
      this.track(this.inTurn(job.place, () => this.run(job, at, () => this.timers.get(name) === cancel)));
  }

  private async inTurn(place: string, work: () => Promise<void>): Promise<void> {
    let done: Promise<void> | undefined;
    const start = (release: () => void): void => {
      const timer = setTimeout(release, SLOT_MS);
      done = work().finally(() => {
        clearTimeout(timer);
        release();
      });
    };
    await this.places.run(place, () => this.shared(() => new Promise<void>(start)));
    await done;
  }

  /** `isStillDue` turns false when the job is cancelled or scheduled anew, as its own handler may do. */
  private async run(job: DueJob, at: number, isStillDue: () => boolean): Promise<void> {
    const { runner, store, clock } = this;
    const { name, place, dueAt, key } = job;
    if (!runner || !isStillDue()) return;
    // A job with a time of 0 is due whenever it is found.
    if (at > 0) runner.onStart?.(clock.now() - at);
    let againAt: number | undefined;
    try {
      const stored = await store.get(key).catch(ignoreDamage);
      const next = stored && (await this.attempt(runner, job, stored));
      const isSoon = next?.failures === 0 && next.dueAt < clock.now() + HORIZON_MS;
      if (isSoon) againAt = next.dueAt;
      else if (stored && isStillDue())
        await store.transaction(place, async (tx) => {
          if (!isStillDue()) return;
          tx.delete(key);
          if (next)
            this.schedule(tx, { name, place, dueAt: next.dueAt, values: stored.values as object }, next.failures);
        });
    } catch (error) {
      runner.onError(error, job);
      againAt = Math.max(dueAt, clock.now() + backOffMs(0));
    }
    if (!isStillDue()) return;
    this.timers.delete(key.name);
    if (againAt !== undefined) this.wakeFor(job, againAt);
  }

  /** Says when the job must run again, if it must. */
  private async attempt(
    { app, discord, onError }: JobRunner,
    job: DueJob,
    { values, failures }: { values: unknown; failures: number },
  ): Promise<{ dueAt: number; failures: number } | undefined> {
    try {
      const outcome = await runJob(job.name, { app, discord, place: job.place, dueAt: job.dueAt, failures }, values);
      return outcome instanceof Again ? { dueAt: outcome.at, failures: 0 } : undefined;
    } catch (error) {
      onError(error, job);
      return { dueAt: Math.ceil(this.clock.now() + backOffMs(failures)), failures: failures + 1 };
    }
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
