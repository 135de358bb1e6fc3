/** Gives `sslmode` the meanings that it has in psql: https://www.postgresql.org/docs/current/libpq-ssl.html */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { StoreError } from './store.js';

/** False is a connection without TLS. */
export type Tls = ConnectionOptions | false;

const TLS_PARAMETERS = ['ssl', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'uselibpqcompat'];
const DEFAULT_ROOT_CERTIFICATE = join(homedir(), '.postgresql', 'root.crt');

function readPem(parameter: string, path: string | undefined): Buffer | undefined {
  try {
    return path ? readFileSync(path) : undefined;
  } catch {
    throw new StoreError(`the file that ${parameter} names cannot be read, so check its path and permissions`);
  }
}

/** `pg` also takes `ssl=true`, which checks the certificate, and `ssl=no-verify`. */
const modeOfSsl = (ssl: string | null): string | undefined =>
  ssl ? ({ '0': 'disable', false: 'disable', 'no-verify': 'no-verify' }[ssl] ?? 'verify-full') : undefined;

function waysFor(query: URLSearchParams): Tls[] {
  const setting = (name: string): string | undefined =>
    query.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const root = setting('sslrootcert') ?? (existsSync(DEFAULT_ROOT_CERTIFICATE) ? DEFAULT_ROOT_CERTIFICATE : undefined);
  const mode =
    query.get('sslmode') ||
    modeOfSsl(query.get('ssl')) ||
    setting('sslmode') ||
    (root === 'system' ? 'verify-full' : 'prefer');
  if (mode === 'disable') return [false];

  const ca = root === 'system' ? undefined : readPem('sslrootcert', root);
  const own = { cert: readPem('sslcert', setting('sslcert')), key: readPem('sslkey', setting('sslkey')) };
  const full = { ...own, ca, rejectUnauthorized: true };
  const unchecked = { ...own, rejectUnauthorized: false };
  // A public authority signs for anyone, so without a root of the host's own the name is checked too.
  const signed = ca ? { ...full, checkServerIdentity: () => undefined } : full;
  const encrypted = root ? signed : unchecked;
  const ways: Record<string, Tls[]> = {
    allow: [false, encrypted],
    prefer: query.get('sslnegotiation') === 'direct' ? [encrypted] : [encrypted, false],
    require: [encrypted],
    'no-verify': [unchecked],
    'verify-ca': [signed],
    'verify-full': [full],
  };
  if (Object.hasOwn(ways, mode)) return ways[mode] ?? [];
  throw new StoreError('its sslmode must be disable, allow, prefer, require, verify-ca or verify-full');
}

/** The URL without its TLS parameters, and the ways to connect that they allow, in the order to try them. */
export function splitTls(url: string): { address: string; ways: Tls[] } {
  const [, base = '', search = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const query = new URLSearchParams(search);
  const ways = waysFor(query);
  const kept = search.split('&').filter((pair) => !TLS_PARAMETERS.includes(pair.split('=')[0] ?? ''));
  return { address: `${base}?${kept.join('&')}`, ways };
}
