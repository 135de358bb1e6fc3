import { expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import {
  beat,
  exportOf,
  forfeit,
  MINUTE,
  playRound,
  runOutOfTime,
  stageWithBot,
  startDuel,
  textOf,
} from '../support/stage.js';

test('a challenge lasts 10 minutes, and that deadline means nothing once it is accepted', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await ann.run('rps', { opponent: bob.id });
  const accepted = stage.card;
  await ann.run('rps', { opponent: cat.id });
  const ignored = stage.card;
  await stage.pass(9.5 * MINUTE);
  await bob.press('Accept', accepted);
  await stage.pass(MINUTE);
  expect(textOf(accepted)).toContain('Waiting for');
  expect(textOf(ignored)).toContain('Expired');
});

test('the only player to pick wins by forfeit 2 minutes after the other is pinged', async () => {
  const stage = await stageWithBot();
  const card = await startDuel(stage.ann, stage.bob);
  await stage.bob.press('Rock');
  await runOutOfTime(stage, 1.9 * MINUTE);
  expect(textOf(card)).toContain('Waiting for Ann');
  await stage.pass(0.1 * MINUTE);
  expect(textOf(stage.card)).toContain('Bob wins by forfeit');
  expect(textOf(stage.card)).not.toContain('Rock');
  expect(labelsOf(stage.ann.private)).toEqual(['Rematch', "Today's puzzle"]);
});

test('a match that nobody plays expires unrated, also across a restart, and both can play again', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob);
  await stage.restart();
  await runOutOfTime(stage);
  expect(textOf(stage.card)).toContain('Expired');
  expect(textOf(await beat(ann, bob))).toContain('Ann is in placement, 1 of 5');
  await stage.pass(MINUTE);
  expect(await stage.app.store.list('table/')).toEqual([]);
  expect(await stage.app.store.list('opened/')).toEqual([]);
});

test.each(['forfeits', 'stops picking', 'walks away as the other does'])(
  'a player who is behind and %s takes a rated loss',
  async (how) => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 3 });
    await playRound(ann, 'Rock', bob, 'Paper');
    if (how === 'forfeits') await forfeit(ann);
    if (how === 'stops picking') await bob.press('Rock');
    await runOutOfTime(stage);
    expect(textOf(stage.card)).toMatch(/Bob wins[\s\S]*Ann is in placement, 1 of 5/);
  },
);

test('a deadline that passes while the bot is down gives a fresh turn, and keeps the pick already made', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob);
  await ann.press('Paper');
  await stage.restart(30 * MINUTE);
  await stage.pass(1);
  await stage.pass(1.9 * MINUTE);
  expect(Number(/<t:(\d+):R>/.exec(textOf(card))[1]) * 1000).toBeGreaterThan(stage.clock.now());
  await bob.press('Rock');
  expect(textOf(card)).toContain('Ann wins 1–0');
});

/** Draws for 16 minutes, by which time the card's token is dead. */
async function outlastTheCard(stage, ann, bob) {
  const card = await startDuel(ann, bob);
  for (let round = 0; round < 10; round++) {
    await stage.pass(1.6 * MINUTE);
    await playRound(ann, 'Rock', bob, 'Rock');
  }
  return card;
}

test.each(['ends', 'times out'])('a match that %s after 16 minutes is shown through the channel', async (how) => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await outlastTheCard(stage, ann, bob);
  await ann.press('Paper');
  await (how === 'ends' ? bob.press('Rock') : stage.pass(2 * MINUTE));
  expect(textOf(card)).toContain('Ann wins');
  expect(stage.public.length).toEqual(how === 'ends' ? 1 : 2);
  expect(stage.requests.filter(({ status }) => status >= 400)).toEqual([]);
});

test('where the bot is absent, a late result is posted once as a followup, and the old card catches up at its next click', async () => {
  const stage = await stageWithBot();
  const dm = stage.discord.world.addChannel('dm');
  const [ann, bob] = [stage.ann.in(dm), stage.bob.in(dm)];
  const card = await outlastTheCard(stage, ann, bob);
  await playRound(ann, 'Paper', bob, 'Rock');
  await stage.restart();
  expect(stage.public.map(textOf)).toEqual([
    expect.stringContaining('Waiting for'),
    expect.stringContaining('Ann wins 1–0'),
  ]);
  await stage.pass(MINUTE);
  await bob.press('Pick');
  expect(textOf(card)).toContain('Ann wins 1–0');
  expect((await exportOf(bob)).matches).toMatchObject([{ result: 'loss' }]);
  expect(stage.requests.filter(({ status }) => status >= 400)).toEqual([]);
});

test("a token that dies early is tried once, and the bot's own token keeps working", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob, { first_to: 2 });
  const dead = ann.last.token;
  stage.fault = ({ path }, proceed) =>
    path.includes(dead) ? { status: 401, body: { code: 50027, message: 'Invalid Webhook Token' } } : proceed();
  await playRound(ann, 'Paper', bob, 'Rock');
  await playRound(ann, 'Paper', bob, 'Rock');
  expect(textOf(card)).toContain('Ann wins 2–0');
  expect(stage.requests.filter(({ status, path }) => status === 401 && path.endsWith('@original'))).toHaveLength(1);
});

test('a match whose card is deleted is still settled', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  stage.discord.world.remove(await startDuel(ann, bob));
  await playRound(ann, 'Paper', bob, 'Rock');
  expect(textOf(ann.private)).toContain('Ann wins 1–0');
  expect(stage.public).toEqual([]);
});
