import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

// In a process of its own, since other tests have replaced the getters in this one.
const COMPARE = `
  import * as discord from 'discord.js';
  const classes = Object.entries(discord).filter(([, value]) => typeof value === 'function' && value.prototype);
  const accepted = () =>
    ['isInteraction', 'isMessage', 'isWebhook'].map((getter) =>
      classes.flatMap(([name, { prototype }]) => (new discord.MessagePayload(Object.create(prototype), {})[getter] ? name : [])));
  const theirs = accepted();
  await import('./dist/src/discord/payload-getters.js');
  console.log(JSON.stringify({ theirs, ours: accepted() }));
`;

test("our getters agree with discord.js's own for every class that it exports", () => {
  const { theirs, ours } = JSON.parse(`${execFileSync(process.execPath, ['--input-type=module', '-e', COMPARE])}`);
  expect(theirs[0]).toEqual(expect.arrayContaining(['ButtonInteraction', 'InteractionWebhook']));
  expect(ours).toEqual(theirs);
});
