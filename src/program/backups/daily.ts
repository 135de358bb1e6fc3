import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Clock } from '../../app/clock.js';
import { ignoreDamage } from '../../app/result.js';
import { secretFor } from '../../app/secrets.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { hasRecords, type Publish, type Written, writeBackup } from '../../store/backup.js';
import { META } from '../../store/define-key.js';
import { backupClaimKey, identityKey } from '../../store/keys.js';
import { openDatabase } from '../../store/open-store.js';
import { type Store, StoreError, type Transaction } from '../../store/store.js';
import { requireStore } from '../store-failure.js';
import { type BackupFile, backupsIn, isBackupOf, makeFolder, nameFor, publishAs } from './folder.js';

/** A new store's first records must not wait a day for their backup. */
const WHILE_EMPTY_MS = 60 * 60_000;
const RETRY_MS = 10 * 60_000;
/** How long a process that has crashed keeps the others from backing up. One that is working renews its claim. */
const CLAIM_MS = 10 * 60_000;
const RENEW_MS = 60_000;

const newestOf = (backups: BackupFile[]): number => backups.at(-1)?.madeAt ?? -Infinity;

export interface BackupPlan {
  url: string;
  folder: string;
  keep: number;
  onDone(written: Written): void;
  onError(error: unknown): void;
}

class ClaimLost extends Error {}

/** Writes a dated backup whenever this store's newest is a day old, and deletes its oldest. */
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
    return now - newestOf(await this.ownBackups(now).catch(() => []));
  }

  /** A date in the future comes from a wrong clock, and must neither stop the backups nor take their places. */
  private async ownBackups(now: number): Promise<BackupFile[]> {
    const identity = await this.store.get(identityKey);
    if (!identity) throw new StoreError('The store has lost its id, so it may have lost its records. Restart the bot.');
    const daily = (await backupsIn(this.plan.folder)).filter(({ kind, madeAt }) => kind === 'daily' && madeAt <= now);
    return daily.filter((backup) => isBackupOf(identity, backup));
  }

  /** Returns how long after it began to look again. */
  private async backUpIfDue(): Promise<number> {
    await makeFolder(this.plan.folder);
    const by = randomUUID();
    const claim = (tx: Transaction): void => tx.set(backupClaimKey, { by, until: this.clock.now() + CLAIM_MS });
    await this.store.transaction(META, async (tx) => {
      if (((await tx.get(backupClaimKey).catch(ignoreDamage))?.until ?? 0) > this.clock.now()) throw new ClaimLost();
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
      const earlier = await this.ownBackups(now);
      const newest = earlier.at(-1);
      const waitMs = newest && (await hasRecords(newest.path)) ? newest.madeAt + DAY_MS - now : 0;
      if (waitMs > 0) return waitMs;
      return (await this.backUp(by, now, earlier)).records > 0 ? DAY_MS : WHILE_EMPTY_MS;
    } finally {
      stopRenewing();
      await this.whileClaimed(by, (tx) => tx.delete(backupClaimKey));
    }
  }

  private whileClaimed<T>(by: string, work: (tx: Transaction) => T): Promise<T> {
    return this.store.transaction(META, async (tx) => {
      if ((await tx.get(backupClaimKey).catch(ignoreDamage))?.by !== by) throw new ClaimLost();
      return work(tx);
    });
  }

  private async backUp(by: string, madeAt: number, earlier: BackupFile[]): Promise<Written> {
    const { url, folder, keep, onDone } = this.plan;
    // Opening would create a store in the place of one that has been deleted.
    await requireStore(url);
    // A connection of its own, so that players' reads do not wait behind it.
    const database = await openDatabase(url);
    // A process that stalled may have lost its claim, and then the backup is the other's to make.
    const publish: Publish = (partial) => this.whileClaimed(by, () => publishAs('daily', folder, madeAt, partial));
    const target = { file: join(folder, nameFor('daily', madeAt)), madeAt, publish };
    const written = await database
      .snapshot((connection) => writeBackup(connection, target))
      .finally(() => database.close());
    // The secret is never deleted. So a store that has been backed up with records can be empty only through a loss.
    if (written.records > 0) await secretFor(this.store, 'hashes').catch(ignoreDamage);

    // An empty backup takes nobody's place.
    let room = written.records > 0 ? keep - 1 : keep;
    for (const { path } of earlier.toReversed()) {
      if (room > 0 && (await hasRecords(path))) room--;
      else await rm(path, { force: true });
    }
    onDone(written);
    return written;
  }
}
