import { expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { MINUTE, stageWithBot, statsText, textOf } from '../support/stage.js';

async function startParty(stage, [host, ...guests], options = {}) {
  await host.run('rps-party', options);
  await Promise.all(guests.map((guest) => guest.press('Join')));
  await host.press('Start');
  return stage.card;
}

test('25 people pressing at the same instant finish a party', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(25, (index) => `${index}`.padEnd(32, '*'));
  await players[0].run('rps-party', { title: '**Who** goes first? @everyone' });
  const card = stage.card;
  const joins = await Promise.all([...players.slice(1), stage.ann].map((guest) => guest.press('Join')));
  expect(joins.at(-1)).toContain('full at 25');
  expect(textOf(card)).toContain('25/25');
  expect(textOf(card)).toContain('\\*\\*Who\\*\\* goes first? @\u200Beveryone');
  await players[0].press('Start');
  for (const stillIn of [25, 13, 7, 4, 2]) {
    expect(textOf(card)).toContain(`${stillIn} still in`);
    await Promise.all(
      players.slice(0, stillIn).map((player, index) => player.press(index < stillIn / 2 ? 'Paper' : 'Rock')),
    );
  }
  expect(textOf(card)).toMatch(/### 🏆 0(\\\*)+ wins: last one standing/);
  for (const player of players) expect(labelsOf(player.private)).toEqual(["Today's puzzle"]);
  expect(stage.public).toHaveLength(1);
  expect(stage.pings).toEqual([]);
  expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(1);
});

test('a level round is replayed, picks are grouped by move, and a missed pick puts a player out', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  const card = await startParty(stage, [ann, bob, cat]);
  await Promise.all([ann.press('Rock'), bob.press('Paper'), cat.press('Scissors')]);
  expect(textOf(card)).toMatch(/3 still in[\s\S]*All level/);
  await stage.restart(20 * MINUTE);
  await stage.pass(1);
  await Promise.all([ann.press('Rock'), bob.press('Rock')]);
  await stage.pass(2 * MINUTE);
  expect(textOf(card)).toMatch(/2 still in[\s\S]*Rock: Ann and Bob/);
  expect(await cat.press('Pick')).toContain("You're out");
  await Promise.all([ann.press('Rock'), bob.press('Paper')]);
  expect(textOf(card)).toContain('Bob wins');
  expect(await statsText(bob)).toMatch(/No tier yet[\s\S]*Parties\*\* 1 won/);
  expect(await cat.run('rps-history')).toContain('Lost a party of 3');
});

test('only the host starts, with three or more, and a host who leaves hands over', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  await ann.run('rps-party');
  await bob.press('Join');
  expect(await bob.press('Join')).toContain('already in');
  expect(await ann.press('Start')).toContain('at least 3');
  for (const guest of [cat, admin]) await guest.press('Join');
  expect(await bob.press('Start')).toContain('Only whoever opened this');
  await ann.press('Leave');
  expect(await bob.press('Start')).toContain('Waiting for Bob, Cat and Dee');
});

test('a place holds 5 parties, and a lobby that nobody starts expires', async () => {
  const stage = await stageWithBot();
  const answers = await Promise.all(stage.crowd(6).map((host) => host.run('rps-party')));
  expect(answers.filter((answer) => answer.includes('already 5 parties'))).toHaveLength(1);
  await stage.pass(10 * MINUTE);
  expect(stage.public.map(textOf)).toEqual(Array(5).fill(expect.stringContaining('Expired')));
  expect(await stage.ann.run('rps-party')).toContain('1/25');
});
