import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import {
  beat,
  confirmed,
  DAY,
  exportOf,
  MINUTE,
  playRound,
  stageWithBot,
  startDuel,
  statsText,
  textOf,
} from '../support/stage.js';

const endings = (stage) => stage.public.filter((message) => /Season \d+ is over/.test(textOf(message)));
const editsOf = (stage, { id }) => stage.requests.filter(({ method, path }) => method === 'PATCH' && path.endsWith(id));

describe('seasons', () => {
  test('turn on the first, once with two processes, with a podium and a badge', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    const news = stage.discord.world.addChannel('server', { guildId: stage.channel.guildId });
    const turn = Date.UTC(2031, 1);
    expect(await admin.run('rps-admin settings', { seasons: 'monthly', channel: news.id })).toContain(
      `Season 1 ends <t:${turn / 1000}:f>`,
    );
    for (const loser of [bob, bob, bob, cat, cat]) await beat(ann, loser);
    expect(await cat.run('rps-leaderboard')).toContain(`Season 1 ends <t:${turn / 1000}:R>`);
    await stage.pass(turn - stage.clock.now() - MINUTE);
    await startDuel(bob, cat);
    await stage.startBot();
    await stage.pass(MINUTE);
    await playRound(bob, 'Paper', cat, 'Rock');

    expect(endings(stage).map((post) => [post.channel, textOf(post)])).toEqual([
      [
        news,
        expect.stringMatching(
          /🥇 Ann\nrating \d+ · 💎 Diamond\n.*Most wins.* Ann · 5 wins\n.*Ann · 5 in a row\n-# Season 2 starts/,
        ),
      ],
    ]);
    expect(await statsText(ann)).toContain('👑 **Champion of season 1**');
    expect((await exportOf(bob)).matches.map(({ season }) => season)).toEqual([1, 1, 1, 2]);
  });

  test('turn once after three months of downtime, and an empty one posts nothing', async () => {
    const stage = await stageWithBot();
    const { ann, bob, admin } = stage;
    await admin.run('rps-admin settings', { seasons: 'monthly' });
    await beat(ann, bob);
    await stage.restart(95 * DAY);
    expect(await admin.run('rps-admin settings')).toContain(`Season 2 ends <t:${Date.UTC(2031, 4) / 1000}:f>`);
    expect(await admin.run('rps-admin settings', { seasons: 'quarterly' })).toContain(
      `Season 2 ends <t:${Date.UTC(2031, 6) / 1000}:f>`,
    );
    await stage.pass(40 * DAY);
    await stage.pass(40 * DAY);
    expect(await admin.run('rps-admin settings', { seasons: 'manual' })).toContain('This is season 3');
    await stage.pass(200 * DAY);
    expect(await admin.run('rps-admin settings')).toContain('This is season 3');
    expect(endings(stage)).toHaveLength(1);
  });

  test.each(['server', 'other-server'])('that end by hand in a %s are announced in public', async (kind) => {
    const stage = await stageWithBot();
    const channel = stage.discord.world.addChannel(kind);
    await beat(stage.ann.in(channel), stage.bob.in(channel));
    await confirmed(stage.admin.in(channel), 'rps-admin new-season');
    expect(endings(stage).map(textOf)).toEqual([expect.stringContaining('🥇 Ann\n1 win')]);
  });

  test('that end by hand where the bot cannot post do not silence the next', async () => {
    const stage = await stageWithBot();
    const closed = stage.discord.world.addChannel('server', { guildId: stage.channel.guildId });
    closed.botPermissions = 0n;
    for (const admin of [stage.admin.in(closed), stage.admin]) {
      await beat(stage.ann, stage.bob);
      await confirmed(admin, 'rps-admin new-season');
    }
    expect(endings(stage).map(textOf)).toEqual([expect.stringContaining('Season 2 is over')]);
  });

  test.each([
    ['deleted', (world, news) => world.channels.delete(news.id), 'That channel is gone'],
    ['closed', (_, news) => Object.assign(news, { botPermissions: 0n }), 'That channel is hidden'],
  ])('turn although their channel is %s, and the settings say how to mend it', async (how, spoil, advice) => {
    const stage = await stageWithBot();
    const { world } = stage.discord;
    const news = world.addChannel('server', { guildId: stage.channel.guildId });
    await stage.admin.run('rps-admin settings', { seasons: 'monthly', channel: news.id });
    await beat(stage.ann, stage.bob);
    spoil(world, news);
    for (const days of [17, 1, 1]) await stage.pass(days * DAY);
    expect(stage.requests.filter(({ status }) => status >= 400)).toHaveLength(how === 'closed' ? 3 : 1);
    expect(await stage.admin.run('rps-admin settings')).toMatch(new RegExp(`Season 2[\\s\\S]*⚠️ ${advice}`));
    expect(await stage.admin.run('rps-admin settings', { channel: stage.channel.id })).not.toContain('⚠️');
    expect(endings(stage).map(({ channel }) => channel)).toEqual(how === 'closed' ? [stage.channel] : []);
  });
});

describe('a live board', () => {
  test('is edited at most once a minute, also by two processes, and never for nothing', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await stage.startBot();
    await admin.run('rps-admin live-board', { board: 'wins' });
    const board = stage.card;
    for (const loser of [bob, bob, cat, cat, cat]) {
      await beat(ann, loser);
      await stage.pass(24_000);
    }
    expect(editsOf(stage, board).length).toBeLessThanOrEqual(2);
    for (const _wait of [1, 2]) await stage.pass(MINUTE);
    expect(textOf(board)).toContain('Ann\n5 wins');
    const edits = editsOf(stage, board).length;
    await beat(ann, cat);
    for (const wait of [MINUTE, DAY]) await stage.pass(wait);
    expect(editsOf(stage, board)).toHaveLength(edits);
    for (const label of ['Me', 'Play']) {
      await ann.press(label, board);
      expect(ann.wasToldPrivately).toBe(true);
    }
  });

  test.each([
    ['a week', (stage) => stage.pass(5 * DAY)],
    ['a season', (stage) => confirmed(stage.admin, 'rps-admin new-season')],
    ['an erasure', (stage) => confirmed(stage.ann, 'rps-me delete')],
  ])('follows %s', async (_, change) => {
    const stage = await stageWithBot();
    await beat(stage.ann, stage.bob);
    await stage.admin.run('rps-admin live-board', { period: 'week' });
    const board = stage.card;
    expect(textOf(board)).toContain('Ann');
    await change(stage);
    await stage.pass(MINUTE);
    expect(textOf(board)).toContain('Nobody here yet');
  });

  test.each([
    ['at midnight', (stage) => stage.pass(DAY), 'Ann\n2 wins'],
    ['on an erasure', (stage) => confirmed(stage.ann, 'rps-me delete'), 'Nobody here yet'],
  ])('that could not be edited is tried again %s', async (_, prompt, text) => {
    const stage = await stageWithBot();
    const { ann, admin, channel } = stage;
    await beat(ann, stage.bob);
    await admin.run('rps-admin live-board', { board: 'wins' });
    const [board, { botPermissions }] = [stage.card, channel];
    await stage.pass(2 * MINUTE);
    channel.botPermissions = 0n;
    await beat(ann, stage.cat);
    for (const _wait of [1, 2]) await stage.pass(MINUTE);
    expect(await admin.run('rps-admin settings')).toContain('hidden from me');
    channel.botPermissions = botPermissions;
    await prompt(stage);
    await stage.pass(MINUTE);
    expect(textOf(board)).toContain(text);
    expect(await admin.run('rps-admin settings')).not.toContain('⚠️');
  });

  test('that was deleted shows as such in the settings, although nothing has changed', async () => {
    const stage = await stageWithBot();
    stage.channel.botPermissions |= PermissionFlagsBits.ReadMessageHistory;
    await stage.admin.run('rps-admin live-board');
    expect(await stage.admin.run('rps-admin settings')).not.toContain('⚠️');
    stage.discord.world.remove(stage.card);
    expect(await stage.admin.run('rps-admin settings')).toContain('Its message is gone');
  });

  test('is one of three at most, can be stopped, and is not tried again once deleted', async () => {
    const stage = await stageWithBot();
    const { ann, bob, admin } = stage;
    for (const board of ['wins', 'rating', 'rating', 'streak']) await admin.run('rps-admin live-board', { board });
    expect(await admin.run('rps-admin live-board', { board: 'ai' })).toContain('3 live boards already');
    expect(stage.public).toHaveLength(3);
    const [deleted] = stage.public;
    stage.requests.length = 0;
    stage.discord.world.remove(deleted);
    expect(await admin.run('rps-admin live-board', { board: 'streak', stop: true })).toContain('Took down 1');
    for (const _match of [1, 2, 3]) {
      await beat(ann, bob);
      await stage.pass(2 * MINUTE);
    }
    expect(editsOf(stage, deleted)).toHaveLength(1);
    expect(await admin.run('rps-admin settings')).toMatch(
      /Ratings in <#\d+>\n[\s\S]*Most wins.*\n⚠️ Its message is gone/,
    );
  });
});
