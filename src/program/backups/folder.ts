/** The files in a backup folder. Other stores and the host may keep files there too. */

import { existsSync, renameSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { DAY_MS } from '../../game/time/calendar.js';
import { type Header, readHeader, type Written, writeBackup } from '../../store/backup.js';
import type { Connection } from '../../store/database.js';
import type { Identity } from '../../store/host-records.js';

/** How long the backup from before an upgrade or a restore stays. The privacy policy states it. */
export const SAFETY_BACKUP_DAYS = 7;

type Kind = 'daily' | 'before-upgrade' | 'before-restore';

/** Such as `rps-2031-01-15T060000Z.backup` or `rps-2031-01-15T060000Z-before-upgrade.backup`. */
const OUR_NAME = /^rps-(\d{4}-\d\d-\d\d)T(\d\d)(\d\d)(\d\d)Z(?:-(before-upgrade|before-restore))?\.(.+)$/;

export function nameFor(kind: Kind, time: number, extension = 'backup'): string {
  const date = new Date(time).toISOString().replace(/:|\.\d+/g, '');
  return `rps-${date}${kind === 'daily' ? '' : `-${kind}`}.${extension}`;
}

function readName(name: string): { kind: Kind; time: number; extension: string } | undefined {
  const [, day, hour, minute, second, kind = 'daily', extension] = OUR_NAME.exec(name) ?? [];
  return extension
    ? { kind: kind as Kind, time: Date.parse(`${day}T${hour}:${minute}:${second}Z`), extension }
    : undefined;
}

export interface BackupFile {
  name: string;
  path: string;
  /** Undefined for a backup that the host named. */
  kind?: Kind;
  madeAt: number;
  /** Undefined if the file is too damaged to say. */
  header?: Header;
}

/** A folder that does not exist has no files, and neither does a path that is no folder. */
export const namesIn = (folder: string): Promise<string[]> =>
  readdir(folder).catch((error: NodeJS.ErrnoException) =>
    error.code === 'ENOENT' || error.code === 'ENOTDIR' ? [] : Promise.reject(error),
  );

/** Undefined for a backup before format 4 that the host named. */
export const timeOfBackup = (path: string, header?: Header): number | undefined =>
  readName(basename(path))?.time ?? header?.madeAt;

/** Oldest first. */
export async function backupsIn(folder: string): Promise<BackupFile[]> {
  const backups: BackupFile[] = [];
  for (const name of (await namesIn(folder)).filter((name) => name.endsWith('.backup'))) {
    const path = join(folder, name);
    const header = await readHeader(path);
    const kind = readName(name)?.kind;
    if (header || kind)
      backups.push({ name, path, kind, header, madeAt: timeOfBackup(path, header) ?? (await stat(path)).mtimeMs });
  }
  return backups.sort((a, b) => a.madeAt - b.madeAt);
}

/** A restored copy has its original's id. If both go on running, each has only its own of the backups made since. */
export function isBackupOf({ id, olderBackups, restoredAt }: Identity, { name, header, madeAt }: BackupFile): boolean {
  if (!header?.storeId) return olderBackups.includes(name);
  return header.storeId === id && (header.restoredAt === restoredAt || madeAt < (restoredAt ?? 0));
}

export const makeFolder = (folder: string): Promise<unknown> => mkdir(folder, { recursive: true, mode: 0o700 });

/** Gives a finished backup the first name that is free, so that it overwrites nothing. */
export function publishAs(kind: Kind, folder: string, time: number, partial: string): string {
  const path = join(folder, nameFor(kind, time));
  if (existsSync(path)) return publishAs(kind, folder, time + 1000, partial);
  renameSync(partial, path);
  return path;
}

export async function writeSafetyBackup(
  connection: Connection,
  folder: string,
  kind: Exclude<Kind, 'daily'>,
  madeAt: number,
): Promise<Written> {
  await makeFolder(folder);
  const publish = async (partial: string): Promise<string> => publishAs(kind, folder, madeAt, partial);
  return writeBackup(connection, { file: join(folder, nameFor(kind, madeAt)), madeAt, publish });
}

/** A backup that is under way is written to all the time, and may have been given its name by now. */
const isAbandoned = (partial: string): Promise<boolean> =>
  stat(partial).then(
    ({ mtimeMs }) => mtimeMs + 60 * 60_000 < Date.now(),
    () => false,
  );

/** Deletes the backups from before upgrades and restores whose days are up, and what a crash left of any backup. */
export async function deleteExpired(folder: string, now: number): Promise<void> {
  for (const name of await namesIn(folder)) {
    const named = readName(name);
    if (!named) continue;
    const path = join(folder, name);
    const isSafetyBackup = named.kind !== 'daily' && /^(backup|sqlite(-wal|-shm)?)$/.test(named.extension);
    const isExpired = isSafetyBackup
      ? named.time + SAFETY_BACKUP_DAYS * DAY_MS < now
      : /^backup\.\d+\.partial$/.test(named.extension) && (await isAbandoned(path));
    if (isExpired) await rm(path, { force: true });
  }
}
