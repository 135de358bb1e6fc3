import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { tempFolder, testStore } from '../support/databases.js';
import { freePort } from '../support/free-port.js';
import { matrix } from '../support/matrix.js';
import { launch, runProgram, serve } from '../support/program.js';
import { emptyStage, exportOf, startDuel, textOf } from '../support/stage.js';

test('the built program plays a duel and a bot match to the end, with a kill -9 in the middle of each', async () => {
  const stage = await emptyStage();
  const { ann, bob, cat } = stage;
  const first = await serve(stage);
  expect(JSON.parse(first.output.stdout.trim().split('\n').at(-1)).msg).toMatch(
    /client_id=\d+&scope=bot\+applications.commands&permissions=274878008320$/,
  );
  const card = await startDuel(ann, bob);
  await ann.press('Paper');
  await cat.run('rps', { ai: 'master', first_to: 2 });
  await cat.press('Rock');
  await first.end('SIGKILL');

  const second = await serve(stage);
  await bob.press('Rock');
  while (labelsOf(cat.private).includes('Rock')) await cat.press('Rock');
  expect(textOf(card)).toContain('Ann wins 1–0');
  expect(textOf(cat.private)).toMatch(/wins 2–[01]/);
  expect((await exportOf(cat)).matches).toHaveLength(1);
  expect(stage.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
  expect(await second.end('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
});

test('SIGTERM finishes what is in flight', async () => {
  const stage = await emptyStage();
  const bot = await serve(stage);
  const card = await startDuel(stage.ann, stage.bob);
  await stage.bob.press('Forfeit');
  const held = (await testStore(stage.databaseUrl)).transaction(stage.place, () => setTimeout(1200));
  const forfeit = stage.bob.press('Confirm');
  await setTimeout(600);
  expect((await bot.end('SIGTERM')).code).toBe(0);
  await Promise.all([held, forfeit]);
  expect(textOf(card)).toContain('Ann wins by forfeit');
  expect(textOf(stage.ann.private)).toContain('Ann wins by forfeit');
});

describe('a bad setting ends the process with one sentence and no secret', () => {
  test.each(
    matrix(
      [
        [{ DISCORD_TOKEN: '' }, /^DISCORD_TOKEN is not set: copy it/],
        [{ DISCORD_TOKEN: 'hunter2' }, /^Discord rejected DISCORD_TOKEN: reset/],
        [{ DISCORD_TOKEN: 'hunter2 ü' }, /^DISCORD_TOKEN holds characters/],
        [{ DATABASE_URL: 'mysql://me:hunter2@localhost/db' }, /^DATABASE_URL must be sqlite/],
        [{ DATABASE_URL: 'sqlite://:memory:' }, /^DATABASE_URL must be sqlite/],
        [{ DATABASE_URL: 'sqlite://note.txt/x.sqlite' }, /^DATABASE_URL cannot be used: the file cannot be written/],
        [{ DATABASE_URL: 'sqlite://note.txt' }, /^DATABASE_URL cannot be used: .*not a SQLite database/],
        [
          { DATABASE_URL: 'postgresql://me:hunter2@127.0.0.1:CLOSED/db' },
          /^DATABASE_URL cannot be used: PostgreSQL is not answering/,
        ],
        [{ DISCORD_API_URL: 'http://127.0.0.1:CLOSED/api' }, /^Discord could not be reached .*DISCORD_API_URL/],
        [{ SHARD_COUNT: '2', SHARD_IDS: '1,2' }, /^SHARD_IDS needs a SHARD_COUNT/],
        [{ LOG_LEVEL: 'loud' }, /^LOG_LEVEL must be/],
        [{ CONTACT: 'ask me' }, /^CONTACT must be an email address or a link/],
        [{ CONTACT: '@someone' }, /^CONTACT must be an email address or a link/],
        [{ PICTURES: 'few' }, /^PICTURES must be on or off/],
        [{ BACKUP_KEEP: '0' }, /^BACKUP_KEEP must be/],
      ],
      3,
    ),
  )('%j', async (settings, sentence) => {
    const cwd = tempFolder();
    writeFileSync(join(cwd, 'note.txt'), 'Not a database. '.repeat(100));
    const env = {
      ...(await emptyStage()).env,
      ...JSON.parse(JSON.stringify(settings).replace('CLOSED', await freePort())),
    };
    const { code, stdout, stderr } = await runProgram(['serve'], { env, cwd });
    expect(code).toBe(1);
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(sentence)]);
    expect(stdout + stderr).not.toContain('hunter2');
  });
});

test('a gateway that closes for good ends the process with a sentence', async () => {
  const stage = Object.assign(await emptyStage(), { expectsErrors: true });
  const bot = await serve(stage);
  stage.discord.gateway.disconnect(4004);
  expect(await bot.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('rejected DISCORD_TOKEN') });
});

test('start reads .env as a Windows editor saves it, and serves when it finds a token', async () => {
  const { env } = await emptyStage();
  const cwd = tempFolder();
  writeFileSync(
    join(cwd, '.env'),
    `\uFEFFDISCORD_TOKEN = "${env.DISCORD_TOKEN}"\r\nHEALTH_PORT=\r\nDISCORD_API_URL=${env.DISCORD_API_URL}/ # local\r\n`,
    'utf16le',
  );
  expect(await launch(['start'], { cwd }).printed(/Ready/)).toBeTruthy();
});

test('with no token, start runs the playground, or fails in production', async () => {
  const [text, url] = await launch(['start'], { env: { PLAYGROUND_PORT: '0' } }).printed(
    /^DISCORD_TOKEN is not set[\s\S]*(http:\/\/127\.0\.0\.1:\d+)/,
  );
  expect(text).toContain('playground');
  expect((await fetch(url)).status).toBe(200);
  expect(await runProgram(['start'], { env: { NODE_ENV: 'production' } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('DISCORD_TOKEN'),
  });
});

test('/healthz follows the gateway, and /metrics counts without naming anyone', async () => {
  const stage = Object.assign(await emptyStage(), { expectsErrors: true });
  const HEALTH_PORT = await freePort();
  await stage.startBot({ HEALTH_PORT });
  const get = (path) => fetch(`http://127.0.0.1:${HEALTH_PORT}${path}`);
  const expectHealth = (status) =>
    expect.poll(async () => (await get('/healthz')).status, { timeout: 20_000 }).toBe(status);
  await expectHealth(200);
  await startDuel(stage.ann, stage.bob);
  const metrics = await (await get('/metrics')).text();
  for (const line of [
    'rps_interactions_total{kind="click",outcome="done"} 1',
    'rps_acknowledge_seconds_count 2',
    'rps_open_matches 1',
    'rps_errors_total 0',
  ]) {
    expect(metrics).toContain(line);
  }
  expect(metrics).not.toMatch(/(?<![.\d])\d{17}/);
  Object.assign(stage.discord.gateway, { isDown: true }).disconnect();
  await expectHealth(503);
  stage.discord.gateway.isDown = false;
  await expectHealth(200);
});
