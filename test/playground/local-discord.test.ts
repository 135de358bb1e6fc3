/** The scenarios mean something only while the stand-in refuses what Discord refuses. */

import { expect, onTestFinished, test } from 'vitest';
import { LocalDiscord } from '../../src/playground/fake-discord/local-discord.js';
import { TestClock } from '../support/clock.js';
import { openApiProblem } from '../support/openapi.js';

const V2 = 1 << 15;
const text = (content) => ({ type: 10, content });
const button = (id, more = {}) => ({ type: 2, style: 1, label: 'x', custom_id: `${id}`, ...more });
const row = (...components) => ({ type: 1, components });

async function start(kind = 'server') {
  const clock = new TestClock();
  const discord = await LocalDiscord.start(clock.now);
  onTestFinished(() => discord.close());
  const { world } = discord;
  const [user, channel] = [world.addUser('Ann'), world.addChannel(kind)];
  world.commands = [{ id: '1', type: 1, name: 'go', integration_types: [0, 1] }];
  const interaction = discord.actions.run(user, channel, 'go');
  const call = async (method, path, body) => {
    const headers = { 'Content-Type': 'application/json', Authorization: `Bot ${discord.token}` };
    const response = await fetch(`${discord.apiUrl}/v10${path}`, { method, headers, body: JSON.stringify(body) });
    return response.ok ? 'ok' : (await response.json()).code;
  };
  const callBack = (type, data) =>
    call('POST', `/interactions/${interaction.id}/${interaction.token}/callback`, { type, data });
  return {
    clock,
    world,
    user,
    channel,
    interaction,
    call,
    callBack,
    hook: `/webhooks/${world.bot.id}/${interaction.token}`,
  };
}

test('an interaction takes one callback of a fitting type, and its token lasts 15 minutes', async () => {
  const { clock, call, callBack, hook } = await start();
  const edit = () => call('PATCH', `${hook}/messages/%40original`, { content: 'b' });
  expect(await edit()).toBe(10015);
  expect(await callBack(7, { content: 'a' })).toBe(50035);
  expect(await callBack(5, { flags: V2 })).toBe(50035);
  expect(await callBack(4, { content: 'a' })).toBe('ok');
  expect(await callBack(4, { content: 'a' })).toBe(40060);
  expect(await edit()).toBe('ok');
  clock.skip(15 * 60_000 + 1);
  expect(await edit()).toBe(50027);
});

test('a callback after 3 seconds is too late', async () => {
  const { interaction, callBack } = await start();
  expect(await interaction.answered).toBeUndefined();
  expect(await callBack(4, { content: 'a' })).toBe(10062);
});

test('a followup after a deferred reply takes its visibility, pings nobody, and is out of the channel route’s reach', async () => {
  const { user, channel, interaction, call, callBack, hook } = await start();
  await callBack(5, { flags: 64 });
  await call('POST', hook, { content: `<@${user.id}>` });
  expect(interaction.original).toMatchObject({ onlyFor: user, pings: [] });
  expect(await call('PATCH', `/channels/${channel.id}/messages/${interaction.original.id}`, { content: 'b' })).toBe(
    10008,
  );
});

test('without allowed_mentions a reply pings users, and a bot message everyone too', async () => {
  const { world, channel, call, callBack } = await start();
  await callBack(4, { content: '<@1> <@&2> @everyone' });
  await call('POST', `/channels/${channel.id}/messages`, { content: '<@1> <@&2> @everyone' });
  expect([...world.messages.values()].map(({ pings }) => pings)).toEqual([['1'], ['1', '&2', 'everyone']]);
});

test('a user install has five followups and no channel route', async () => {
  const { channel, call, callBack, hook } = await start('dm');
  await callBack(4, { content: 'a' });
  const answers = [];
  for (let count = 0; count < 6; count++) answers.push(await call('POST', hook, { content: 'b' }));
  expect([...answers.slice(4), await call('POST', `/channels/${channel.id}/messages`, { content: 'c' })]).toEqual([
    'ok',
    40094,
    50001,
  ]);
});

test.each([
  ['six buttons in a row', { components: [row(...[1, 2, 3, 4, 5, 6].map((id) => button(id)))] }],
  ['a repeated custom_id', { components: [row(button(1)), row(button(1))] }],
  ['a long custom_id', { components: [row(button('x'.repeat(101)))] }],
  ['a made-up emoji', { components: [row(button(1, { emoji: { name: ':rock:' } }))] }],
  ['41 components', { flags: V2, components: Array(41).fill(text('x')) }],
  ['4001 characters', { flags: V2, components: [text('x'.repeat(4000)), text('x')] }],
  ['content beside Components V2', { flags: V2, content: 'x', components: [text('x')] }],
  ['a text display without the flag', { components: [text('x')] }],
  ['a file that is not attached', { flags: V2, components: [{ type: 13, file: { url: 'attachment://a.txt' } }] }],
  ['both ways of allowing users', { content: 'x', allowed_mentions: { parse: ['users'], users: ['1'] } }],
])('%s is an invalid body', async (_, data) => {
  expect(await (await start()).callBack(4, data)).toBe(50035);
});

test(`request bodies ${process.env.DISCORD_OPENAPI ? 'are' : 'are not (DISCORD_OPENAPI is unset)'} held against Discord's OpenAPI file`, () => {
  const problem = openApiProblem({ method: 'POST', path: '/channels/1/messages', body: { components: [text(5)] } });
  expect(problem !== undefined).toBe(Boolean(process.env.DISCORD_OPENAPI));
});

test('followups are rationed at 30 a minute in a channel', async () => {
  const { clock, call, callBack, hook } = await start();
  const followUp = async () => (await call('POST', hook, { content: 'More' })) === 'ok';
  await callBack(4, { content: 'Hello' });
  for (let sent = 0; sent < 30; sent++) expect(await followUp()).toBe(true);
  expect(await followUp()).toBe(false);
  clock.skip(60_000);
  expect(await followUp()).toBe(true);
});
