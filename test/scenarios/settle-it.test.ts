import { expect, test } from 'vitest';
import { flatten } from '../../src/playground/fake-discord/component-schemas.js';
import { rawRecords } from '../support/raw-store.js';
import { beat, exportOf, forfeit, MINUTE, stageWithBot, textOf } from '../support/stage.js';

async function startParty(host, others) {
  await host.run('rps-party', { find: 'loser', title: 'does the dishes' });
  const card = host.withButton('Join');
  for (const player of others) await player.press('Join', card);
  await host.press('Start', card);
  return card;
}

test('a stake is on the challenge, the result and history, as text, and goes with its author', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  const shown = 'For: \\*\\*pizza\\*\\* @\u200Beveryone';
  expect(await ann.run('rps', { opponent: cat.id, for: '**pizza** @everyone' })).toContain(shown);
  expect(textOf(await beat(ann, bob, { for: '**pizza** @everyone' }))).toContain(shown);
  expect(await bob.run('rps-history')).toContain(shown);
  expect(stage.pings).toEqual([cat.id, bob.id]);
  expect((await exportOf(ann)).places[0].titlesTyped).toEqual(['**pizza** @everyone']);
  expect(() => ann.run('rps', { for: 'x'.repeat(81) })).toThrow('longer than 80');
  await ann.run('rps-me delete');
  await ann.press('Confirm');
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toContain('pizza');
});

test.each(['server', 'group-dm'])(
  'in a %s the best picks are safe, and the last one left is named and pinged',
  async (kind) => {
    const stage = await stageWithBot();
    const channel = stage.discord.world.addChannel(kind);
    const [ann, bob, cat] = [stage.ann, stage.bob, stage.cat].map((player) => player.in(channel));
    const card = await startParty(ann, [bob, cat]);
    await Promise.all([ann.press('Rock'), bob.press('Rock'), cat.press('Rock')]);
    await Promise.all([ann.press('Paper'), bob.press('Rock'), cat.press('Rock')]);
    expect(textOf(card)).toContain('2 not safe yet');
    expect(textOf(ann.private)).toContain("You're safe");
    expect(await ann.press('Forfeit')).toContain('safe already');
    await Promise.all([bob.press('Scissors'), cat.press('Rock')]);
    await stage.restart(MINUTE);
    expect(stage.public.map(textOf)).toEqual([
      expect.stringContaining('Bob is it: does the dishes'),
      `👉 <@${bob.id}> is it: does the dishes`,
    ]);
    expect(stage.pings).toEqual([bob.id]);
    expect(await ann.run('rps-history')).toContain('Safe in a party');
    expect(await bob.run('rps-history')).toContain('Was it in a party');
  },
);

test.each([
  ['idling', (stage) => stage.pass(2 * MINUTE)],
  ['giving up', (stage) => forfeit(stage.cat)],
])('%s is no way to be safe', async (_, leave) => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await startParty(ann, [bob, cat]);
  await Promise.all([ann.press('Paper'), bob.press('Rock')]);
  await leave(stage);
  expect(stage.pings).toEqual([cat.id]);
});

test("in history, only a match's players see what it was for", async () => {
  const { ann, bob, cat } = await stageWithBot();
  await beat(ann, bob, { for: 'the staff secret' });
  const historyFor = async (viewer) => {
    const list = await viewer.run('rps-history', { user: ann.id });
    const { options, placeholder } = flatten(viewer.private.components).find((control) => control.options);
    return [list, await viewer.press(placeholder, viewer.private, [options[0].value])];
  };
  for (const screen of await historyFor(bob)) expect(screen).toContain('the staff secret');
  for (const screen of await historyFor(cat)) expect(screen).not.toContain('secret');
});
