import { UserError } from '../cli/user-error.js';
import { StoreError } from '../store/store.js';

const UNREACHABLE = /ECONNREFUSED|ECONNRESET|ETIMEDOUT|EHOSTUNREACH|EAI_AGAIN|57P0[13]|timeout|terminated/;

const CAUSES: [RegExp, string][] = [
  [/NOTADB|SQLITE_CORRUPT/, 'the file is damaged or is not a SQLite database, so name another or restore a backup'],
  [/SQLITE_BUSY/, 'another program has the file locked, so close that program'],
  [/SQLITE_FULL|SQLITE_IOERR|ENOSPC/, 'the disk is full or failing, so free some space'],
  [
    /CANTOPEN|READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR|ENOENT/,
    'the file cannot be written there, so name a file in a folder that this user may write to',
  ],
  [/bindings/, 'the SQLite driver is not built, so run "npm rebuild sqlite3"'],
  [/28P01|28000|SASL/, 'PostgreSQL turned down the user or password, so check both'],
  [/3D000/, 'that database does not exist, so create it or correct its name'],
  [/42501/, 'that PostgreSQL user may not create or use tables, so grant it the "public" schema'],
  [/ENOTFOUND/, 'its host was not found, so check the name'],
  [/ERR_INVALID_URL|URI malformed/, 'it is not a valid URL, so percent-encode any special characters in the password'],
  [UNREACHABLE, 'PostgreSQL is not answering, so start it or check the host and port'],
];

const clueIn = (error: unknown): string => `${(error as { code?: string }).code} ${error}`;

export const isUnreachable = (error: unknown): boolean => UNREACHABLE.test(clueIn(error));

/** One sentence, which never repeats the URL: it may hold a password. */
export function storeFailure(error: unknown): UserError {
  const known =
    error instanceof StoreError ? error.message : CAUSES.find(([pattern]) => pattern.test(clueIn(error)))?.[1];
  const cause = known ?? `${error instanceof Error ? error.message : error}, so check the address and the database`;
  return new UserError(`DATABASE_URL cannot be used: ${cause.replace(/\.$/, '')}.`);
}
