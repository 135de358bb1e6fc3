import { UserError } from '../cli/user-error.js';
import { findStore } from '../store/open-store.js';
import { DriverError } from '../store/sqlite-file.js';
import { StoreError } from '../store/store.js';

const REFUSED = /ECONNREFUSED/;
const SILENT = /ECONNRESET|ETIMEDOUT|EHOSTUNREACH|EAI_AGAIN|57P0[13]|timeout|terminated|server_login_retry/;

/** The first pattern that matches names the cause. Poolers such as PgBouncer use words where PostgreSQL has a code. */
const CAUSES: [RegExp, string][] = [
  [/NOTADB|SQLITE_CORRUPT/, 'the file is damaged or is not a SQLite database, so name another or restore a backup'],
  [/SQLITE_BUSY/, 'another program has the file locked, so close that program'],
  [/SQLITE_FULL|SQLITE_IOERR|ENOSPC/, 'the disk is full or failing, so free some space'],
  [/ENOENT.*\.s\.PGSQL/, 'PostgreSQL has no socket in that folder, so start it or check the host'],
  [
    /CANTOPEN|READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|EISDIR|ENOENT/,
    'the file cannot be written there, so name a file in a folder that this user may write to',
  ],
  [/does not support SSL/, 'that PostgreSQL server has no TLS, so turn TLS on there or use sslmode=prefer'],
  [/ALTNAME_INVALID/, "PostgreSQL's TLS certificate is for another host, so use the name that it was issued for"],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    "PostgreSQL's TLS certificate is out of date, so renew it or check the clock",
  ],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_SIGNATURE/,
    "PostgreSQL's TLS certificate is not signed by a trusted authority, so add sslrootcert=FILE with your provider's CA certificate",
  ],
  [/client certificate|certificate required/, 'PostgreSQL wants a TLS client certificate, so add sslcert and sslkey'],
  [
    /(SSL|TLS).*required|connection is insecure/i,
    'PostgreSQL takes only TLS connections, so put sslmode=require or sslmode=verify-full in the URL',
  ],
  [
    /pg_hba.*(no encryption|SSL off)/,
    'PostgreSQL does not let that user in from here without TLS, so use sslmode=require or check its pg_hba.conf',
  ],
  [/pg_hba/, "PostgreSQL does not let that user in from here, so add this machine's address to those that it allows"],
  [
    /before secure TLS connection/,
    'PostgreSQL hung up in the TLS handshake, so leave out sslnegotiation=direct unless the server is 17 or later',
  ],
  [/ERR_SSL|ERR_OSSL|EPROTO/, 'the TLS handshake with PostgreSQL failed, so check the port, sslcert and sslkey'],
  [/3D000|no such database/, 'that database does not exist, so create it or correct its name'],
  [/28P01|28000|SASL|authentication failed|no such user/, 'PostgreSQL turned down the user or password, so check both'],
  [/denied for database/, 'that PostgreSQL user may not connect to that database, so grant it CONNECT'],
  [/42501/, 'that PostgreSQL user may not use the keyv table, so grant it SELECT, INSERT, UPDATE and DELETE'],
  [/25006/, 'that PostgreSQL server is read-only, so name the primary'],
  [/53300|no more connections/, 'PostgreSQL has no connection to spare, so close some or raise its limit'],
  [
    /unsupported startup parameter/,
    'the pooler before PostgreSQL refuses an option in the URL, so remove it and set it with ALTER ROLE',
  ],
  [/ENOTFOUND/, 'its host was not found, so check the name'],
  [/ENETUNREACH/, "this machine has no route to its host, which may be IPv6 only, so use your provider's IPv4 address"],
  [/ERR_INVALID_URL|URI malformed/, 'it is not a valid URL, so percent-encode any special characters in the password'],
  [REFUSED, 'PostgreSQL is not answering, as the connection was refused, so start it or check the host and port'],
  [SILENT, 'PostgreSQL is not answering, so check that it is up and that no firewall is in the way'],
];

const clueIn = (error: unknown): string => `${(error as { code?: string }).code} ${error}`;

export const isUnreachable = (error: unknown): boolean => [REFUSED, SILENT].some((kind) => kind.test(clueIn(error)));

/** One sentence, which never repeats the URL: it may hold a password. */
export function storeFailure(error: unknown): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof DriverError) {
    const why = error.message.replace(/\. Tried:$/, '').replace(/\S*node_sqlite3\.node/g, 'its binary');
    return new UserError(
      `The SQLite driver cannot load (${why}): install Python, make and a C++ compiler, then run "npm rebuild sqlite3 --build-from-source".`,
    );
  }
  const known =
    error instanceof StoreError ? error.message : CAUSES.find(([pattern]) => pattern.test(clueIn(error)))?.[1];
  const cause = known ?? `${error instanceof Error ? error.message : error}, so check the address and the database`;
  return new UserError(`DATABASE_URL cannot be used: ${cause.replace(/\.$/, '')}.`);
}

export const damagedInBackup = (count: number): string =>
  `${count} of its records ${count === 1 ? 'is' : 'are'} damaged, and kept in the backup byte for byte: run "rps-bot doctor", and keep your earlier backups.`;

export async function requireStore(url: string): Promise<void> {
  const { exists, location } = await findStore(url).catch((error: unknown) => {
    throw storeFailure(error);
  });
  if (!exists) throw new UserError(`There is no store at ${location}: check DATABASE_URL and the working folder.`);
}
