import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Clock } from '../app/clock.js';
import { DAY_MS } from '../game/calendar.js';
import { hasRecords, type Written, writeBackup } from '../store/backup.js';
import { META } from '../store/define-key.js';
import { backupClaimKey } from '../store/keys.js';
import { openDatabase } from '../store/open-store.js';
import { getIfSound, type Store, type Transaction } from '../store/store.js';

const RETRY_MS = 10 * 60_000;
/** How long a process that has crashed keeps the others from backing up. One that is working renews its claim. */
const CLAIM_MS = 10 * 60_000;
const RENEW_MS = 60_000;
/** A backup, or what a crash left of one. */
const OUR_NAME = /^rps-(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)Z\.backup(\.\d+\.partial)?$/;

const nameAt = (time: number): string => `rps-${new Date(time).toISOString().replace(/:|\.\d+/g, '')}.backup`;
const timeIn = (name: string): number => Date.parse(name.replace(OUR_NAME, '$1T$2:$3:$4Z'));
const isPartial = (name: string): boolean => name.endsWith('.partial');

function newestIn(names: string[]): number {
  const newest = names.findLast((name) => !isPartial(name));
  return newest ? timeIn(newest) : -Infinity;
}

export interface BackupPlan {
  url: string;
  folder: string;
  keep: number;
  onDone(file: string, written: Written): void;
  onError(error: unknown): void;
}

class ClaimLost extends Error {}

/** Writes a dated backup whenever the newest in the folder is a day old, and deletes the oldest. */
export class DailyBackups {
  private cancel = (): void => {};
  private running: Promise<void> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly plan: BackupPlan,
  ) {}

  start(): void {
    const startedAt = this.clock.now();
    this.running = this.backUpIfDue()
      .catch((error: unknown) => {
        if (!(error instanceof ClaimLost)) this.plan.onError(error);
        return RETRY_MS;
      })
      .then((waitMs) => {
        if (!this.isStopped) this.cancel = this.clock.after(startedAt + waitMs - this.clock.now(), () => this.start());
      });
  }

  stop(): Promise<void> {
    this.isStopped = true;
    this.cancel();
    return this.running;
  }

  /** Infinity while the folder has no backup, or cannot be read. */
  async ageMs(): Promise<number> {
    const now = this.clock.now();
    return now - newestIn(await this.names(now).catch(() => []));
  }

  /** A date in the future comes from a wrong clock, and must neither stop the backups nor take their places. */
  private async names(now: number): Promise<string[]> {
    return (await readdir(this.plan.folder)).filter((name) => OUR_NAME.test(name) && timeIn(name) <= now).sort();
  }

  /** Returns how long after it began to look again. */
  private async backUpIfDue(): Promise<number> {
    await mkdir(this.plan.folder, { recursive: true });
    const by = randomUUID();
    const claim = (tx: Transaction): void => tx.set(backupClaimKey, { by, until: this.clock.now() + CLAIM_MS });
    await this.store.transaction(META, async (tx) => {
      if (((await getIfSound(tx, backupClaimKey))?.until ?? 0) > this.clock.now()) throw new ClaimLost();
      claim(tx);
    });
    const renew = (): void => {
      stopRenewing = this.clock.after(RENEW_MS, renew);
      // A claim that cannot be renewed is found out when the backup is to be published.
      this.whileClaimed(by, claim).catch(() => {});
    };
    let stopRenewing = this.clock.after(RENEW_MS, renew);
    try {
      const now = this.clock.now();
      const names = await this.names(now);
      const waitMs = newestIn(names) + DAY_MS - now;
      if (waitMs > 0) return waitMs;
      await this.backUp(by, nameAt(now), names);
      return DAY_MS;
    } finally {
      stopRenewing();
      await this.whileClaimed(by, (tx) => tx.delete(backupClaimKey));
    }
  }

  private whileClaimed(by: string, work: (tx: Transaction) => unknown): Promise<void> {
    return this.store.transaction(META, async (tx) => {
      if ((await getIfSound(tx, backupClaimKey))?.by !== by) throw new ClaimLost();
      await work(tx);
    });
  }

  private async backUp(by: string, name: string, earlier: string[]): Promise<void> {
    const { url, folder, keep, onDone } = this.plan;
    // A connection of its own, so that players' reads do not wait behind it.
    const database = await openDatabase(url);
    // A process that stalled may have lost its claim, and then the backup is the other's to make.
    const publish: typeof rename = (from, to) => this.whileClaimed(by, () => rename(from, to));
    const written = await writeBackup(database, join(folder, name), publish).finally(() => database.close());
    // An empty backup takes nobody's place, so that a lost store cannot push out the backups that would bring it back.
    let room = keep - Number(written.records > 0);
    for (const old of earlier.reverse()) {
      const isKept = !isPartial(old) && (await hasRecords(join(folder, old))) && room-- > 0;
      if (!isKept) await rm(join(folder, old), { force: true });
    }
    onDone(join(folder, name), written);
  }
}
