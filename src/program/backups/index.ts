import type { App } from '../../app/app.js';
import { sqlitePath } from '../../store/open-store.js';
import type { Reporter } from '../reporting.js';
import { DailyBackups } from './daily.js';
import type { BackupSettings } from './settings.js';
import { BackupUpkeep } from './upkeep.js';

/** All that a running bot does in its backup folder. Of several processes, only one does it. */
export class Backups {
  private readonly daily: DailyBackups | undefined;
  private readonly upkeep: BackupUpkeep;

  constructor(app: App, url: string, settings: BackupSettings, report: Reporter) {
    const { folder, daily: keep } = settings;
    const events = { onDone: report.onBackedUp, onError: report.onBackupFailed };
    this.daily = keep ? new DailyBackups(app.store, app.clock, { url, folder, keep, ...events }) : undefined;
    this.upkeep = new BackupUpkeep(app, settings, sqlitePath(url), (error) => report.onError(error, 'backup folder'));
    app.onNoted = this.upkeep.saveNotes;
  }

  async start(): Promise<void> {
    await this.upkeep.start();
    this.daily?.start();
  }

  async stop(): Promise<void> {
    await Promise.all([this.daily?.stop(), this.upkeep.stop()]);
  }

  /** Undefined where no daily backups are made. */
  readonly ageMs = async (): Promise<number | undefined> => this.daily?.ageMs();
}
