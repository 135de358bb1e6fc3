import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { rawRecords } from '../support/raw-store.js';
import { beat, confirmed, exportOf, MINUTE, playRound, stageWithBot, startDuel, textOf } from '../support/stage.js';

const welcomes = (stage) => stage.public.filter((message) => /🪨📄✂️/.test(textOf(message)));

/** Adds the bot to a new server with three channels, after `prepare` has had its way with them. */
async function addBot(stage, prepare = (_guild, _channels) => {}) {
  const { world } = stage.discord;
  const first = world.addChannel('other-server');
  const channels = [first, ...[1, 2].map(() => world.addChannel('other-server', { guildId: first.guildId }))];
  const guild = world.guilds.get(first.guildId);
  prepare(guild, channels);
  world.setBotIn(guild, true);
  // Events arrive in order, so once this is answered the bot has heard.
  await stage.cat.run('rps-me matches');
  return { guild, channels };
}

describe('the welcome', () => {
  test.each([
    ['the system channel', 2, [], [2]],
    ['the first channel, with no system channel', undefined, [], [0]],
    ['the first that takes posts', 2, [0, 2], [1]],
    ['nowhere, if none does', 0, [0, 1, 2], []],
  ])('goes to %s', async (_, system, closed, expected) => {
    const stage = await stageWithBot();
    const { channels } = await addBot(stage, (guild, all) => {
      guild.systemChannelId = all[system]?.id;
      for (const index of closed) all[index].botPermissions &= ~PermissionFlagsBits.SendMessages;
    });
    expect(welcomes(stage).map(({ channel }) => channels.indexOf(channel))).toEqual(expected);
    expect(stage.pings).toEqual([]);
  });

  test("is in the server's language, and comes once: not for a restart, a second process or an outage", async () => {
    const stage = await stageWithBot();
    const { guild } = await addBot(stage, (added) => Object.assign(added, { locale: 'ru' }));
    await stage.restart();
    await stage.startBot();
    for (const isOut of [true, false])
      for (const one of [guild, stage.guild]) stage.discord.world.setUnavailable(one, isOut);
    await stage.cat.run('rps-me matches');
    await stage.pass(MINUTE);
    expect(welcomes(stage).map(textOf)).toEqual([expect.stringContaining('Спасибо')]);
  });

  test('leads to a duel, the puzzle, the ladder and the boards with no command', async () => {
    const stage = await stageWithBot();
    const { channels } = await addBot(stage);
    const [ann, bob] = [stage.ann.in(channels[0]), stage.bob.in(channels[0])];
    await ann.press('Challenge');
    await ann.press('Choose a person', ann.private, [bob.id]);
    expect(stage.pings).toEqual([bob.id]);
    await bob.press('Accept');
    for (const _round of [1, 2]) await playRound(ann, 'Paper', bob, 'Rock');
    expect(await ann.press("Today's puzzle", ann.private)).toContain('Round 1 of 20');
    await bob.press('Ladder');
    expect(await bob.press('Play', bob.private)).toContain('Rung 1');
    expect(await bob.press('Boards')).toContain('Ann');
    expect(await bob.press('Set up')).toContain('Manage Server');
  });
});

test('the home panel starts with unfinished matches, and offers Set up to managers alone', async () => {
  const { ann, bob, admin } = await stageWithBot();
  await startDuel(ann, bob, { pace: 'slow', for: 'the washing-up' });
  expect(await ann.run('rps-help')).toMatch(/^### Your unfinished.*\n.*Bob.*For: the washing-up[\s\S]*Rock\*\* beats/);
  expect(labelsOf(ann.private)).toEqual(['Resume 1 · Bob', 'Play', 'Challenge', "Today's puzzle", 'Ladder', 'Boards']);
  await admin.run('rps-help');
  expect(labelsOf(admin.private)).toContain('Set up');
});

test('Set up does nothing until it is confirmed, and then only what is ticked, once', async () => {
  const stage = await stageWithBot();
  const { admin } = stage;
  const news = stage.discord.world.addChannel('server', { guildId: stage.channel.guildId });
  await admin.run('rps-help');
  await admin.press('Set up');
  await admin.press('Another channel', admin.private, [news.id]);
  expect(await admin.press('✅ Monthly seasons')).toMatch(new RegExp(`<#${news.id}>[\\s\\S]*⬜ ..Monthly`));
  expect(stage.public).toEqual([]);
  expect(await stage.app.store.list('setup/')).toEqual([]);
  const confirm = admin.aim('Confirm');
  expect(await confirm()).toMatch(/by hand[\s\S]*Daily post\*\* on[\s\S]*Live board/);
  await confirm(100);
  expect(stage.public.map(({ channel }) => channel)).toEqual([news, news]);
  expect((await admin.press('Set up')).match(/on already/g)).toHaveLength(2);
});

test('an ending offers what its player has not done yet', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const stepAfterMatch = async () => {
    await ann.run('rps', { first_to: 1 });
    while (labelsOf(ann.private).includes('Rock')) await ann.press('Rock');
    return labelsOf(ann.private)[1];
  };
  expect(await stepAfterMatch()).toBe("Today's puzzle");
  await ann.press("Today's puzzle");
  expect(await stepAfterMatch()).toBe('Ladder');
  await ann.press('Ladder');
  await ann.press('Play');
  expect(await stepAfterMatch()).toBe('Challenge a friend');
  await beat(ann, bob);
  expect(labelsOf(ann.private)).toEqual(['Rematch', 'Ladder']);
  expect(labelsOf(bob.private)).toEqual(['Rematch', "Today's puzzle"]);
});

test('a challenge that nobody answered can be sent again as a slow duel, hours later, by its author and once', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps', { opponent: bob.id, first_to: 4, rules: 'lizard-spock', for: 'lunch' });
  const { card } = stage;
  for (const minutes of [11, 600]) await stage.pass(minutes * MINUTE);
  expect(await bob.press('Send it as a slow duel', card)).toContain('Only whoever opened this');
  await ann.press('Send it as a slow duel', card);
  expect(textOf(stage.card)).toMatch(/For: lunch\nFirst to 4 · lizard-spock · Slow/);
  expect(await ann.press('Send it as a slow duel', card)).toContain('has been sent again');
  expect(stage.pings).toEqual([bob.id, bob.id]);
});

test('Play again and Try it yourself keep the rules and the target', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await admin.run('rps-admin add-rules');
  await admin.submit({ name: 'Elements', rules: 'Fire beats Ice\nIce beats Mud\nMud beats Fire' });
  await ann.run('rps', { ai: 'easy', first_to: 1, rules: 'Elements' });
  await stage.pass(10 * MINUTE);
  expect(await ann.press('Play again')).toMatch(/Pip\n.*First to 1/);
  while (labelsOf(ann.private).includes('Fire')) await ann.press('Fire');
  await ann.press('Share');
  expect(await bob.press('Try it yourself')).toContain('First to 1');
  expect(labelsOf(bob.private)[0]).toBe('Fire');
  await admin.run('rps-admin remove-rules', { rules: 'Elements' });
  expect(await bob.press('Try it yourself')).toContain('has been removed');
});

test('a challenge and its ending show the head to head', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  for (const _match of [1, 2]) await beat(ann, bob);
  expect(await bob.run('rps', { opponent: ann.id })).toContain('Ann leads 2–0');
  await bob.press('Cancel');
  expect(textOf(await beat(bob, ann))).toContain('Ann leads 2–1');
  expect(textOf(stage.card)).toContain('Ann leads 2–1');
  expect(textOf(await beat(bob, ann))).toContain('level at 2–2');
});

test("plain /rps says whose match Resume leads to, and that follows the other player's erasure", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob);
  await ann.run('rps');
  expect(labelsOf(ann.private)).toContain('Resume: Bob');
  expect((await exportOf(bob)).inPlay).toHaveLength(1);
  await confirmed(bob, 'rps-me delete');
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toMatch(new RegExp(`${bob.id}|Bob`));
});

test('Sensei says that it remembers only someone whom it has met', async () => {
  const { ann } = await stageWithBot();
  expect(await ann.run('rps', { ai: 'master', first_to: 1 })).not.toContain('I remember you');
  while (labelsOf(ann.private).includes('Rock')) await ann.press('Rock');
  expect(await ann.press('Rematch')).toContain('I remember you');
});
