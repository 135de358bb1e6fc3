import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';

/** Compose's own `config` needs no engine. */
function servicesWith(envFile: string) {
  const cwd = tempFolder();
  copyFileSync('compose.yaml', join(cwd, 'compose.yaml'));
  writeFileSync(join(cwd, '.env'), `DISCORD_TOKEN=token\n${envFile}\n`);
  const env = { PATH: process.env.PATH };
  // It writes a dollar sign as two, so that its output can be read again.
  const json = `${execFileSync('docker-compose', ['--profile', 'sharded', 'config', '--format', 'json'], { cwd, env })}`;
  return JSON.parse(json.replaceAll('$$', () => '$')).services;
}

test.each([
  ['', ''],
  ["POSTGRES_PASSWORD='p@ss:/?#%25 $x'", 'p@ss:/?#%25 $x'],
])('with %j, the shards and the database have the same password', (envFile, password) => {
  const services = servicesWith(envFile);
  expect(services.postgres.environment.POSTGRES_PASSWORD).toBe(password);
  for (const shard of ['shard-0', 'shard-1'])
    expect(services[shard].environment).toMatchObject({
      DATABASE_URL: 'postgresql://rps@postgres/rps',
      PGPASSWORD: password,
    });
});

test('every start builds the image afresh, and the shards start in turn and keep backups on a volume', () => {
  const services = servicesWith('BACKUPS_DIR=misspelt');
  expect(services.bot).toMatchObject({ pull_policy: 'build', environment: { BACKUPS_DIR: 'misspelt' } });
  expect(services['shard-1'].depends_on).toMatchObject({ 'shard-0': { condition: 'service_healthy' } });
  for (const shard of ['shard-0', 'shard-1'])
    expect(services[shard]).toMatchObject({
      pull_policy: 'build',
      environment: { BACKUP_DIR: 'data/backups' },
      volumes: [{ type: 'volume', target: '/app/data' }],
    });
});
