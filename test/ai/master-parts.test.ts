import { expect, test } from 'vitest';
import { Beliefs } from '../../src/ai/master/beliefs.js';
import { contextsFor, Recent, situationCount, situationOf } from '../../src/ai/master/contexts.js';
import { geometryOf } from '../../src/ai/master/geometry.js';
import { HABIT_COUNT, HumanModel } from '../../src/ai/master/human-model.js';
import prior from '../../src/ai/master/human-prior.json';
import { Mixer } from '../../src/ai/master/mixer.js';
import { Picker } from '../../src/ai/master/picker.js';
import { Recall } from '../../src/ai/master/recall.js';
import { Retreat } from '../../src/ai/master/retreat.js';
import { Selector } from '../../src/ai/master/selector.js';
import { range } from '../../src/game/lists.js';
import { rulesets } from '../../src/game/rules/rulesets.js';

const [ROCK, PAPER, SCISSORS] = [0, 1, 2];
const classic = geometryOf(rulesets.classic);

test('geometry finds the cycle of a ruleset that has one', () => {
  expect(geometryOf(rulesets['lizard-spock'])).toMatchObject({
    isCyclic: true,
    ids: ['rock', 'spock', 'paper', 'lizard', 'scissors'],
  });
  expect(geometryOf(rulesets.extended).isCyclic).toBe(false);
  expect(classic.replies.map((replies) => replies[ROCK])).toEqual([PAPER, SCISSORS, ROCK]);
});

test('contexts wait for enough rounds, stay in range, and are relative only in a cycle', () => {
  const recent = new Recent(classic);
  const known = () =>
    contextsFor(classic).filter((context) => situationOf(context, recent) < situationCount(context, 3)).length;
  expect(known()).toBe(1);
  for (const _round of range(0, 6)) recent.add(SCISSORS, SCISSORS);
  expect(known()).toBe(34);
  expect(contextsFor(geometryOf(rulesets.extended))).toHaveLength(12);
});

test('beliefs lean further with more evidence, for their moves and for mine', () => {
  const beliefs = new Beliefs(classic);
  beliefs.observe(PAPER, ROCK);
  expect(beliefs.leanings[ROCK]).toBeCloseTo(2 / 9);
  for (const _round of range(0, 50)) beliefs.observe(PAPER, ROCK);
  expect(beliefs.leanings[ROCK]).toBeGreaterThan(0.6);
  expect([...beliefs.votes.slice(0, 6)]).toEqual([ROCK, ROCK, ROCK, PAPER, PAPER, PAPER]);
});

test.each([
  ['a mixer', (beliefs) => new Mixer(classic, beliefs, { rate: 0.01, retention: 1 })],
  ['a picker', (beliefs) => new Picker(classic, beliefs, 0.98)],
  ['the human model', (beliefs) => new HumanModel(classic, beliefs, prior)],
])('%s learns a repeating pattern', (_, create) => {
  const beliefs = new Beliefs(classic);
  const expert = create(beliefs);
  const wins = range(0, 80).map((round) => {
    const [theirs, move] = [[ROCK, ROCK, SCISSORS, PAPER][round % 4], expert.propose()];
    expert.learn(theirs);
    beliefs.observe(ROCK, theirs);
    return move === (theirs + 1) % 3;
  });
  expect(wins.slice(60)).toEqual(Array(20).fill(true));
});

test('the fitted prior has a number for every belief and habit', () => {
  expect(prior.weights.length).toEqual(3 * new Beliefs(classic).count);
  expect(prior.habits.length).toEqual(HABIT_COUNT);
});

test('the selector trusts its first expert, until second-guessing pays better', () => {
  const selector = new Selector(classic, [{ propose: () => ROCK, learn() {} }], 5);
  const choices = range(0, 10).map(() => {
    const support = selector.poll();
    selector.learn(PAPER);
    return support.indexOf(Math.max(...support));
  });
  expect(choices).toEqual([...Array(6).fill(ROCK), ...Array(4).fill(SCISSORS)]);
});

test('the retreat begins after 15 net losses, and ends as income refills the purse', () => {
  const retreat = new Retreat();
  const states = range(0, 52).map(() => {
    retreat.record(-1);
    return retreat.isOn;
  });
  expect(states.indexOf(true)).toBe(14);
  expect(states.indexOf(false, 14)).toEqual(expect.toBeOneOf([49, 50]));
});

test('recall follows a winning line only while the player does', () => {
  const recall = new Recall(3);
  recall.observe(ROCK, -1);
  recall.endMatch();
  expect(recall.expected()).toBeUndefined();
  for (const move of [PAPER, SCISSORS, ROCK]) recall.observe(move, 1);
  recall.endMatch();
  recall.observe(PAPER, 0);
  expect(recall.expected()).toBe(SCISSORS);
  recall.observe(PAPER, 0);
  expect(recall.expected()).toBeUndefined();
});
