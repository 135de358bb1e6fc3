import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { matrix } from '../support/matrix.js';
import { runProgram } from '../support/program.js';
import { emptyStage } from '../support/stage.js';

test('a sound setup passes, with the invite link', async () => {
  const stage = await emptyStage();
  await stage.startBot();
  const { code, stdout } = await runProgram(['doctor'], { env: stage.env });
  expect([code, stdout.match(/^ok (?!.*fonts)/gm).length]).toEqual([0, 6]);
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
    'clear it on the General',
  ])
    expect(stdout).toContain(fix);
  expect(stage.discord.world.commands).toEqual([]);
});

test('a rejected token is named, and never shown', async () => {
  const { code, stdout } = await runProgram(['doctor'], {
    env: { ...(await emptyStage()).env, DISCORD_TOKEN: 'hunter2' },
  });
  expect([code, stdout.includes('rejected DISCORD_TOKEN'), stdout.includes('hunter2')]).toEqual([1, true, false]);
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
  expect([code, stdout]).toEqual([0, expect.stringContaining(warning)]);
});

test('from the wrong folder it says where it looked, and creates nothing', async () => {
  const cwd = tempFolder();
  const { stdout } = await runProgram(['doctor'], { cwd, env: { ...(await emptyStage()).env, DATABASE_URL: '' } });
  expect([stdout, readdirSync(cwd)]).toEqual([expect.stringContaining(`no store at ${cwd}/data/rps.sqlite`), []]);
});
