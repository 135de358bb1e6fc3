import { expect, test } from 'vitest';
import { replyOf } from '../../src/ai/puzzle/puzzle.js';
import { puzzleOn } from '../../src/app/solo/daily.js';
import { utcDay } from '../../src/game/time/calendar.js';
import { controlOf } from '../support/actor.js';
import { DAY, exportOf, MINUTE, stageWithBot, statsText, textOf } from '../support/stage.js';

const MOVES = ['Rock', 'Paper', 'Scissors'];

/** Picks that win today's first rounds, and draw the rest. */
async function picksFor(stage, wins: number) {
  const { puzzle } = await puzzleOn(stage.app, utcDay(stage.clock.now()));
  const rounds = [];
  while (rounds.length < 20) {
    const reply = replyOf(puzzle, rounds);
    rounds.push([reply, (reply + Number(rounds.length < wins)) % 3]);
  }
  return rounds.map(([, pick]) => MOVES[pick]);
}

async function play(actor, picks: string[]) {
  await actor.run('rps-daily');
  for (const pick of picks) await actor.press(pick, actor.private);
  return textOf(actor.private);
}

test('everyone gets the same replies, once, wherever they carry on and across a restart', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const inDm = ann.in(stage.discord.world.addChannel('dm'));
  const picks = await picksFor(stage, 7);
  await play(inDm, picks.slice(0, 5));
  expect(JSON.stringify(await exportOf(ann))).not.toMatch(/"(opening|twist|rule)"/);
  await stage.restart();
  const ending = await play(ann, picks.slice(5));
  expect(ending).toMatch(
    /You scored \+7 in puzzle #\d+\n.*First puzzle.*\nPar \+\d+ · #1 of 1 here[\s\S]*✅{7}➖{3}\n[\s\S]*➖{10}\n.*My rule[\s\S]*Next puzzle <t:/u,
  );
  expect(await play(bob, picks)).toEqual(ending.replace('1 of 1', '1 of 2'));
  expect(await play(inDm, [])).toEqual(ending);
  expect(stage.public).toEqual([]);
  expect((await exportOf(ann)).matches).toMatchObject([
    { result: 'win', rounds: { length: 20 }, puzzle: expect.any(Number) },
  ]);
});

test('a shared result and a history show no moves, and Share switches off', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await play(ann, await picksFor(stage, 3));
  const result = ann.private;
  await Promise.all([ann.press('Share'), ann.press('Share')]);
  await stage.pass(MINUTE);
  expect(stage.public).toHaveLength(1);
  expect(controlOf(result, 'Share').disabled).toBe(true);
  await bob.run('rps-history', { user: ann.id });
  const menu = 'See the rounds of a match';
  for (const text of [
    textOf(stage.card),
    await bob.press(menu, bob.private, [controlOf(bob.private, menu).options[0].value]),
  ]) {
    expect(text).toMatch(/Ann scored \+3 in puzzle #\d+\n✅✅✅➖/);
    expect(text).not.toMatch(/Rock|Paper|Scissors|🪨|📄|✂/u);
  }
  expect(await bob.press('Try it yourself')).toContain('Round 1 of 20');
});

test('an attempt outlives midnight, a run counts days, and the board ranks those who came here', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  const board = (period = 'all') => stage.admin.run('rps-leaderboard', { board: 'daily', period });
  const picks = await picksFor(stage, 4);
  await play(ann, picks.slice(0, 10));
  await play(bob.in(stage.discord.world.addChannel('dm')), picks);
  expect(await board()).toContain('Nobody here yet');
  await bob.run('rps-daily');
  expect(await board()).toBe('### Daily puzzle · today\n## 🥇 Bob\nscore +4');

  await stage.pass(19 * 60 * MINUTE);
  for (const pick of picks.slice(10)) await ann.press(pick);
  expect(textOf(ann.private)).toContain('You scored +4');
  expect(await play(ann, await picksFor(stage, 6))).toMatch(/You scored \+6[\s\S]*streak of 2 puzzles/);
  await play(cat, (await picksFor(stage, 2)).slice(0, 2));
  await stage.admin.run('rps-admin new-season');
  await stage.admin.press('Confirm');
  expect(await board()).toMatch(/Ann\nscore \+6$/);
  expect(await board('week')).toMatch(/Ann\nscore \+10\n.*Bob.* \+4$/);
  await stage.pass(2 * DAY);
  expect(await board('week')).toContain('**Cat** · score +2');
  expect(await play(ann, await picksFor(stage, 1))).toContain('streak of 3 puzzles');
});

test('it opens past the limit of open matches, and leaves nothing in stats that gives its rule away', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  for (let match = 0; match < 10; match++) await ann.run('rps');
  expect(await play(ann, await picksFor(stage, 20))).toContain('You scored +20');
  expect(await statsText(bob, { user: ann.id })).not.toMatch(/Rock|Paper|Scissors/);
});

test('a run survives one missed puzzle and not two, and shows on the card while it lasts', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  const rocks = Array(20).fill('Rock');
  await play(ann, rocks);
  await stage.pass(2 * DAY);
  expect(await play(ann, rocks)).toContain('streak of 2 puzzles');
  expect(await statsText(ann)).toContain('Puzzle streak** 🔥 2');
  await stage.pass(3 * DAY);
  expect(await statsText(ann)).not.toContain('Puzzle streak');
  expect(await play(ann, rocks)).toContain('First puzzle of a streak');
});

test('a rule that changes halfway is announced before the first pick', async () => {
  const stage = await stageWithBot();
  expect(await stage.ann.run('rps-daily')).not.toContain('changes');
  await stage.pass(3 * DAY);
  expect(await stage.bob.run('rps-daily')).toContain('changes after round 10');
});

test('a daily post that could not be made spoils nothing', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await admin.run('rps-admin settings', { daily_post: true });
  await ann.run('rps-daily');
  for (let round = 0; round < 20; round++) await ann.press('Rock');
  stage.channel.botPermissions = 0n;
  await bob.run('rps-daily');
  await stage.pass(19 * 60 * MINUTE);
  for (let round = 0; round < 20; round++) await bob.press('Rock');
  expect(textOf(bob.private)).toContain('You scored');
  expect(textOf(bob.private)).not.toContain('was posted');
});
