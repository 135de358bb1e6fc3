import { describe, expect, test } from 'vitest';
import { flatten } from '../../src/playground/fake-discord/component-schemas.js';
import { labelsOf } from '../support/actor.js';
import { beat, exportOf, MINUTE, playRound, runOutOfTime, stageWithBot, startDuel, textOf } from '../support/stage.js';
import { callsOf, playToTheEnd, startTournament } from '../support/tournaments.js';

const ELEMENTS = 'Fire beats Grass (burns)\nWater beats Fire\nGrass beats Water';
const addRules = (admin, name, rules = ELEMENTS) =>
  admin.run('rps-admin add-rules').then(() => admin.submit({ name, rules }));
const rowsOf = (message) =>
  flatten(message.components).flatMap(({ type, components }) =>
    type === 1 ? [components.map(({ label }) => label)] : [],
  );

test('Forfeit, Cancel with people in and Remove ask first, with Back on the row that a second tap would hit', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  const duel = await startDuel(ann, bob);
  await cat.run('rps');
  const solo = cat.private;
  await ann.run('rps-tournament');
  const signUp = stage.card;
  await bob.press('Join');
  const before = [duel, solo, signUp].map(textOf);
  for (const [actor, ...press] of [
    [bob, 'Forfeit', duel],
    [cat, 'Forfeit', solo],
    [ann, 'Cancel', signUp],
    [ann, 'Remove a player (organiser or managers)', signUp, [bob.id]],
  ]) {
    await Promise.all([actor.press(...press), actor.press(...press)]);
    expect(rowsOf(actor.private)).toEqual([['Confirm'], ['Back']]);
    expect(await actor.press('Back')).toContain('Nothing changed');
  }
  expect([duel, solo, signUp].map(textOf)).toEqual(before);
  await cat.run('rps-tournament');
  expect(await cat.press('Cancel')).toContain('called off');
});

describe('a dismissed match', () => {
  async function dismissed() {
    const stage = await stageWithBot();
    await stage.ann.run('rps', { ai: 'easy', first_to: 9 });
    await stage.ann.press('Rock');
    stage.discord.world.remove(stage.ann.private);
    return stage;
  }

  test('is listed by /rps-me matches, with a button that reopens it', async () => {
    const { ann, bob } = await dismissed();
    await startDuel(bob, ann);
    expect(await ann.run('rps-me matches')).toMatch(/\*\*1\*\* · Bob · 0–0 · \*\*your move\*\*\n\*\*2\*\* · 🐣 Pip/);
    expect(await ann.press('Resume 2')).toContain('Round 2');
    expect(await ann.press('Rock')).toContain('Round 3');
  });

  test('is offered by plain /rps, and takes the place of the new one', async () => {
    const stage = await dismissed();
    const { ann } = stage;
    expect(await ann.run('rps')).toContain('Round 1');
    expect(await ann.press('Resume: 🐣 Pip')).toMatch(/First to 9[\s\S]*Round 2/);
    await ann.run('rps-me matches');
    expect(labelsOf(ann.private)).toEqual(['Resume 1 · 🐣 Pip']);
  });

  test('comes with the refusal at the limit', async () => {
    const { ann, bob } = await dismissed();
    for (let match = 1; match < 10; match++) await ann.run('rps');
    expect(await ann.run('rps')).toContain('10 unfinished matches');
    expect(await ann.press('Resume 10')).toContain('Round 2');
    expect(await bob.run('rps-me matches')).toContain('no unfinished matches');
  });
});

test("an older picker loses its buttons, and an earlier round's call is deleted", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob);
  const older = ann.private;
  await ann.press('Pick');
  expect(labelsOf(older)).toEqual([]);
  expect(labelsOf(ann.private)).toEqual(['Rock', 'Paper', 'Scissors']);
  const players = stage.crowd(8);
  await startTournament(ann, players);
  await playToTheEnd(stage, players);
  expect(callsOf(stage)).toEqual([]);
});

test('Rematch takes the present time for a pick, and does not reopen a ruleset that was removed', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await addRules(admin, 'Elements');
  const custom = await startDuel(ann, bob, { rules: 'Elements' });
  await playRound(ann, 'Fire', bob, 'Grass');
  await beat(ann, bob);
  await admin.run('rps-admin settings', { pick_seconds: 15 });
  await admin.run('rps-admin remove-rules', { rules: 'Elements' });
  await ann.press('Rematch');
  await bob.press('Accept');
  await runOutOfTime(stage, 15_000);
  expect(textOf(stage.card)).toContain('Expired');
  expect(await ann.press('Rematch', custom)).toContain('has been removed');
});

test('an option that can have no effect is named in the answer', async () => {
  const { ann, bob, admin } = await stageWithBot();
  expect(await ann.run('rps', { opponent: bob.id, ai: 'master', open: true })).toMatch(
    /challenges <@[\s\S]*ignored `ai`.*ignored `open`/,
  );
  expect(await ann.run('rps', { open: true, ai: 'easy' })).toContain('ignored `ai`');
  expect(await ann.run('rps', { ai: 'easy' })).not.toContain('ignored');
  expect(await ann.run('rps-leaderboard', { board: 'rating', period: 'week' })).toContain('ignored `period`');
  expect(await ann.run('rps-leaderboard', { period: 'week' })).not.toContain('ignored');
  await admin.run('rps-admin new-season');
  await admin.press('Confirm');
  expect(await ann.run('rps-leaderboard', { season: 1, period: 'week' })).toContain('ignored `period`');
});

test('a party is refused in a DM of two, and opens in a group DM', async () => {
  const { ann, discord } = await stageWithBot();
  expect(await ann.in(discord.world.addChannel('dm')).run('rps-party')).toContain('this chat has two');
  expect(await ann.in(discord.world.addChannel('group-dm')).run('rps-party')).toContain('1/25');
});

test('saving over a ruleset asks first, and a saved one can be opened and edited', async () => {
  const { admin } = await stageWithBot();
  const help = () => admin.run('rps-help', { rules: 'five elements' });
  await addRules(admin, 'Five Elements');
  expect(await addRules(admin, 'five-elements', ELEMENTS.replace('burns', 'chars'))).toContain(
    'Replace Five Elements?',
  );
  expect(await help()).toContain('burns');
  expect(await admin.press('Confirm')).toContain('Replaced');
  await admin.run('rps-admin edit-rules', { rules: 'five-elements' });
  const [name, rules] = admin.last.modal.components.map(({ component }) => component.value);
  expect(await admin.submit({ name, rules: rules.replace('chars', 'singes') })).toContain('Replaced');
  expect(await help()).toContain('singes');
});

test('a double tap on Rematch loses nothing, wherever the second lands', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps', { first_to: 1 });
  while (labelsOf(ann.private).includes('Rock')) await ann.press('Rock');
  await ann.press('Rematch');
  await ann.press(rowsOf(ann.private).at(-1)[0]);
  await stage.pass(MINUTE);
  expect(await exportOf(ann)).toMatchObject({ matches: { length: 1 }, inPlay: [{ phase: 'playing' }] });
});
