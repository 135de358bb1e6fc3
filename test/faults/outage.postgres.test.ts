import { expect, onTestFinished, test } from 'vitest';
import { expectToRideOut, serveWithHealth } from '../support/outage.js';
import { createPostgres } from '../support/postgres-server.js';
import { runProgram, serve } from '../support/program.js';
import { emptyStage, startDuel, textOf } from '../support/stage.js';

async function ownServer() {
  const server = await createPostgres();
  onTestFinished(server.remove);
  return { server, stage: await emptyStage(`${server.url}/postgres`) };
}

test("PostgreSQL down before the bot's first start, and again in mid-match", async () => {
  const { server, stage } = await ownServer();
  const bot = await serveWithHealth(stage);
  expect(await stage.ann.run('rps')).toContain('try again');
  await bot.expectHealth(503);
  server.start();
  await expectToRideOut(stage, bot, server.stop, server.start);
});

test('a database that does not exist ends the process with a sentence', async () => {
  const { server, stage } = await ownServer();
  server.start();
  const { code, stderr } = await runProgram(['serve'], { env: { ...stage.env, DATABASE_URL: `${server.url}/nope` } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^DATABASE_URL cannot be used: that database does not exist.*\n$/);
});

test('two processes that start together handle the clicks of one match', async () => {
  const stage = await emptyStage();
  const { ann, bob } = stage;
  await Promise.all([serve(stage), serve(stage)]);
  const card = await startDuel(ann, bob, { first_to: 5 });
  for (const round of [1, 2, 3, 4, 5]) {
    await Promise.all([ann.press('Paper'), bob.press('Rock')]);
    for (const message of [card, ann.private, bob.private])
      await expect
        .poll(() => textOf(message))
        .toContain(message === bob.private && round < 5 ? `0–${round}` : `${round}–0`);
  }
});
