import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';
import { openStore } from '../../src/store/open-store.js';

export const onPostgres = process.env.TEST_DATABASE === 'postgres';

export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rps-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const sqliteUrl = () => `sqlite://${join(tempFolder(), 'nested', 'rps.sqlite')}`;

/** An empty database of the kind that this run tests. */
export async function databaseUrl() {
  if (!onPostgres) return sqliteUrl();
  const name = `test_${randomBytes(6).toString('hex')}`;
  const server = inject('postgresUrl');
  const client = new pg.Client(`${server}/postgres`);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return `${server}/${name}`;
}

export async function testStore(url?: string) {
  const store = await openStore(url ?? (await databaseUrl()));
  onTestFinished(() => store.close().catch(() => {}));
  return store;
}
