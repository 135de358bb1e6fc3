/** What the running bot tells its host, in the log and in the metrics. Neither ever names a user. */

import { randomInt } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import type { DueJob } from '../app/jobs/scheduler.js';
import { UserError } from '../cli/user-error.js';
import { Stopping } from '../discord/delivery/bot-calls.js';
import { loggable } from '../discord/errors.js';
import type { Written } from '../store/backup.js';
import type { Opened } from '../store/open-store.js';
import type { DamagedRecordError } from '../store/store.js';
import { SAFETY_BACKUP_DAYS } from './backups/folder.js';
import type { BotConfig } from './config.js';
import { rateLimitNotice } from './discord-failure.js';
import type { Health } from './health.js';
import { damagedInBackup } from './store-failure.js';
import { version } from './version.js';

/** A user's own place is named by their id. */
const placeToLog = (place: string): string => (place.startsWith('u') ? "a user's own" : place);

/** Hosting platforms stop a service that does not listen on `PORT`, and make that port public. So it has no metrics. */
export async function startHealth({ HEALTH_PORT, PORT }: BotConfig, log: Logger): Promise<Health | undefined> {
  if (HEALTH_PORT === undefined && PORT === undefined) return undefined;
  const health = new (await import('./health.js')).Health();
  if (HEALTH_PORT !== undefined)
    await health.listen(HEALTH_PORT, { withMetrics: true }).catch(() => {
      throw new UserError(`HEALTH_PORT ${HEALTH_PORT} is taken or not allowed: choose another port.`);
    });
  // Off such a platform, `PORT` may be meant for another program.
  if (PORT !== undefined && PORT !== HEALTH_PORT)
    await health.listen(PORT, { withMetrics: false }).catch(() => {
      log.warn(`PORT ${PORT} is taken or not allowed, so it serves no health check.`);
    });
  return health.isListening ? health : undefined;
}

export class Reporter {
  private readonly damaged = new LRUCache<string, true>({ max: 1000, ttl: 60 * 60_000 });

  constructor(
    readonly log: Logger,
    readonly health: Health | undefined,
  ) {}

  /** Gives a reference, by which the host can find the error that a player tells them of. */
  readonly onError = (error: unknown, source: string, job?: DueJob): string => {
    const reference = `${randomInt(100_000, 1_000_000)}`;
    if (error instanceof Stopping) return reference;
    this.health?.onError();
    const about = job && { job: job.name, place: placeToLog(job.place) };
    this.log.error(
      { source, reference, error: loggable(error), ...about },
      job ? 'A job failed, and will be tried again' : 'Something failed',
    );
    return reference;
  };

  readonly onJobError = (error: unknown, job?: DueJob): void => {
    this.onError(error, job ? `job ${job.name}` : 'scheduler', job);
  };

  /** Once an hour for each record, however often it is read. */
  readonly onDamaged = ({ key, kind, message }: DamagedRecordError): void => {
    if (this.damaged.has(key.name)) return;
    this.damaged.set(key.name, true);
    this.health?.damagedRecords.inc({ kind });
    this.log.error({ kind, place: placeToLog(key.place) }, `${message} Run "rps-bot doctor".`);
  };

  readonly onOpened = ({ database: { location, warning }, isNew, migrated }: Opened): void => {
    this.log.info(`rps-bot ${version} ${isNew ? 'created a new, empty store' : 'opened its store'} at ${location}`);
    if (migrated) this.log.info(`Upgraded the store from format ${migrated.from}`);
    if (migrated?.backup)
      this.log.info(`A backup from before the upgrade is kept for ${SAFETY_BACKUP_DAYS} days at ${migrated.backup}`);
    if (warning) this.log.warn(warning);
  };

  readonly onLongWait = (seconds: number): void => this.log.warn(rateLimitNotice(seconds));

  readonly onShardState = (shard: number, isConnected: boolean): void => {
    if (isConnected) this.log.info({ shard }, 'Connected to the gateway again');
    else this.log.warn({ shard }, 'Lost the gateway, so no command or click arrives until it is back');
  };

  readonly onPictureRefused = (error: unknown): void =>
    this.log.warn({ error: loggable(error) }, 'Discord refused a message with a picture, so it goes as text');

  readonly onBackedUp = ({ file, records, damaged }: Written): void => {
    this.log.info(`Backed up ${records} records to ${file}`);
    if (damaged.length > 0) this.log.warn(damagedInBackup(damaged.length));
  };

  readonly onBackupFailed = (error: unknown): void => {
    this.health?.backupFailures.inc();
    this.log.error({ error: loggable(error) }, 'The daily backup to BACKUP_DIR failed, and will be tried again');
  };
}
