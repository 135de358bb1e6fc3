import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { matrix } from '../support/matrix.js';
import { runProgram } from '../support/program.js';
import { rawRecords } from '../support/raw-store.js';
import { emptyStage, isPost } from '../support/stage.js';

test('a sound setup passes, with the invite link', async () => {
  const stage = await emptyStage();
  Object.assign(stage.discord.world.application, {
    privacyPolicyUrl: 'https://example.test/p',
    termsOfServiceUrl: 'https://example.test/t',
  });
  await stage.startBot();
  const { code, stdout } = await runProgram(['doctor'], { env: { ...stage.env, CONTACT: 'discord.gg/example' } });
  expect(code).toBe(0);
  expect(stdout.match(/^ok (?!.*fonts)/gm)).toHaveLength(6);
  expect(stdout).toMatch(/authorize\?client_id=\d+&scope=bot\+[\s\S]*scope=applications.commands&integration_type=1/);
  expect(stdout).not.toMatch(/^note(?!.*No font)/m);
});

test('each problem comes with its fix, and nothing is registered', async () => {
  const stage = await emptyStage();
  Object.assign(stage.discord.world.application, {
    userInstall: false,
    interactionsEndpointUrl: 'https://example.test',
  });
  const { code, stdout } = await runProgram(['doctor'], { env: { ...stage.env, DATABASE_URL: 'sqlite://.' } });
  expect(code).toBe(1);
  for (const fix of [
    'name a file in a folder',
    '"rps-bot serve" registers them',
    'tick User Install',
    'set CONTACT',
    'publish docs/privacy.md',
    'publish docs/terms.md',
    'clear it on the General',
  ])
    expect(stdout).toContain(fix);
  expect(stage.discord.world.commands).toEqual([]);
});

test('a rejected token is named, and never shown', async () => {
  const { code, stdout } = await runProgram(['doctor'], {
    env: { ...(await emptyStage()).env, DISCORD_TOKEN: 'hunter2' },
  });
  expect(code).toBe(1);
  expect(stdout.includes('rejected DISCORD_TOKEN')).toBe(true);
  expect(stdout.includes('hunter2')).toBe(false);
});

test.each(
  matrix([
    [{ defaultScopes: ['applications.commands'] }, 'without the bot user'],
    [{ requiresCodeGrant: true }, 'Requires OAuth2 Code Grant'],
    [{ isPublic: false }, 'The bot is private'],
  ]),
)('it warns of %j', async (setUp, warning) => {
  const stage = await emptyStage();
  Object.assign(stage.discord.world.application, setUp);
  const { code, stdout } = await runProgram(['doctor'], { env: stage.env });
  expect(code).toBe(0);
  expect(stdout).toContain(warning);
});

test('from the wrong folder it says where it looked, and creates nothing', async () => {
  const cwd = tempFolder();
  const { stdout } = await runProgram(['doctor'], { cwd, env: { ...(await emptyStage()).env, DATABASE_URL: '' } });
  expect(stdout).toContain(`no store at ${cwd}/data/rps.sqlite`);
  expect(readdirSync(cwd)).toEqual([]);
});

test('--channel posts each kind of message and deletes them, pings nobody, and leaves the store alone', async () => {
  const stage = await emptyStage();
  await stage.startBot();
  await stage.stopBots();
  const before = await rawRecords(stage.databaseUrl);
  const check = (...more) => runProgram(['doctor', '--channel', stage.channel.id, ...more], { env: stage.env });
  const { code, stdout } = await check();
  expect(code).toBe(0);
  expect(stdout.match(/^ok +Discord accepted/gm)).toHaveLength(7);
  expect(stage.public).toEqual([]);
  await check('--keep');
  expect(stage.public.map(({ files, edits }) => [files.length, edits])).toEqual([
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 0],
    [0, 0],
  ]);
  expect(stage.pings).toEqual([]);
  expect(await rawRecords(stage.databaseUrl)).toEqual(before);
});

test('--channel names the code and field of a refusal, and tries no plainer form', async () => {
  const stage = await emptyStage();
  const errors = { components: { 0: { _errors: [{ code: 'TOO_TALL', message: 'Too tall' }] } } };
  stage.fault = (request, proceed) =>
    request.uploads.length > 0 ? { status: 400, body: { code: 50046, message: 'Invalid file', errors } } : proceed();
  const { code, stdout } = await runProgram(['doctor', '--channel', stage.channel.id], { env: stage.env });
  expect(code).toBe(1);
  expect(stdout.match(/^problem.*/gm)).toEqual(
    ['a picture', 'the largest bracket'].map((name) =>
      expect.stringContaining(`${name}: code 50046, Invalid file; components[0][TOO_TALL]`),
    ),
  );
  expect(stage.public).toEqual([]);
  expect(stage.requests.filter(isPost)).toHaveLength(5);
});
