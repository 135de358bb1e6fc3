import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { sqlitePath } from '../../store/open-store.js';

export interface BackupSettings {
  /** Even with no daily backups, it takes the backup before an upgrade or a restore, and the notes of erasures. */
  folder: string;
  /** How many daily backups to keep. Undefined where none are made. */
  daily?: number;
}

const DEFAULT_KEEP = 7;
const FALLBACK_FOLDER = 'data/backups';

export function backupSettings(given: {
  DATABASE_URL: string;
  BACKUP_DIR?: string;
  BACKUP_KEEP?: number;
}): BackupSettings {
  const { DATABASE_URL, BACKUP_DIR, BACKUP_KEEP = DEFAULT_KEEP } = given;
  const file = sqlitePath(DATABASE_URL);
  const usual = file ? join(dirname(file), 'backups') : FALLBACK_FOLDER;
  const isOff = BACKUP_DIR === undefined ? !file : /^(off|false|no|none|disabled?|0)$/i.test(BACKUP_DIR);
  if (isOff) return { folder: resolve(FALLBACK_FOLDER) };
  const isUsual = BACKUP_DIR === undefined || /^(on|true|yes|enabled?|1)$/i.test(BACKUP_DIR);
  // No shell reads `.env`, so nothing else would expand the tilde.
  return { folder: resolve(isUsual ? usual : BACKUP_DIR.replace(/^~(?=\/|$)/, homedir())), daily: BACKUP_KEEP };
}
