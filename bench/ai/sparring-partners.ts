/** Classic-rules players to measure `master` against: fixed rules, habits, sequences, drifters, learners and schemers. */

import { createHash } from 'node:crypto';
import { Master } from '../../src/ai/master/master.js';
import type { Strategy } from '../../src/ai/opponent.js';
import { at, best, range, sum } from '../../src/game/lists.js';
import { oneOf, type Random, weightedIndex } from '../../src/game/random.js';
import { moveIds } from '../../src/game/rules/ruleset.js';

/** Moves are 0, 1 and 2, and each beats the one before it. */
interface Past {
  own: number[];
  other: number[];
}
type Rule = (past: Past) => number;
type Partner = (random: Random) => Rule;

const MOVES = [0, 1, 2];
const payoff = (own: number, other: number): number => ((own - other + 4) % 3) - 1;
const last = (moves: number[], ago = 0): number => moves.at(-1 - ago) ?? 0;
const die = (random: Random): number => oneOf(MOVES, random);
const countsIn = (moves: number[]): number[] => MOVES.map((move) => moves.filter((made) => made === move).length);
const lead = ({ own, other }: Past, rounds: number): number =>
  sum(own.slice(-rounds).map((move, index, recent) => payoff(move, at(other, other.length - recent.length + index))));
const replyTo = (counts: readonly number[], random: Random): number =>
  oneOf(
    best(MOVES, (move) => sum(counts.map((count, other) => count * payoff(move, other)))),
    random,
  );

/** Counts what followed each recent history, and falls back to shorter ones. Even orders beat the likeliest move, and odd ones weigh all three. */
const markov =
  (order: number, history: 'yours' | 'joint', decay = 1): Partner =>
  (random) => {
    const table = new Map<string, number[]>();
    let keys: string[] = [];
    return ({ own, other }) => {
      for (const key of keys)
        table.set(
          key,
          MOVES.map((move) => (table.get(key)?.[move] ?? 0) * decay + Number(move === last(other))),
        );
      keys = range(0, order + 1).map((length) =>
        length === 0 ? '' : `${other.slice(-length)} ${history === 'joint' ? own.slice(-length) : ''}`,
      );
      const counts = table.get(keys.findLast((key) => table.has(key)) ?? '') ?? [0, 0, 0];
      return order % 2 === 1
        ? replyTo(counts, random)
        : 1 +
            oneOf(
              best(MOVES, (move) => at(counts, move)),
              random,
            );
    };
  };

/** Turns to dice while it is behind over the last `rounds`. */
const cautious =
  (partner: Partner, rounds: number, margin: number): Partner =>
  (random) => {
    const rule = partner(random);
    return (past) => {
      const move = rule(past);
      return lead(past, rounds) < -margin ? die(random) : move;
    };
  };

const noisy =
  (share: number, rule: Rule): Partner =>
  (random) =>
  (past) =>
    random() < share ? die(random) : rule(past);

/** What came after the longest earlier run that equals the latest rounds. */
function afterLongestMatch(signal: readonly number[]): number {
  let [found, longest] = [signal.length - 1, 0];
  for (let end = signal.length - 2; end >= 0 && longest < 20; end--) {
    let length = 0;
    while (length <= end && length < 20 && signal[end - length] === signal[signal.length - 1 - length]) length++;
    if (length > longest) [found, longest] = [end + 1, length];
  }
  return found;
}

/** History matching on three signals, each guess in three rotations, and a selector that follows the best. */
const schemer =
  (decay: number): Partner =>
  (random) => {
    let plans: number[] = [];
    let scores: number[] = [];
    return ({ own, other }) => {
      scores = plans.map((plan, index) => (scores[index] ?? 0) * decay + payoff(plan, last(other)));
      const matches = [own, other, own.map((move, round) => 3 * move + at(other, round))].map(afterLongestMatch);
      const guesses = matches.flatMap((round) => [other[round] ?? 0, own[round] ?? 0]);
      plans = [die(random), ...guesses.flatMap((guess) => MOVES.map((turn) => (guess + turn) % 3))];
      return at(
        plans,
        at(
          best([...plans.keys()], (index) => scores[index] ?? 0),
          0,
        ),
      );
    };
  };

const drifting =
  (base: Rule, shifts: (past: Past, random: Random) => boolean): Partner =>
  (random) => {
    let offset = 0;
    return (past) => {
      if (shifts(past, random)) offset += 1;
      return base(past) + offset;
    };
  };

const sequence =
  (moves: readonly number[]): Partner =>
  () =>
  ({ own }) =>
    at(moves, own.length % moves.length);

/** Every run of `order` moves appears once. */
function deBruijn(order: number): number[] {
  const moves: number[] = Array(order).fill(0);
  const seen = new Set([`${moves}`]);
  for (;;) {
    const next = [2, 1, 0].find((move) => !seen.has(`${[...moves.slice(1 - order), move]}`));
    if (next === undefined) return moves.slice(order - 1);
    moves.push(next);
    seen.add(`${moves.slice(-order)}`);
  }
}

const PROSE =
  'On wet afternoons the two of them settled every argument the same way, with three shakes of a fist. She favoured paper, because he could never resist rock; he knew this, and still could not resist it. By the end of the summer she had the window seat, the last of the jam and the better half of the garden.';
const orders = (highest: number): number[] => range(1, highest + 1);

export const SPARRING_PARTNERS: Record<string, Partner[]> = {
  'Fixed rules': [
    sequence([0]),
    sequence([0, 1, 2]),
    () =>
      ({ other }) =>
        last(other) + 1,
    (random) =>
      ({ other }) =>
        replyTo(countsIn(other), random),
    (random) =>
      ({ other }) =>
        replyTo(
          countsIn(other).map((count) => -count),
          random,
        ),
  ],
  'Noisy habits': [
    (random) => () => weightedIndex([0.2, 0.2, 0.6], random),
    (random) =>
      ({ own }) =>
        last(own) + oneOf([1, 2], random),
    (random) =>
      ({ own }) =>
        random() < 0.2
          ? die(random)
          : oneOf(
              best(MOVES, (move) => -at(countsIn(own), move)),
              random,
            ),
    (random) =>
      ({ own }) =>
        own.length % 2 === 0 ? die(random) : last(own) + own.length,
    noisy(0.5, ({ own, other }) => last(own) + Number(payoff(last(own), last(other)) < 0)),
  ],
  'Dice and fixed sequences': [
    (random) => () => die(random),
    sequence([...createHash('shake256', { outputLength: 1000 }).digest()].map((byte) => byte % 10)),
    sequence([...PROSE].map((letter) => letter.charCodeAt(0))),
    sequence(deBruijn(4)),
  ],
  'Drifting rules': [
    drifting(
      ({ other }) => last(other),
      (_, random) => random() < 0.1,
    ),
    drifting(
      ({ own, other }) => last(own) + last(other),
      (_, random) => random() < 0.05,
    ),
    drifting(
      ({ other }) => last(other),
      (past) => lead(past, 3) < -1,
    ),
  ],
  Learners: [
    ...orders(5).map((order) => markov(order, 'yours')),
    ...orders(3).map((order) => markov(order, 'joint')),
    ...orders(2).flatMap((order) => [markov(order, 'yours', 0.8), markov(order, 'joint', 0.9)]),
  ],
  'Cautious learners': [
    ...orders(4).map((order) => cautious(markov(order, 'yours'), 1000, 10 * order)),
    ...orders(4).map((order) => cautious(markov(order, 'joint', 0.95), 25 * order, 5)),
    ...orders(3).map((order) => cautious(markov(order, 'yours', 0.9), 10, order)),
  ],
  Schemers: [schemer(1), schemer(0.98), schemer(0.9)],
};

/** Plays a cycle, then dice, then beats your last move, then learns. */
export const switcher: Partner = (random) => {
  const rules: Rule[] = [
    sequence([0, 0, 1, 2])(random),
    () => die(random),
    ({ other }) => last(other) + 1,
    markov(2, 'yours')(random),
  ];
  return (past) => at(rules, Math.floor(past.own.length / 250) % rules.length)(past);
};

export const asStrategy =
  (partner: Partner): Strategy =>
  ({ rules, random }) => {
    const ids = moveIds(rules);
    const rule = partner(random);
    const past: Past = { own: [], other: [] };
    return {
      choose: () => at(ids, rule(past) % 3),
      observe(own, other) {
        past.own.push(ids.indexOf(own));
        past.other.push(ids.indexOf(other));
      },
    };
  };

/** Runs its own `master` in the other chair, with other dice, and plays what beats that one's move. */
export const copyAttacker: Strategy = (setup) => {
  const ids = moveIds(setup.rules);
  const copy = new Master(setup);
  return {
    choose: () => at(ids, (ids.indexOf(copy.choose()) + 1) % 3),
    observe(own, other) {
      // Forgetting the copy's own choice makes it bet on the real one's, which keeps their purses equal.
      Reflect.set(copy, 'chosen', undefined);
      copy.observe(other, own);
    },
  };
};
