import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { exportOf, stageWithBot, startDuel, textOf } from '../support/stage.js';

/** On a busy machine the first press can take longer than a double tap does, so the second is given its time. */
function tapAgain(stage, actor, label, afterMs = 150, message = actor.withButton(label)) {
  const id = `${BigInt(actor.last.id) + (BigInt(afterMs) << 22n)}`;
  vi.spyOn(stage.discord.world, 'newId').mockReturnValueOnce(id);
  return actor.press(label, message);
}

const hasNoNewMessage = ({ last }) => last.original === last.clicked && last.followUps.length === 0;

test.each([
  ['rps', { first_to: 9 }, 'Round'],
  ['rps-daily', {}, 'Round'],
])('in /%s, any move within 500 ms plays one round, with no scolding', async (command, options, word) => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run(command, options);
  await ann.press('Rock');
  expect(await tapAgain(stage, ann, 'Rock', 500)).toContain(`${word} 2`);
  expect(hasNoNewMessage(ann)).toBe(true);
  await ann.press('Rock');
  expect(await tapAgain(stage, ann, 'Rock', 501)).toContain(`${word} 4`);
  await ann.press('Rock');
  expect(await tapAgain(stage, ann, 'Paper')).toContain(`${word} 5`);
});

test('a move on the picker that the first press opened is not played', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob);
  await tapAgain(stage, bob, 'Scissors');
  await ann.press('Pick');
  await tapAgain(stage, ann, 'Rock');
  expect(textOf(card)).toContain('Waiting for Ann and Bob');
  expect(hasNoNewMessage(bob)).toBe(true);
});

test.each(['Rematch', 'Share', 'Proof'])(
  '%s on the ending that the first press brought up does nothing',
  async (label) => {
    const stage = await stageWithBot();
    const { ann } = stage;
    await ann.run('rps', { first_to: 1 });
    while (labelsOf(ann.private).includes('Rock')) await ann.press('Rock');
    const ending = textOf(ann.private);
    await tapAgain(stage, ann, label);
    expect(ann.visible.map(textOf)).toEqual([ending]);
    await ann.press(label);
    expect(ann.visible.map(textOf)).not.toEqual([ending]);
  },
);

test("one player's presses are applied in the order in which they arrived", async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { first_to: 9 });
  const { aiPlayers } = stage.app;
  const ready = aiPlayers.ready.bind(aiPlayers);
  vi.spyOn(aiPlayers, 'ready').mockImplementationOnce((...given) => setTimeout(200).then(() => ready(...given)));
  await Promise.all([ann.press('Rock'), ann.press('Paper')]);
  expect((await exportOf(ann)).inPlay).toMatchObject([{ rounds: [{ own: 'rock' }] }]);
});

test('a second Accept gives the player who accepted their picker, and anyone else is too late', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await ann.run('rps', { open: true });
  const [first, second, late] = [bob, bob, cat].map((actor) => actor.aim('Accept'));
  await first();
  expect(await second(600)).toContain('pick your move');
  expect(await late()).toContain('Too late');
});

test.each([
  ['Forfeit', 'Confirm'],
  ['Decline', 'Challenge anyone'],
])('a double tap on %s does not land on %s', async (first, second) => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps', { opponent: bob.id });
  if (first === 'Forfeit') await bob.press('Accept');
  await bob.press(first);
  const before = bob.visible.map(textOf);
  await tapAgain(stage, bob, second);
  expect(bob.visible.map(textOf)).toEqual(before);
});

test('an ignored press does not start the half second again', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { first_to: 9 });
  await ann.press('Rock');
  await tapAgain(stage, ann, 'Paper', 300);
  expect(await tapAgain(stage, ann, 'Paper', 300)).toContain('Round 3');
});
