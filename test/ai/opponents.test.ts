import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createOpponent } from '../../src/ai/create-opponent.js';
import { faceOff } from '../../src/ai/face-off.js';
import { range } from '../../src/game/lists.js';
import { OPPONENT_NAMES } from '../../src/game/match/seat.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { moveIds } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { anyRulesetText } from '../support/rulesets.js';

/** The share of each move that an opponent chooses after these rounds. */
function sharesAfter(name, rounds, rules = rulesets.classic) {
  const opponent = createOpponent(name, { rules, random: seededRandom(1) });
  for (const round of rounds) opponent.observe(...round.split(' '));
  const choices = range(0, 3000).map(() => opponent.choose());
  return moveIds(rules).map((id) => choices.filter((choice) => choice === id).length / 3000);
}
const about = (shares) => shares.map((share) => (share % 1 === 0 ? share : expect.closeTo(share, 1.1)));
const THIRDS = [1 / 3, 1 / 3, 1 / 3];
const HISTORY = ['rock rock', 'rock rock', 'scissors paper'];

test.each([
  ['random', HISTORY, THIRDS],
  ['repeat-last', HISTORY, [0, 0, 1]],
  ['counter-last', HISTORY, [0, 0, 1]],
  ['copy-frequent', HISTORY, [1, 0, 0]],
  ['copy-frequent', HISTORY.slice(1), [0.5, 0.5, 0]],
  ['counter-frequent', HISTORY, [0, 1, 0]],
  ['mix', HISTORY, [4 / 15, 4 / 15, 7 / 15]],
  ['easy', HISTORY, [0, 0, 1]],
  ...OPPONENT_NAMES.filter((name) => name !== 'master').map((name) => [name, [], THIRDS]),
])('%s after %j', (name, rounds, shares) => {
  expect(sharesAfter(name, rounds)).toEqual(about(shares));
});

test('a counter is drawn from all that there are, and is the move itself where there is none', () => {
  expect(sharesAfter('counter-last', ['rock rock'], rulesets['lizard-spock'])).toEqual(about([0, 0.5, 0, 0, 0.5]));
  expect(sharesAfter('counter-frequent', ['b a'], parseRuleset('A beats B, C\nB beats C\nC beats nothing'))).toEqual([
    1, 0, 0,
  ]);
});

test('easy leans on the weak moves', () => {
  const [, , , blunt, crumbling] = sharesAfter('easy', [], rulesets.extended);
  expect(blunt + crumbling).toBeGreaterThan(0.65);
});

test('every opponent plays any ruleset, and the same seed gives the same game', () => {
  const property = fc.property(anyRulesetText(25), fc.constantFrom(...OPPONENT_NAMES), (text, name) => {
    const game = () => {
      const setup = { rules: parseRuleset(text), random: seededRandom(1) };
      const players = [createOpponent(name, setup), createOpponent('master', setup)];
      return range(0, 12).map(() => faceOff(setup.rules, ...players));
    };
    expect(game()).toEqual(game());
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
