import { describe, expect, test } from 'vitest';
import { asStrategy, SPARRING_PARTNERS } from '../../bench/ai/sparring-partners.js';
import { createOpponent } from '../../src/ai/create-opponent.js';
import { faceOff } from '../../src/ai/face-off.js';
import { Master } from '../../src/ai/master/master.js';
import { lessonFrom, withMatch } from '../../src/app/opponents/master-memory.js';
import { range, sum } from '../../src/game/lists.js';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { countersTo, judge, moveIds, POINTS } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { cycleText } from '../support/cycle.js';
import { matrix } from '../support/matrix.js';

const setup = (seed, rules = rulesets.classic) => ({ rules, random: seededRandom(seed) });
const net = (rules, master, other, rounds) =>
  sum(range(0, rounds).map(() => POINTS[faceOff(rules, master, other).outcome]));

describe.each(matrix(Object.entries({ ...rulesets, 'a 25-move cycle': parseRuleset(cycleText(25)) })))(
  'on %s',
  (_, rules) => {
    test.each(['easy', 'mix', 'repeat-last', 'counter-last', 'copy-frequent', 'counter-frequent'])(
      'master beats %s',
      (name) => {
        expect(net(rules, new Master(setup(1, rules)), createOpponent(name, setup(2, rules)), 600)).toBeGreaterThan(60);
      },
    );
  },
);

test('it beats every learner that never turns cautious', () => {
  for (const partner of SPARRING_PARTNERS.Learners) {
    expect(net(rulesets.classic, new Master(setup(1)), asStrategy(partner)(setup(2)), 600)).toBeGreaterThan(60);
  }
});

test('no first throw is likelier than 60%', () => {
  const throws = range(0, 600).map((seed) => new Master(setup(seed)).choose());
  for (const move of moveIds(rulesets.classic))
    expect(throws.filter((thrown) => thrown === move).length).toBeLessThan(360);
});

test("in retreat it plays the ruleset's equilibrium", () => {
  const rules = rulesets.extended;
  const master = new Master(setup(1, rules));
  for (let round = 0; round < 20; round++) {
    const move = master.choose();
    master.observe(move, countersTo(rules, move)[0]);
  }
  const throws = range(0, 3000).map(() => master.choose());
  const shares = moveIds(rules).map((id) => throws.filter((thrown) => thrown === id).length / 3000);
  expect(shares).toEqual([...Array(3).fill(expect.closeTo(1 / 3, 1)), 0, 0]);
});

test.each([1, 2, 3, 5])('a line that won a first-to-%i match loses when it is repeated', (firstTo) => {
  const rules = rulesets.classic;
  for (let seed = 0; seed < 20; seed++) {
    const master = new Master(setup(seed));
    const line = range(0, firstTo).map(() => {
      const move = master.choose();
      master.observe(move, countersTo(rules, move)[0]);
      return countersTo(rules, move)[0];
    });
    master.endMatch();
    for (const move of line) {
      const reply = master.choose();
      master.observe(reply, move);
      expect(judge(rules, reply, move)).toBe('win');
    }
  }
});

test("a player's stored memory is their latest rounds, bounded and kept apart by ruleset", () => {
  const random = seededRandom(1);
  const match = (rules) => ({
    rules,
    rounds: range(0, 30).map(() => [0, 1].map(() => oneOf(moveIds(rulesets[rules]), random))),
  });
  const last = match('extended');
  const memory = [...range(0, 500).map(() => match('classic')), last].reduce(withMatch, []);
  expect(JSON.stringify(memory).length).toBeLessThan(4000);
  expect(lessonFrom(memory, 'classic', []).flat()).toHaveLength(960);
  expect(lessonFrom(memory, 'extended', [])).toEqual([last.rounds, []]);
});
