/** Gives `sslmode` the meanings that it has in psql: https://www.postgresql.org/docs/current/libpq-ssl.html */

import { lookup } from 'node:dns/promises';
import { existsSync, readFileSync } from 'node:fs';
import { BlockList, isIPv6 } from 'node:net';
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

/** Loopback, link-local and private networks. 100.64/10 is where VPNs such as Tailscale put their machines. */
const PRIVATE_NETWORKS = new BlockList();
const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');
for (const [address, bits] of [
  ['0.0.0.0', 32],
  ['10.0.0.0', 8],
  ['100.64.0.0', 10],
  ['127.0.0.0', 8],
  ['169.254.0.0', 16],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
  ['::', 127],
  ['fc00::', 7],
  ['fe80::', 10],
] as const)
  PRIVATE_NETWORKS.addSubnet(address, bits, familyOf(address));

/** Whether the way to a host may lead over the internet. */
async function isPublic(host: string): Promise<boolean> {
  const addresses = await lookup(host.replace(/^\[|\]$/g, ''), { all: true });
  return addresses.some(({ address }) => !PRIVATE_NETWORKS.check(address, familyOf(address)));
}

export interface TlsPlan {
  /** In the order to try them. */
  ways: Way[];
  /** True where no `sslmode` was given, and we ask for a verified certificate because the host is public. */
  isOurDefault: boolean;
}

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

/** With no `sslmode`, psql would fall back to plain text or take any certificate. We do that only on a private network. */
export async function planTls(url: string, host: string): Promise<TlsPlan> {
  // Like psql, we use no TLS on a Unix socket.
  if (host.startsWith('/')) return { ways: [PLAIN], isOurDefault: false };
  const query = new URLSearchParams(partsOf(url).search);
  const setting = (name: string): string | undefined =>
    query.get(name) || process.env[`PG${name.toUpperCase()}`] || undefined;
  const root = setting('sslrootcert') ?? (existsSync(DEFAULT_ROOT_CERTIFICATE) ? DEFAULT_ROOT_CERTIFICATE : undefined);
  const given = query.get('sslmode') || modeOfSsl(query.get('ssl')) || setting('sslmode');
  const isOurDefault = !given && (await isPublic(host));
  const mode = given ?? (isOurDefault || root === 'system' ? 'verify-ca' : 'prefer');
  const sslnegotiation = setting('sslnegotiation') ?? 'postgres';
  if (sslnegotiation !== 'postgres' && sslnegotiation !== 'direct')
    throw new StoreError('its sslnegotiation must be postgres or direct');
  if (mode === 'disable') return { ways: [PLAIN], isOurDefault };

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
  const allowed = (ways[mode] ?? []).filter((ssl) => ssl || sslnegotiation !== 'direct');
  return { ways: allowed.map((ssl) => (ssl ? { ssl, sslnegotiation } : PLAIN)), isOurDefault };
}

function partsOf(url: string): { base: string; search: string } {
  const [, base = '', search = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  return { base, search };
}

/** `pg` gives the TLS parameters meanings of its own, so it must not see them. */
export function withoutTlsParameters(url: string): string {
  const { base, search } = partsOf(url);
  const kept = search.split('&').filter((pair) => !TLS_PARAMETERS.includes(pair.split('=')[0] ?? ''));
  return `${base}?${kept.join('&')}`;
}
