import { expect, test } from 'vitest';
import { copyAttacker } from '../../bench/ai/sparring-partners.js';
import { faceOff } from '../../src/ai/face-off.js';
import { Master } from '../../src/ai/master/master.js';
import { range, sum } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { POINTS } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { json } from '../support/terminal.js';

test('plays a million moves', async () => {
  expect(
    (await json('play --moves m.csv --ai random', { files: { 'm.csv': `Move,Note\n${'r\n'.repeat(1e6)}` } })).rounds,
  ).toHaveLength(1e6);
});

function netAgainstCopy(seed) {
  const setup = (from) => ({ rules: rulesets.classic, random: seededRandom(from) });
  const [master, copy] = [new Master(setup(seed)), copyAttacker(setup(100 + seed))];
  return sum(range(0, 1000).map(() => POINTS[faceOff(rulesets.classic, master, copy).outcome]));
}

test('an attacker that runs a copy of it gains little', () => {
  const nets = range(0, 12).map((seed) => netAgainstCopy(seed));
  expect(sum(nets) / nets.length).toBeGreaterThan(-55);
});
