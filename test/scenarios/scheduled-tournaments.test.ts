import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { DAY, MINUTE, stageWithBot, textOf } from '../support/stage.js';
import { bracketOf, pairsDue, playGame, playToTheEnd } from '../support/tournaments.js';

const HOUR = 60 * MINUTE;
const signUps = (stage) => stage.public.filter((message) => textOf(message).includes('🕒 Starts'));
const checkIns = (stage) => stage.public.filter((message) => /Check in to keep/.test(textOf(message)));

async function schedule(host, players, options) {
  await host.run('rps-tournament', { first_to: 1, starts: '2h', ...options });
  const card = host.withButton('Join');
  for (const player of players) await player.press('Join', card);
  return card;
}

test('it pings for check-in, and starts once with those who did or who joined since', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  expect(await ann.run('rps-tournament', { starts: '20:00' })).toMatch(/time zone.*`2h`/);
  const card = await schedule(ann, [ann, bob]);
  expect(Number(/Starts <t:(\d+):f>/.exec(textOf(card))[1]) * 1000 - stage.clock.now()).toBeCloseTo(2 * HOUR, -4);
  await stage.startBot();
  await stage.pass(110 * MINUTE);
  expect(checkIns(stage).map(({ pings }) => pings)).toEqual([[ann.id, bob.id]]);
  expect(await ann.press('Check in')).toContain('checked in');
  await cat.press('Join', card);
  expect(textOf(card)).toContain('✅ Ann, Bob, ✅ Cat');
  await stage.pass(11 * MINUTE);
  await stage.pass(3000);
  expect(pairsDue(stage, [ann, bob, cat, admin])).toEqual([[ann, cat]]);
  expect(checkIns(stage)).toEqual([]);
  await playToTheEnd(stage, [ann, cat]);
  await stage.pass(3000);
  expect(textOf(bracketOf(stage))).toContain('Ann wins the tournament');
});

test('after downtime the players still get their ten minutes', async () => {
  const stage = await stageWithBot();
  const players = [stage.ann, stage.bob];
  await schedule(stage.ann, players);
  await stage.restart(DAY);
  await stage.pass(9 * MINUTE);
  for (const player of players) await player.press('Check in');
  await stage.pass(2 * MINUTE);
  expect(pairsDue(stage, players)).toEqual([players]);
});

test('a weekly one reopens at the same hour, and stops after three in a row are called off', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  expect(await ann.run('rps-tournament', { starts: '2h', repeat: 'weekly' })).toContain('Manage Server');
  expect(await admin.run('rps-tournament', { repeat: 'weekly' })).toContain('needs a time');
  await schedule(admin, [], { repeat: 'weekly', title: 'Friday Cup' });
  const starts = [];
  while (signUps(stage).length > 0) {
    const [card, ...others] = signUps(stage);
    expect(textOf(card)).toContain('Friday Cup');
    expect(others).toEqual([]);
    starts.push(Number(/<t:(\d+):f>/.exec(textOf(card))[1]) * 1000);
    await stage.pass(starts.at(-1) - stage.clock.now() - 10 * MINUTE);
    const players = starts.length === 2 ? [ann, bob] : [ann];
    for (const player of players) await player.press('Join', card);
    await stage.pass(10 * MINUTE);
    await playToTheEnd(stage, players);
    expect(stage.public.includes(card) && textOf(card)).toEqual(
      players.length === 1 && expect.stringContaining('Too few players'),
    );
  }
  expect(starts.map((time) => (time - starts[0]) / DAY)).toEqual([0, 7, 14, 21, 28]);
});

test('a weekly one ends when it is cancelled, and a deleted sign-up comes back', async () => {
  const stage = await stageWithBot();
  const { ann, admin } = stage;
  stage.discord.world.remove(await schedule(admin, [ann], { repeat: 'weekly' }));
  await stage.pass(111 * MINUTE);
  await ann.press('Check in');
  expect(signUps(stage)).toHaveLength(1);
  expect(await admin.press('Cancel')).toContain('stops repeating');
  await admin.press('Confirm');
  await stage.pass(8 * DAY);
  expect(signUps(stage)).toEqual([]);
});

test('a sign-up that is deleted days ahead is back by the next midnight', async () => {
  const stage = await stageWithBot();
  stage.channel.botPermissions |= PermissionFlagsBits.ReadMessageHistory;
  const card = await schedule(stage.admin, [], { starts: '6d', repeat: 'weekly' });
  for (const wait of [HOUR, DAY]) await stage.pass(wait);
  expect(signUps(stage)).toEqual([card]);
  stage.discord.world.remove(card);
  await stage.pass(DAY);
  expect(signUps(stage)).toHaveLength(1);
});

test('a member can have one scheduled at a time, and a manager more', async () => {
  const stage = await stageWithBot();
  await schedule(stage.ann, [], { starts: '30d' });
  expect(await stage.ann.run('rps-tournament', { starts: '30d' })).toContain('already have a tournament scheduled');
  for (const starts of ['1d', '2d']) await schedule(stage.admin, [], { starts });
  expect(signUps(stage)).toHaveLength(3);
});

test('where the bot may no longer post it tries hourly for a day, then stops, and the settings say why', async () => {
  const stage = await stageWithBot();
  await schedule(stage.admin, [stage.ann], { repeat: 'weekly' });
  stage.channel.botPermissions = 0n;
  for (const wait of [2 * HOUR, HOUR / 2, HOUR / 2, 8 * DAY]) await stage.pass(wait);
  expect(stage.requests.filter(({ method, status }) => method === 'POST' && status >= 400)).toHaveLength(2);
  expect(await stage.admin.run('rps-admin settings')).toContain('A scheduled tournament stopped');
});

test('a slow one needs no check-in, and gives each pick a day', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await schedule(ann, [ann, bob], { pace: 'slow' });
  await stage.pass(2 * HOUR);
  await stage.pass(15 * HOUR);
  await playGame(stage, ann, 'Paper');
  expect(stage.card.pings).toEqual([bob.id]);
  await stage.pass(15 * HOUR);
  await bob.press('Play');
  await bob.press('Rock');
  expect(textOf(stage.card)).toContain('wins the tournament');
  expect(stage.card.pings).toEqual([ann.id]);
});
