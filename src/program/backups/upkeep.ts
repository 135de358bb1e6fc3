import { rm, stat } from 'node:fs/promises';
import type { App } from '../../app/app.js';
import { applyPendingNotes } from '../../app/privacy/apply-notes.js';
import { dropNotesBefore } from '../../app/records/backup-notes.js';
import { ignoreDamage } from '../../app/result.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { identityKey } from '../../store/keys.js';
import { backupsIn, deleteExpired, isBackupOf, SAFETY_BACKUP_DAYS } from './folder.js';
import { saveNotes } from './notes-file.js';
import type { BackupSettings } from './settings.js';

/** How soon the file has a note that another process made. The privacy policy states it. */
const NOTES_EVERY_MS = 30_000;
const TIDY_EVERY_MS = 60 * 60_000;
const LOG_EVERY_MS = 10 * 60_000;

/** Keeps the notes of erasures and blocks beside the backups, and deletes whatever there has had its time. */
export class BackupUpkeep {
  private cancel = (): void => {};
  private running: Promise<void> = Promise.resolve();
  private tidiedAt = -Infinity;
  private failedAt = -Infinity;

  constructor(
    private readonly app: App,
    private readonly settings: BackupSettings,
    private readonly sqliteFile: string | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Settles when the first round is done. */
  start(): Promise<void> {
    this.cancel = this.app.clock.after(NOTES_EVERY_MS, () => void this.start());
    this.running = this.running.then(() => this.tidyIfDue().catch(this.report)).then(this.saveNotes);
    return this.running;
  }

  stop(): Promise<void> {
    this.cancel();
    return this.running;
  }

  readonly saveNotes = (): Promise<void> => saveNotes(this.app.store, this.settings.folder).catch(this.report);

  private readonly report = (error: unknown): void => {
    const now = this.app.clock.now();
    if (now < this.failedAt + LOG_EVERY_MS) return;
    this.failedAt = now;
    this.onError(error);
  };

  private async tidyIfDue(): Promise<void> {
    const { app } = this;
    const { folder, daily } = this.settings;
    const now = app.clock.now();
    if (now < this.tidiedAt + TIDY_EVERY_MS) return;
    // A restore that was interrupted may have left some.
    await applyPendingNotes(app);
    await deleteExpired(folder, now);
    await this.deleteFormatCopies(now);

    const identity = await app.store.get(identityKey).catch(ignoreDamage);
    const oldest = (await backupsIn(folder)).find((backup) => identity && isBackupOf(identity, backup));
    // A backup may be under way. With no daily ones, the host's own are probably somewhere that we cannot see.
    const leastMs = (daily ? 1 : SAFETY_BACKUP_DAYS) * DAY_MS;
    const since = Math.min(oldest?.madeAt ?? now, now - leastMs);
    await saveNotes(app.store, folder, since);
    await dropNotesBefore(app, since);
    this.tidiedAt = now;
  }

  /** Formats 2 and 3 put a copy beside the store when they migrated it, and promised to delete it. */
  private async deleteFormatCopies(now: number): Promise<void> {
    for (const format of this.sqliteFile ? [1, 2] : []) {
      const copy = `${this.sqliteFile}.format-${format}`;
      const found = await stat(copy).catch(() => undefined);
      if (found && found.mtimeMs + SAFETY_BACKUP_DAYS * DAY_MS < now) await rm(copy);
    }
  }
}
