import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { beat, stageWithBot, textOf } from '../support/stage.js';

test.each(['dm', 'group-dm', 'other-server'])(
  'a duel works as a user-installed app in a %s, with records of its own',
  async (kind) => {
    const stage = await stageWithBot();
    const there = stage.discord.world.addChannel(kind);
    expect(textOf(await beat(stage.ann.in(there), stage.bob.in(there)))).toContain('Ann wins 1–0');
    expect(await stage.ann.in(there).run('rps-leaderboard')).toContain('Ann');
    expect(await stage.ann.run('rps-leaderboard')).toContain('Nobody here yet');
    expect(stage.requests.filter(({ path }) => path.startsWith('/channels'))).toEqual([]);
  },
);

test("the bot's DM has matches against the AI, and explains why it has no others", async () => {
  const stage = await stageWithBot();
  const ann = stage.ann.in(stage.discord.world.addChannel('bot-dm'));
  await ann.run('rps');
  expect(await ann.press('Rock')).toContain('Round 2');
  expect(await ann.run('rps', { open: true })).toContain('only us two');
  expect(await ann.run('rps-party')).toContain('only us two');
});

test('a challenge that nobody else could see is refused', async () => {
  const stage = await stageWithBot();
  const muted = stage
    .person('Muted', { permissions: PermissionFlagsBits.SendMessages })
    .in(stage.discord.world.addChannel('other-server'));
  expect(await muted.run('rps', { opponent: stage.bob.id })).toContain('Use External Apps');
  expect(await stage.app.store.list('table/')).toEqual([]);
});
