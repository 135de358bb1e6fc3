import { chmodSync, copyFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawsPictures } from '../../src/program/pictures.js';
import { isOnVolume } from '../../src/program/volumes.js';
import { planTls } from '../../src/store/postgres-tls.js';
import { tempFolder } from '../support/databases.js';
import { launch, runProgram, serve } from '../support/program.js';
import { rawRecords } from '../support/raw-store.js';
import { beat, emptyStage, stageWithBot } from '../support/stage.js';

test('a store refuses the token of another application, until it is moved on purpose', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  await stage.stopBots();
  const before = await rawRecords(stage.databaseUrl);
  stage.fault = (request, proceed) => {
    if (request.path.includes('/applications/2/')) return { status: 200, body: [] };
    const answer = proceed();
    return request.path === '/applications/@me'
      ? { ...answer, body: { ...answer.body, id: '2', name: 'Test' } }
      : answer;
  };
  const sentence = /application rps-bot \(900000000000000001\).* Test \(2\).*--move-to-application 2/;
  for (const flags of [[], ['--move-to-application', '3']])
    expect(await runProgram(['serve', ...flags], { env: stage.env })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(sentence),
    });
  expect(await rawRecords(stage.databaseUrl)).toEqual(before);
  expect((await runProgram(['doctor'], { env: stage.env })).stdout).toMatch(sentence);

  const moved = launch(['serve', '--move-to-application', '2'], { env: stage.env });
  await moved.printed(/Ready/);
  await moved.end('SIGTERM');
  stage.fault = (_request, proceed) => proceed();
  expect((await runProgram(['serve'], { env: stage.env })).stderr).toContain('belongs to the application Test');
});

test.each(['a new store', 'a store that exists'])('only the owner can read the files of %s', async (which) => {
  const folder = tempFolder();
  const file = join(folder, 'rps.sqlite');
  if (which !== 'a new store') {
    copyFileSync('test/fixtures/format-1.sqlite', file);
    chmodSync(file, 0o644);
  }
  await (await serve(await emptyStage(`sqlite://${file}`))).printed(/Backed up/);
  const names = readdirSync(folder, { recursive: true });
  expect(names).toEqual(expect.arrayContaining(['rps.sqlite', 'rps.sqlite-wal', 'rps.sqlite-shm', 'backups']));
  expect(names.filter((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([]);
});

test('a setting that is nearly right is named at start and by doctor, and quotes around a token do no harm', async () => {
  const stage = await emptyStage();
  const cwd = tempFolder();
  writeFileSync(
    join(cwd, '.env'),
    'BACKUPS_DIR=hunter2\nCOLOUR=hunter2\nPGSSLMODE=require\nPOSTGRES_PASSWORD=hunter2\nCONTACT hunter2',
  );
  writeFileSync(join(cwd, '.env.txt'), '');
  const env = { ...stage.env, DISCORD_TOKEN: `"${stage.discord.token}"`, log_level: 'hunter2', SORT: 'x', HOME: '/' };
  const sentences = [
    '.env.txt is ignored: settings go in a file named exactly .env.',
    'BACKUPS_DIR is ignored: did you mean BACKUP_DIR?',
    'COLOUR in .env is ignored: rps-bot has no such setting.',
    'log_level is ignored: did you mean LOG_LEVEL?',
    'Line 5 of .env is ignored: write it as NAME=value.',
  ];
  expect((await serve(stage, env, { cwd })).output.stderr.trim().split('\n')).toEqual(sentences);
  const { stdout } = await runProgram(['doctor'], { cwd, env });
  for (const sentence of sentences) expect(stdout).toContain(sentence);
  expect(stdout).not.toContain('hunter2');
});

test('each host command names the store that it used', async () => {
  const stage = await stageWithBot();
  for (const line of [
    'backup b',
    'blocks',
    'usage --json',
    ...['export', 'erase', 'block user'].map((name) => `${name} ${stage.ann.id}`),
  ]) {
    const { stdout, stderr } = await runProgram(line.split(' '), { env: stage.env });
    expect(stdout + stderr, line).toContain(`Store: ${stage.databaseUrl.slice('sqlite://'.length)}`);
  }
});

test.each([
  ['overlay / overlay rw', false],
  ['overlay / overlay rw\n/dev/sda1 /etc/hosts ext4 rw\n/dev/sda1 /app/database ext4 rw', false],
  ['overlay / overlay rw\ntmpfs /app/data tmpfs rw', false],
  ['overlay / overlay rw\n/dev/sda1 /app/data ext4 rw', true],
  ['overlay / overlay rw\nhost:/rps /app nfs rw', true],
])('with the mounts %j, /app/data is on a volume: %s', (mounts, expected) => {
  expect(isOnVolume('/app/data', mounts)).toBe(expected);
});

test('the image refuses a store that is on no volume', async () => {
  const env = { ...(await emptyStage()).env, REQUIRE_VOLUME: 'on', DATABASE_URL: 'sqlite:///rps-test/data/rps.sqlite' };
  expect(await runProgram(['serve'], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('docker run -v rps-data:/rps-test/data'),
  });
});

// This only plans the connection, and an address needs no look-up, so nothing is sent to any of them.
test.each([
  ...['203.0.113.5', '100.128.0.1', '172.32.0.1', '2001:db8::1', '::ffff:203.0.113.5'].map((host) => [host, true]),
  ...['127.0.0.1', '10.1.2.3', '100.64.0.1', '172.31.0.1', '192.168.1.1', '::1', 'fd00::1', '/run/postgresql'].map(
    (host) => [host, false],
  ),
])('with no sslmode, PostgreSQL at %s needs a verified certificate: %s', async (host, needsOne) => {
  const isVerified = async (url) => (await planTls(url, host)).ways.every(({ ssl }) => ssl?.rejectUnauthorized);
  expect(await isVerified('postgresql://me@host/db')).toBe(needsOne);
  expect(await isVerified('postgresql://me@host/db?sslmode=prefer')).toBe(false);
});

test.each([
  [undefined, 256 * 2 ** 20, false],
  [undefined, 470e6, true],
  [true, 256 * 2 ** 20, true],
  [false, 8e9, false],
])('with PICTURES %s and %i bytes of memory, pictures are drawn: %s', (PICTURES, bytes, expected) => {
  expect(drawsPictures({ PICTURES }, bytes)).toBe(expected);
});

test('with few logins left, the bot spreads them over the rest of the day', async () => {
  const { env, discord } = await emptyStage();
  discord.gateway.logins = { remaining: 10, reset_after: 3_600_000 };
  const waiting = launch(['serve'], { env });
  await waiting.printed(/only 10 more logins today, so the bot waits 360 seconds/);
  expect((await waiting.end('SIGTERM')).code).toBe(0);
  expect(discord.gateway.logins.remaining).toBe(10);
  discord.gateway.logins = { remaining: 10, reset_after: 2000 };
  await launch(['serve'], { env }).printed(/waits 1 seconds[\s\S]*Ready/);
});

test('a lost gateway and a refused picture are logged', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  stage.fault = (request, proceed) =>
    request.uploads.length > 0 ? { status: 400, body: { code: 50046, message: 'Invalid file' } } : proceed();
  expect(await stage.ann.run('rps-stats')).toContain('Ann');
  expect(stage.log.join('')).toMatch(/50046.*refused a message with a picture/);
  stage.discord.gateway.disconnect();
  await expect.poll(() => stage.log.join(''), { timeout: 20_000 }).toMatch(/Lost the gateway[\s\S]*gateway again/);
  await stage.stopBots();
  expect(stage.log.filter((line) => line.includes('Lost the gateway'))).toHaveLength(1);
});
