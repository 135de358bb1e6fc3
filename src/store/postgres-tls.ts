/** Gives `sslmode` the meanings that it has in psql: https://www.postgresql.org/docs/current/libpq-ssl.html */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { StoreError } from './store.js';

/** False is a connection without TLS. */
type Tls = ConnectionOptions | false;
export type Way = { ssl: Tls; sslnegotiation: 'postgres' | 'direct' };

export const PLAIN: Way = { ssl: false, sslnegotiation: 'postgres' };

const TLS_PARAMETERS = ['ssl', 'sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'sslnegotiation', 'uselibpqcompat'];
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

function waysFor(query: URLSearchParams): Way[] {
  const setting = (name: string): string | undefined =>
    query.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const root = setting('sslrootcert') ?? (existsSync(DEFAULT_ROOT_CERTIFICATE) ? DEFAULT_ROOT_CERTIFICATE : undefined);
  const mode =
    query.get('sslmode') ||
    modeOfSsl(query.get('ssl')) ||
    setting('sslmode') ||
    (root === 'system' ? 'verify-full' : 'prefer');
  const sslnegotiation = setting('sslnegotiation') ?? 'postgres';
  if (sslnegotiation !== 'postgres' && sslnegotiation !== 'direct')
    throw new StoreError('its sslnegotiation must be postgres or direct');
  if (mode === 'disable') return [PLAIN];

  const ca = root === 'system' ? undefined : readPem('sslrootcert', root);
  const own = { cert: readPem('sslcert', setting('sslcert')), key: readPem('sslkey', setting('sslkey')) };
  const full = { ...own, ca, rejectUnauthorized: true };
  const unchecked = { ...own, rejectUnauthorized: false };
  // A public authority signs for anyone, so without a root of the host's own the name is checked too.
  const signed = ca ? { ...full, checkServerIdentity: () => undefined } : full;
  const encrypted = root ? signed : unchecked;
  const ways: Record<string, Tls[]> = {
    allow: [false, encrypted],
    prefer: [encrypted, false],
    require: [encrypted],
    'no-verify': [unchecked],
    'verify-ca': [signed],
    'verify-full': [full],
  };
  if (!Object.hasOwn(ways, mode))
    throw new StoreError('its sslmode must be disable, allow, prefer, require, verify-ca or verify-full');
  // Whoever asks for TLS at once must not be given none in silence.
  return (ways[mode] ?? []).flatMap((ssl) =>
    ssl ? { ssl, sslnegotiation } : sslnegotiation === 'direct' ? [] : PLAIN,
  );
}

/** The URL without its TLS parameters, and the ways to connect that they allow, in the order to try them. */
export function splitTls(url: string): { address: string; ways: Way[] } {
  const [, base = '', search = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const query = new URLSearchParams(search);
  const ways = waysFor(query);
  const kept = search.split('&').filter((pair) => !TLS_PARAMETERS.includes(pair.split('=')[0] ?? ''));
  return { address: `${base}?${kept.join('&')}`, ways };
}
