import { expect, onTestFinished, test } from 'vitest';
import { FairQueue } from '../../src/app/jobs/fair-queue.js';
import { AiPlayers } from '../../src/app/opponents/ai-players.js';
import { range } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { beat, stageWithBot } from '../support/stage.js';

test('places take turns, and a user or place past its bound is refused at once', async () => {
  const queue = new FairQueue({ user: 2, place: 3, all: 5 });
  const order = [];
  const asks = ['a1', 'a1', 'a1', 'a2', 'a3', 'b4', 'c5', 'd6'];
  const results = await Promise.all(
    asks.map(([place, userId]) => queue.run({ place, userId }, async () => order.push(place))),
  );
  expect(results.map(({ reason }) => reason ?? 'ok').join()).toBe('ok,ok,still-working,ok,busy,ok,ok,busy');
  expect(order.join('')).toBe('abcaa');
});

test("a burst of one user's bouts and exports is cut short, and a burst of pictures leaves another server its own", async () => {
  const stage = await stageWithBot();
  const { ann, bob, discord } = stage;
  const burst = (size, path, values) => Promise.all(range(0, size).map(() => ann.run(path, values)));
  const bouts = await burst(20, 'rps-watch', { first: 'master', second: 'master', rounds: 1000 });
  expect(bouts.filter((text) => text.includes('still busy'))).toHaveLength(18);
  expect((await burst(10, 'rps-me export')).join()).toContain('still busy');

  const far = discord.world.addChannel();
  await beat(ann, bob);
  await beat(bob.in(far), ann.in(far));
  const [texts] = await Promise.all([burst(40, 'rps-stats'), bob.in(far).run('rps-stats')]);
  expect(texts.filter((text) => text.includes('Tells are'))).toHaveLength(40);
  expect(stage.public.findLast(({ channel }) => channel === far).files).toHaveLength(1);
});

test('with far more matches than fit in memory, master replays those that it has dropped', async () => {
  const store = { get: async () => undefined };
  const players = new AiPlayers(store, seededRandom(1));
  onTestFinished(() => players.close());
  const matches = range(0, 100).map((id) => ({ id: `${id}`, rules: 'classic', rounds: [] }));
  for (const _round of range(0, 8)) {
    for (const match of matches) {
      const { value } = await players.ready('master', { place: 'p', person: { id: match.id } }, match);
      match.rounds = [...match.rounds, ['rock', value.moveAfter(match.rounds)]];
    }
  }
  expect(matches.filter(({ rounds }) => rounds[7][1] === 'paper').length).toBeGreaterThan(90);
});
