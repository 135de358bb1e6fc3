import { expect, test } from 'vitest';
import { emptyStage } from '../support/stage.js';

const overwrites = (stage) => stage.requests.filter(({ method }) => method === 'PUT').length;

test("commands are registered only when they differ, and an Activity's entry point is kept", async () => {
  const stage = await emptyStage();
  const { world } = stage.discord;
  await stage.startBot();
  const { length } = world.commands;
  world.commands.reverse().push({ id: '123456789012345678', type: 4, name: 'launch', description: '' });
  await stage.restart();
  expect(overwrites(stage)).toBe(1);
  world.commands.find(({ name }) => name === 'rps').options[1].max_value = 19;
  await stage.restart();
  expect(overwrites(stage)).toBe(2);
  expect(world.commands.length).toEqual(length + 1);
  expect(world.commands.at(-1).name).toBe('launch');
});

test('an application without user install gets commands for servers and its own DM', async () => {
  const stage = await emptyStage();
  stage.discord.world.application.userInstall = false;
  await stage.startBot();
  expect(stage.discord.world.commands.find(({ name }) => name === 'rps')).toMatchObject({
    integration_types: [0],
    contexts: [0, 1],
  });
});
