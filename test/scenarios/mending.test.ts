import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { beat, DAY, forfeit, MINUTE, stageWithBot, textOf } from '../support/stage.js';

const { SendMessages, ViewChannel, ReadMessageHistory } = PermissionFlagsBits;
const settings = ({ admin }) => admin.run('rps-admin settings');

function addChannel(stage, more = {}) {
  const channel = stage.discord.world.addChannel('server', { guildId: stage.channel.guildId, ...more });
  channel.botPermissions |= ReadMessageHistory;
  return channel;
}

test('a fix, a new board and stop:true each touch one board, and leave other broken ones alone', async () => {
  const stage = await stageWithBot();
  const { admin, discord } = stage;
  const far = admin.in(addChannel(stage));
  for (const board of ['wins', 'streak']) await far.run('rps-admin live-board', { board });
  for (const message of stage.public) discord.world.remove(message);
  await admin.run('rps-admin live-board');
  expect((await settings(stage)).match(/Its message is gone/g)).toHaveLength(2);
  expect(await admin.run('rps-admin live-board', { stop: true })).toContain('Took down 1 live board.');
  await settings(stage);
  expect(await admin.press('Fix: post it here')).toMatch(
    new RegExp(`Most wins in <#${stage.channel.id}>[^⚠]*streaks.*\\n⚠️[^⚠]*$`),
  );
  expect(await admin.press('Fix: drop it')).not.toMatch(/⚠️|streaks/);
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('Most wins')]);
});

test.each([
  ['hidden from me', (channel) => Object.assign(channel, { botPermissions: channel.botPermissions & ~ViewChannel })],
  [
    'may not post there',
    (channel) => Object.assign(channel, { botPermissions: channel.botPermissions & ~SendMessages }),
  ],
])('an announcement channel that is "%s" says so at once, and no longer when it is mended', async (cause, spoil) => {
  const stage = await stageWithBot();
  const news = addChannel(stage);
  const { botPermissions } = news;
  await stage.admin.run('rps-admin settings', { channel: news.id });
  spoil(news);
  expect(await stage.admin.run('rps-admin settings', { channel: news.id })).toContain(cause);
  expect(await settings(stage)).toContain(cause);
  news.botPermissions = botPermissions;
  expect(await stage.admin.press('Check again')).not.toContain('⚠️');
  stage.discord.world.channels.delete(news.id);
  await settings(stage);
  expect(await stage.admin.press('Fix: use this channel')).toMatch(new RegExp(`^[^⚠]*<#${stage.channel.id}>[^⚠]*$`));
});

test('a board in a closed thread says so, and catches up when it is checked again', async () => {
  const stage = await stageWithBot();
  const thread = addChannel(stage, { thread: 'open' });
  await stage.admin.in(thread).run('rps-admin live-board', { board: 'wins' });
  const board = stage.card;
  thread.thread = 'archived';
  await beat(stage.ann, stage.bob);
  await stage.pass(2 * MINUTE);
  expect(await settings(stage)).toContain('thread is closed');
  thread.thread = 'open';
  expect(await stage.admin.press('Check again')).not.toContain('⚠️');
  expect(textOf(board)).toContain('Ann');
});

test("the settings count this week's matches and last week's, by kind", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  for (const _match of [1, 2]) await beat(ann, bob);
  await stage.pass(7 * DAY);
  await ann.run('rps');
  await forfeit(ann);
  expect(await settings(stage)).toContain('this week** Bot match: 1\n**Last week** Duel: 2');
  await stage.pass(14 * DAY);
  expect(await settings(stage)).toContain('this week** 0\n**Last week** 0');
});

test('moderation claims only what it did', async () => {
  const { ann, bob, admin, discord } = await stageWithBot();
  await beat(ann, bob);
  for (const command of ['remove-player', 'ban']) await admin.run(`rps-admin ${command}`, { user: ann.id });
  expect(await admin.run('rps-admin remove-player', { user: ann.id, undo: true })).toContain('still banned');
  expect(await admin.run('rps-admin ban', { user: discord.world.bot.id })).toContain('nothing to ban');
  expect(await admin.run('rps-admin bans')).toContain('1 ban');
});

test('a new name in edit-rules renames the ruleset, also after an error, and it stays the default', async () => {
  const stage = await stageWithBot();
  const { admin } = stage;
  const rules = 'Fire beats Ice\nIce beats Mud\nMud beats Fire';
  await admin.run('rps-admin add-rules');
  await admin.submit({ name: 'Elemnts', rules });
  await admin.run('rps-admin settings', { rules: 'Elemnts' });
  await admin.run('rps-admin edit-rules', { rules: 'Elemnts' });
  await admin.submit({ name: 'Elements', rules: 'Fire beats Ice' });
  await admin.press('Edit');
  expect(await admin.submit({ name: 'Elements', rules })).toContain('renamed from Elemnts');
  await admin.run('rps-admin remove-rules', { rules: '' }, 'rules');
  expect(admin.last.choices.map(({ name }) => name)).toEqual(['Elements']);
  expect(await settings(stage)).toContain('**Rules** Elements');
});

test('a board in a hidden channel is found at once, and dropping it says that its message stays', async () => {
  const stage = await stageWithBot();
  const hidden = stage.discord.world.addChannel('server', { guildId: stage.guild.id });
  await stage.admin.in(hidden).run('rps-admin live-board');
  hidden.botPermissions = 0n;
  expect(await stage.admin.run('rps-admin settings')).toContain('⚠️');
  expect(await stage.admin.press('Fix: drop it')).toContain('delete that yourself');
});

test('Set up changes nothing when its channel refuses the board', async () => {
  const { admin, channel } = await stageWithBot();
  await admin.run('rps-admin settings', { channel: channel.id });
  channel.botPermissions = PermissionFlagsBits.ViewChannel;
  await admin.run('rps-help');
  await admin.press('Set up');
  expect(await admin.press('Confirm')).toContain('may not post');
  expect(await admin.run('rps-admin settings')).toMatch(/by hand[\s\S]*Daily post\*\* off/);
});

test('the warning that a weekly series has stopped outlasts a one-off tournament', async () => {
  const { admin, ann } = await stageWithBot();
  await admin.run('rps-tournament', { starts: '1d', repeat: 'weekly' });
  for (const label of ['Cancel', 'Confirm']) await admin.press(label);
  await ann.run('rps-tournament', { starts: '1h' });
  expect(await admin.run('rps-admin settings')).toContain('Weekly tournament');
  await admin.run('rps-tournament', { starts: '2d', repeat: 'weekly' });
  expect(await admin.run('rps-admin settings')).not.toContain('Weekly tournament');
});

test('an unlink and an unban say what they leave undone', async () => {
  const { admin, ann, bob, guild, discord } = await stageWithBot();
  guild.ownerId = admin.id;
  admin.user.permissions |= PermissionFlagsBits.ManageRoles;
  await admin.run('rps-admin roles', { tier: 'gold', role: discord.world.addRole(guild, 'Gold').id });
  expect(await admin.run('rps-admin roles', { tier: 'gold' })).toMatch(/Unlinked[\s\S]*Manage Roles/);
  await beat(ann, bob);
  for (const command of ['ban', 'remove-player']) await admin.run(`rps-admin ${command}`, { user: ann.id });
  expect(await admin.run('rps-admin unban', { user: ann.id })).toContain('still off');
});
