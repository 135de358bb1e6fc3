import { setImmediate } from 'node:timers/promises';
import { DiscordAPIError, HTTPError } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BotCalls } from '../../src/discord/delivery/bot-calls.js';
import { readAnswer } from '../../src/discord/errors.js';

const refusal = (status, code) => new DiscordAPIError({ message: '', code }, code, status, 'POST', '', {});

test.each([
  [
    'passing',
    [
      new Error('reset'),
      new HTTPError(503, '', 'POST', '', {}),
      refusal(403, 40333),
      refusal(403),
      refusal(403, 0),
      refusal(429, 30046),
    ],
  ],
  [
    'closed',
    [
      refusal(403, 50001),
      refusal(403, 50013),
      refusal(400, 50083),
      refusal(403, 160005),
      refusal(401, 50027),
      refusal(404, 10015),
      refusal(400, 40094),
    ],
  ],
  ['gone', [refusal(404, 10008), refusal(404, 10003)]],
  ['ours', [refusal(400, 50035), refusal(413, 40005), refusal(400, 200000), refusal(403, 240000)]],
])("Discord's answer is read as %s", (answer, errors) => {
  expect(errors.map(readAnswer)).toEqual(errors.map(() => answer));
});

test("the bot spaces its calls, 45 to a second, and one server's backlog takes turns with the others", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const calls = new BotCalls(undefined);
  const made = [];
  const call = (place, channel) => calls.make(place, channel, async () => made.push(place));
  for (let index = 0; index < 200; index++) void call('busy', `${index % 100}`);
  await setImmediate();
  void call('other', '1');
  expect(made).toHaveLength(3);
  await vi.advanceTimersByTimeAsync(1000);
  expect(made).toHaveLength(45);
  expect(made.indexOf('other')).toBe(4);
});
