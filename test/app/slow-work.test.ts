import { expect, onTestFinished, test, vi } from 'vitest';
import { Master } from '../../src/ai/master/master.js';
import { FairQueue } from '../../src/app/jobs/fair-queue.js';
import { AiPlayers } from '../../src/app/opponents/ai-players.js';
import { range } from '../../src/game/lists.js';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { moveIds } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { cycleText } from '../support/cycle.js';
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
  expect(texts.filter((text) => text.includes('1 won'))).toHaveLength(40);
  expect(stage.public.findLast(({ channel }) => channel === far).files).toHaveLength(1);
});

test.each([
  ['classic', rulesets.classic],
  ['extended', rulesets.extended],
  ['25 moves', parseRuleset(cycleText(25))],
])('on %s rules, a master that is saved and loaded every round plays as one that never is', (_, rules) => {
  const [steady, dice] = [new Master({ rules, random: seededRandom(1) }), seededRandom(1)];
  const player = seededRandom(2);
  let moved = new Master({ rules, random: dice });
  for (const round of range(0, 150)) {
    const theirs = oneOf(moveIds(rules).slice(0, 2), player);
    const own = steady.choose();
    expect(moved.choose()).toBe(own);
    moved = new Master({ rules, random: dice }).load(moved.save());
    for (const master of [steady, moved]) {
      master.observe(own, theirs);
      if (round % 20 === 19) master.endMatch();
    }
  }
  expect(moved.save().length).toBeLessThan(2 * 2 ** 20);
});

test('with far more matches than fit in memory, master learns each round once', async () => {
  const store = { getMany: vi.fn(async () => [undefined]) };
  const players = new AiPlayers(store, seededRandom(1));
  onTestFinished(() => players.close());
  const observe = vi.spyOn(Master.prototype, 'observe');
  onTestFinished(() => observe.mockRestore());
  const matches = range(0, 100).map((id) => ({ id: `${id}`, rules: 'classic', rounds: [] }));
  for (const _round of range(0, 8)) {
    for (const match of matches) {
      const { value } = await players.ready('master', { place: 'p', person: { id: match.id } }, match);
      match.rounds = [...match.rounds, ['rock', value.moveAfter(match.rounds)]];
    }
  }
  expect([store.getMany.mock.calls.length, observe.mock.calls.length]).toEqual([100, 700]);
  expect(matches.filter(({ rounds }) => rounds[7][1] === 'paper').length).toBeGreaterThan(90);
});
