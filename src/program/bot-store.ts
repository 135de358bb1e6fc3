/** Opens the store for the bot, unless that would lose something. */

import { rm } from 'node:fs/promises';
import type { Clock } from '../app/clock.js';
import { ANYWHERE } from '../app/records/restrictions.js';
import { UserError } from '../cli/user-error.js';
import { hasRecords, isEmpty, verifyBackup } from '../store/backup.js';
import { BatchingStore } from '../store/batching-store.js';
import { type Connection, type Database, keysUnder, writeValues } from '../store/database.js';
import { META } from '../store/define-key.js';
import type { Identity } from '../store/host-records.js';
import { readIdentity, writeIdentity } from '../store/identity.js';
import { backupNoteKey, blockedServerKey, restrictionIndexKey } from '../store/keys.js';
import { findStore, openDatabase, openStoreLater, openUpgraded, type UpgradeBackups } from '../store/open-store.js';
import type { Store } from '../store/store.js';
import { failing } from './backups/failure.js';
import { backupsIn, writeSafetyBackup } from './backups/folder.js';
import { unclaimedBackups } from './backups/notes-file.js';
import type { BotConfig } from './config.js';
import type { Reporter } from './reporting.js';
import { isUnreachable, storeFailure } from './store-failure.js';

type Application = NonNullable<Identity['application']>;

const isSound = (path: string): Promise<boolean> =>
  verifyBackup(path).then(
    () => true,
    () => false,
  );

/** The newest sound backup that has records, or else a damaged one, which also shows that there were some. */
async function backupToRestore(folder: string): Promise<string | undefined> {
  const newestFirst = (await backupsIn(folder).catch(failing(`Cannot read the backups in ${folder}`))).reverse();
  // What a restore replaced is the last thing that its host wants back.
  const replaced = newestFirst.filter(({ kind }) => kind === 'before-restore');
  let damaged: string | undefined;
  for (const { path } of [...newestFirst.filter((backup) => !replaced.includes(backup)), ...replaced]) {
    if (!(await hasRecords(path))) continue;
    if (await isSound(path)) return path;
    damaged ??= path;
  }
  return damaged;
}

async function holdsNothing(url: string): Promise<boolean> {
  const database = await openDatabase(url);
  return database.read(isEmpty).finally(() => database.close());
}

/** A supervisor restarts the bot whatever became of its store, and the players would begin again from nothing. */
export async function refuseLostStore(url: string, folder: string): Promise<void> {
  const { exists, location } = await findStore(url);
  if (exists && !(await holdsNothing(url))) return;
  const backup = await backupToRestore(folder);
  if (!backup) return;
  const argument = /^[\w/.-]+$/.test(backup) ? backup : `'${backup}'`;
  throw new UserError(
    `The store at ${location} is ${exists ? 'empty' : 'missing'}, but its backups hold records: run "rps-bot restore ${argument}" to bring it back, move ${folder} away to start afresh, or give a second store a BACKUP_DIR of its own.`,
  );
}

/** Another application is in none of the store's servers, so all of them would count as having removed the bot. */
export function refuseOtherApplication(own: Application | undefined, other: Application): void {
  if (!own || own.id === other.id) return;
  throw new UserError(
    `This store belongs to the application ${own.name} (${own.id}), and DISCORD_TOKEN is for ${other.name} (${other.id}): use the right token or a store in another folder, or move the store on purpose with "rps-bot serve --move-to-application ${other.id}".`,
  );
}

function claimForApplication(database: Database, { id, name }: Application, movesTo?: string): Promise<void> {
  return database.write(database.lockOf(META), async (connection) => {
    const identity = await readIdentity(connection);
    if (movesTo !== id) refuseOtherApplication(identity?.application, { id, name });
    if (identity) await writeIdentity(connection, { ...identity, application: { id, name } });
  });
}

/** Formats before 4 noted no blocks, and a backup from then may be older than some. */
async function noteBlocks(connection: Connection, at: number): Promise<void> {
  const prefixes = {
    'user-block': restrictionIndexKey.under(ANYWHERE, 'ban'),
    'server-block': blockedServerKey.under(),
  };
  for (const [kind, prefix] of Object.entries(prefixes)) {
    const subjects = (await keysUnder(connection, prefix)).map((name) => name.slice(prefix.length));
    await writeValues(
      connection,
      subjects.map((subject) => [backupNoteKey(ANYWHERE, kind, subject).name, { at }]),
    );
  }
}

function upgradeBackups(folder: string, clock: Clock): UpgradeBackups {
  const fail = failing(`The store is unchanged, since its backup from before the upgrade cannot go to ${folder}`);
  return {
    unclaimed: () => unclaimedBackups(folder).catch(fail),
    async backUpAround(connection, migration) {
      const { file } = await writeSafetyBackup(connection, folder, 'before-upgrade', clock.now()).catch(fail);
      try {
        await migration();
        await noteBlocks(connection, clock.now());
        return file;
      } catch (error) {
        // The store stays as it was, and a supervisor's retries must not fill the disk.
        await rm(file);
        throw error;
      }
    },
  };
}

/** `onRefused` hears of a store that could not be reached at first, and then turned out to be one that we must not use. */
export async function openBotStore(
  { DATABASE_URL: url, backups, moveToApplication }: BotConfig,
  { application, clock, report }: { application: Application; clock: Clock; report: Reporter },
  onRefused: (error: UserError) => void,
): Promise<Store> {
  async function open(): Promise<Database> {
    if (backups) await refuseLostStore(url, backups.folder);
    const opened = await openUpgraded(url, backups && upgradeBackups(backups.folder, clock));
    try {
      await claimForApplication(opened.database, application, moveToApplication);
    } catch (error) {
      await opened.database.close();
      throw error;
    }
    report.onOpened(opened);
    return opened.database;
  }

  const events = { onDamaged: report.onDamaged, onError: (error: unknown) => report.onError(error, 'store') };
  try {
    return new BatchingStore(await open(), events);
  } catch (error) {
    // With a health check to report it, we can wait for a database server that is down. Without one, nobody would know.
    if (!report.health || error instanceof UserError || !isUnreachable(error)) throw storeFailure(error);
    report.log.warn(`${storeFailure(error).message} The bot starts anyway, and keeps trying.`);
  }
  const openLater = (): Promise<Database> =>
    open().catch((error: unknown) => {
      if (error instanceof UserError) onRefused(error);
      throw error;
    });
  return openStoreLater(openLater, events);
}
