import { describe, expect, test } from 'vitest';
import { MEMBER_PERMISSIONS } from '../../src/playground/fake-discord/world.js';
import { labelsOf } from '../support/actor.js';
import { cycleText } from '../support/cycle.js';
import { beat, playRound, stageWithBot, startDuel, textOf } from '../support/stage.js';

const ELEMENTS = '🔥 Fire beats Grass (burns)\nWater beats Fire\nGrass beats Water';

async function addRules(admin, name, rules) {
  await admin.run('rps-admin add-rules');
  return admin.submit({ name, rules });
}

test('only managers may use /rps-admin, or its buttons', async () => {
  const { ann, admin } = await stageWithBot();
  for (const path of ['settings', 'new-season', 'add-rules'])
    expect(await ann.run(`rps-admin ${path}`)).toContain('Manage Server');
  await admin.run('rps-admin new-season');
  await admin.run('rps-admin add-rules');
  admin.user.permissions = MEMBER_PERMISSIONS;
  expect(await admin.submit({ name: 'x', rules: ELEMENTS })).toContain('Manage Server');
  expect(await admin.press('Confirm')).toContain('Manage Server');
});

test("settings become the place's defaults", async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await admin.run('rps-admin settings', { first_to: 4, ai: 'easy' });
  expect(await admin.run('rps-admin settings', { pick_seconds: 15, rules: 'lizard-spock' })).toMatch(
    /4\n.*easy\)\n.*15 seconds\n.*lizard-spock/,
  );
  expect(await admin.run('rps-admin settings', { rules: 'nope' })).toContain('no ruleset by that name');
  expect(await ann.run('rps')).toMatch(/🐣 Pip[\s\S]*First to 4/);
  expect(labelsOf(ann.private)).toContain('Spock');
  await startDuel(ann, bob);
  await ann.press('Spock');
  await stage.pass(15_000);
  expect(textOf(stage.card)).toContain('Ann wins by forfeit');
});

test('a new season restarts boards and ratings once, and keeps history and the old top ten', async () => {
  const { ann, bob, admin } = await stageWithBot();
  await beat(ann, bob);
  await admin.run('rps-admin new-season');
  expect(await bob.run('rps-leaderboard')).toContain('Ann');
  const confirm = admin.aim('Confirm');
  expect(await confirm()).toContain('Season 2 has begun');
  expect(await confirm()).toContain('already started');
  expect(await bob.run('rps-leaderboard')).toContain('Nobody here yet');
  expect(await bob.run('rps-leaderboard', { season: 1 })).toContain('`rating 1662` Ann');
  expect(await bob.run('rps-leaderboard', { season: 3 })).toContain("hasn't happened");
  expect(await bob.run('rps-history')).toContain('against Ann');
  expect(textOf(await beat(bob, ann))).toContain('Bob is in placement, 1 of 5');
});

test('a removed player stays off the boards until put back', async () => {
  const { ann, bob, admin } = await stageWithBot();
  await beat(ann, bob);
  await admin.run('rps-admin remove-player', { user: ann.id });
  await beat(ann, bob);
  for (const board of ['rating', 'wins', 'streak'])
    expect(await bob.run('rps-leaderboard', { board })).not.toContain('Ann');
  await admin.run('rps-admin remove-player', { user: ann.id, undo: true });
  expect(await bob.run('rps-leaderboard', { board: 'wins' })).toContain('Ann\n1 win');
});

describe('custom rulesets', () => {
  test('after an error the text comes back for editing', async () => {
    const { ann, admin } = await stageWithBot();
    const broken = ELEMENTS.replace('beats Water', 'beats Wter');
    expect(await addRules(admin, 'Elements', broken)).toMatch(/Line 3.*Wter.*unknown[\s\S]*undecided/);
    await admin.press('Edit');
    expect(admin.last.modal.components.map(({ label, component }) => [label, component.value])).toEqual([
      ['Name', 'Elements'],
      ['Rules', broken],
    ]);
    expect(await admin.submit({ name: 'Elements', rules: ELEMENTS })).toContain('Added **Elements**');
    await ann.run('rps', { rules: 'el' }, 'rules');
    expect(ann.last.choices).toEqual([{ name: 'Elements', value: 'Elements' }]);
    expect(await ann.run('rps-help', { rules: 'elements' })).toContain('**🔥 Fire** beats Grass (burns)');
    expect(await addRules(admin, 'Classic', ELEMENTS)).toContain('built-in');
  });

  test('a match keeps its own copy of the rules, and is not rated', async () => {
    const { ann, bob, admin } = await stageWithBot();
    await addRules(admin, 'Elements', ELEMENTS);
    await admin.run('rps-admin settings', { rules: 'elements' });
    const card = await startDuel(ann, bob);
    expect(await admin.run('rps-admin remove-rules', { rules: 'Elements' })).toContain('Removed');
    await playRound(ann, '🔥 Fire', bob, 'Grass');
    expect(textOf(card)).toMatch(/Ann wins 1–0[\s\S]*Fire burns Grass[\s\S]*Unrated/);
    expect(await ann.run('rps-leaderboard')).toContain('Nobody here yet');
    await ann.run('rps');
    expect(labelsOf(ann.private)).toContain('Rock');
  });

  test.each([
    '## Elements\n- **Fire** melts Ice\n- Ice chills Mud\n- Fire is smothered by Mud',
    'Fire melts Ice, Ice chills Mud, and Mud smothers Fire.',
    'Fire > Ice > Mud > Fire',
    '| Move | Loses to |\n| --- | --- |\n| Ice | Fire |\n| Mud | Ice |\n| Fire | Mud |',
  ])('a list pasted from elsewhere plays the right way round (%#)', async (text) => {
    const { ann, bob, admin } = await stageWithBot();
    expect(await addRules(admin, 'Pasted', text)).toContain('Added');
    const card = await startDuel(ann, bob, { rules: 'Pasted' });
    await playRound(ann, 'Fire', bob, 'Mud');
    expect(textOf(card)).toContain('Bob wins 1–0');
  });

  test('25 moves with long, hostile names and odd emoji stay within every limit', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    const name = (index) => `${index}*_<@&1>`;
    const text = cycleText(25, name).replace(/^/gm, '🫩\uFE0F ').replace('🫩\uFE0F', '<:custom:123456789012345678>');
    expect(await addRules(admin, '@everyone', text)).toContain('Added');
    const rules = '@everyone';
    expect((await ann.run('rps-help', { rules })).split('\n')).toHaveLength(26);
    await ann.run('rps', { rules, ai: 'master' });
    expect(labelsOf(ann.private)).toHaveLength(28);
    expect(await ann.press(name(0))).toContain('Round 2');
    await ann.run('rps-party', { rules });
    for (const guest of [bob, cat]) await guest.press('Join');
    await ann.press('Start');
    for (const player of [ann, bob, cat]) await player.press(name(0));
    expect(textOf(stage.card)).toContain('0\\*\\_\\<@\u200B&1\\>');
    expect(stage.pings).toEqual([]);
  });

  test('an error too long for a message comes as a file too', async () => {
    const { admin } = await stageWithBot();
    const text = Array.from({ length: 25 }, (_, index) => `Move ${index} beats nothing`).join('\n');
    expect(await addRules(admin, 'Peace', text)).toContain('300 problems');
    expect(`${admin.private.files[0].data}`.split('\n')).toHaveLength(300);
  });

  test('a place holds 25', async () => {
    const { ann, admin } = await stageWithBot();
    for (let index = 0; index < 25; index++) await addRules(admin, `規則 ${index}`, ELEMENTS);
    expect(await addRules(admin, 'One more', ELEMENTS)).toContain('already has 25');
    await addRules(admin, '規則 3', ELEMENTS);
    expect(await admin.press('Confirm')).toContain('Replaced');
    await ann.run('rps', { rules: '' }, 'rules');
    expect(ann.last.choices).toHaveLength(25);
  });
});

test('rules whose verb is unknown are saved only once the admin has said who wins', async () => {
  const { admin } = await stageWithBot();
  const add = (rules) => admin.run('rps-admin add-rules').then(() => admin.submit({ name: 'İklim', rules }));
  expect(await add('Ice dreads Fire\nMud dreads Ice\nFire dreads Mud')).toMatch(/Who wins[\s\S]*> Ice dreads Fire/);
  const question = admin.private;
  expect(await admin.run('rps-help', { rules: 'iklim' })).toContain('no ruleset by that name');
  const answer = admin.aim('Fire beats Ice', question);
  expect(await answer()).toContain('**Fire** beats Ice');
  expect(await answer(2000)).toContain("isn't waiting");

  await add('Ice humbles Fire\nMud shames Ice\nFire humbles Mud');
  expect(await admin.press('The first wins')).toContain('Replace');
  expect(await admin.press('Confirm')).toContain('**Ice** beats Fire (humbles)');
});
