import { expect } from 'vitest';
import { testStore } from './databases.js';
import { freePort } from './free-port.js';
import { serve } from './program.js';
import { expectRecordsToAddUp } from './recount.js';
import { beat, startDuel, textOf } from './stage.js';

export async function serveWithHealth(stage) {
  stage.expectsErrors = true;
  const port = await freePort();
  const bot = await serve(stage, { HEALTH_PORT: `${port}` });
  const status = async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status;
  return { ...bot, expectHealth: (expected) => expect.poll(status, { timeout: 30_000 }).toBe(expected) };
}

/** Breaks the store in mid-match and mends it. The same process must then finish the match, with the records whole. */
export async function expectToRideOut(stage, bot, breakStore, mendStore) {
  const { ann, bob } = stage;
  await beat(ann, bob);
  const card = await startDuel(ann, bob);
  await ann.press('Paper');
  const pick = bob.aim('Rock');
  await bot.expectHealth(200);

  await breakStore();
  await pick();
  await expect.poll(() => textOf(bob.private), { timeout: 30_000 }).toContain('try again');
  await bot.expectHealth(503);
  expect(textOf(card)).toContain('Waiting for Bob');

  await mendStore();
  await bot.expectHealth(200);
  await pick();
  await expect.poll(() => textOf(card)).toContain('Ann wins 1–0');
  expect(await bob.run('rps-leaderboard', { board: 'wins' })).toContain('Ann\n2 wins');
  expect(await expectRecordsToAddUp(await testStore(stage.databaseUrl))).toHaveLength(2);
}
