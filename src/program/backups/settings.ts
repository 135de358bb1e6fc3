import { dirname, join, resolve } from 'node:path';
import { sqlitePath } from '../../store/open-store.js';

export interface BackupSettings {
  /** Even with no daily backups, it takes the backup before an upgrade or a restore, and the notes of erasures. */
  folder: string;
  /** How many daily backups to keep. Undefined where none are made. */
  daily?: number;
}

const DEFAULT_KEEP = 7;

export function backupSettings(given: {
  DATABASE_URL: string;
  BACKUP_DIR?: string;
  BACKUP_KEEP?: number;
}): BackupSettings {
  const { DATABASE_URL, BACKUP_DIR, BACKUP_KEEP = DEFAULT_KEEP } = given;
  const file = sqlitePath(DATABASE_URL);
  const folder = BACKUP_DIR ?? (file && join(dirname(file), 'backups'));
  if (!folder || /^(off|false|no|none|0)$/i.test(folder)) return { folder: resolve('data/backups') };
  return { folder: resolve(folder), daily: BACKUP_KEEP };
}
