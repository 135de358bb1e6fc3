import { expect, test } from 'vitest';
import { chanceOfAtLeast } from '../../src/game/chance.js';
import { range } from '../../src/game/lists.js';
import { predictability } from '../../src/game/match/predictability.js';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { findTells, withHabits } from '../../src/game/ratings/tells.js';

const MOVES = ['rock', 'paper', 'scissors'];
const randomRounds = (length, random) => range(0, length).map(() => [oneOf(MOVES, random), oneOf(MOVES, random)]);

test('the chance of so many hits is the binomial tail', () => {
  expect(chanceOfAtLeast(8, 10, 0.5)).toBeCloseTo(56 / 1024, 12);
  expect(chanceOfAtLeast(3334, 10_000, 1 / 3)).toBeCloseTo(0.4976, 2);
});

test.each([2, 10, 40, 100])('at most 1 in 20 random players are shown a tell after %i matches', (matches) => {
  const random = seededRandom(matches);
  const habitsOfOne = () => range(0, matches).reduce((habits) => withHabits(habits, randomRounds(5, random)), {});
  expect(range(0, 1000).filter(() => findTells(habitsOfOne()).length > 0).length).toBeLessThanOrEqual(50);
});

test('a real habit is found', () => {
  const random = seededRandom(1);
  const rounds = randomRounds(300, random);
  for (const [index, round] of rounds.entries()) {
    const [own, other] = rounds[index - 1] ?? [];
    const lost = MOVES.indexOf(other) === (MOVES.indexOf(own) + 1) % 3;
    if (lost && random() < 0.5) round[0] = 'paper';
  }
  expect(findTells(withHabits({}, rounds))[0]).toMatchObject({
    situation: 'loss',
    move: 'paper',
    share: expect.closeTo(0.67, 0.7),
  });
});

test('at most 5% of random players are called predictable', () => {
  const random = seededRandom(3);
  const verdicts = range(0, 2000).map(
    (index) => predictability({ rules: 'classic', rounds: randomRounds(3 + (index % 30), random) }).verdict,
  );
  expect(verdicts.filter((verdict) => verdict === 'read' || verdict === 'favourite').length).toBeLessThanOrEqual(100);
});

test.each([
  [['rock paper', 'rock rock', 'rock scissors', 'rock rock'], 'too-few'],
  [Array(6).fill('rock rock'), 'favourite'],
  [['rock paper', 'paper scissors', 'scissors rock', 'rock paper', 'paper scissors'], 'read'],
  [['rock paper', 'paper scissors', 'scissors paper', 'rock rock', 'paper scissors'], 'unread'],
])('the rounds %j support the verdict %s', (rounds, verdict) => {
  expect(predictability({ rules: 'classic', rounds: rounds.map((round) => round.split(' ')) }).verdict).toBe(verdict);
});
