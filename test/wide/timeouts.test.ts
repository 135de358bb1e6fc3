import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { launch, runProgram } from '../support/program.js';
import { emptyStage, stageWithBot, startDuel, textOf } from '../support/stage.js';

test("an edit that Discord never answers gets discord.js's own timeout and retry", async () => {
  const stage = await stageWithBot();
  const card = await startDuel(stage.ann, stage.bob);
  stage.fault = ({ method }, proceed) => {
    if (method !== 'PATCH') return proceed();
    stage.fault = (_request, next) => next();
    return new Promise(() => {});
  };
  await stage.ann.press('Rock');
  expect(textOf(card)).toContain('Waiting for Bob');
});

test('a 429 that names no wait is resent after 1 s, then 2 s, and doctor does not wait for ever', async () => {
  const stage = await emptyStage();
  stage.fault = () => ({ status: 429 });
  const bot = launch(['serve'], { env: stage.env });
  await expect.poll(() => stage.requests.length, { timeout: 20_000 }).toBeGreaterThan(0);
  await setTimeout(2500);
  expect(stage.requests.length).toBeLessThanOrEqual(3);
  stage.fault = (_request, proceed) => proceed();
  await bot.printed(/Ready/);
  stage.fault = () => ({ status: 429 });
  expect(await runProgram(['doctor'], { env: stage.env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('429'),
  });
});
