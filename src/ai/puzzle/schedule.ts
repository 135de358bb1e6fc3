/** Which puzzle each day has. The candidates are here for anyone to read, and the order comes from a secret. */

import { createHmac } from 'node:crypto';
import { at, range, sum } from '../../game/lists.js';
import type { Puzzle, Rule } from '../../game/solo/puzzle.js';
import { LEARNERS, scoreOf } from './solvers.js';

type Candidate = Omit<Puzzle, 'opening'>;

const LEAST_FOR_A_LEARNER = 2;
const MOST_FOR_ONE_MOVE = 10;
const STEPS = [0, 1, 2];

/** Every cycle of a length once, wherever it starts. */
const cycles = (length: number): Rule[] =>
  range(0, 3 ** length)
    .map((number) => number.toString(3).padStart(length, '0'))
    .filter((text) => range(1, length).every((turn) => text < text.slice(turn) + text.slice(0, turn)))
    .map((text) => ({ kind: 'cycle', moves: [...text].map(Number) }));

const reactions = (delay: number): Rule[] => STEPS.map((step) => ({ kind: 'reaction', delay, step }));

/** Without those that come to the same as a cycle or a reaction. */
const outcomeRules = (): Rule[] =>
  STEPS.flatMap((win) => STEPS.flatMap((loss) => STEPS.map((draw) => ({ win, loss, draw }))))
    .filter(({ win, loss, draw }) => (win + loss + draw) % 3 !== 0 || (loss - draw + 3) % 3 === 2)
    .map((steps) => ({ kind: 'outcome', steps }));

const isInPairs = (rule: Rule): boolean => rule.kind === 'cycle' && new Set(rule.moves).size === 2;
const gentle = (): Rule[] => [...cycles(2), ...cycles(3), ...reactions(1), ...cycles(4).filter(isInPairs)];
const middling = (): Rule[] => [...cycles(4).filter((rule) => !isInPairs(rule)), ...reactions(2)];
const plain = (rules: Rule[]): Candidate[] => rules.map((rule) => ({ rule }));
const withTwists = (rules: Rule[]): Candidate[] => rules.flatMap((rule) => STEPS.map((twist) => ({ rule, twist })));
const switches = (first: Rule[], second: Rule[]): Candidate[] =>
  first.flatMap((rule) => second.filter((later) => later.kind !== rule.kind).map((later) => ({ rule, later })));

/** From Monday to Sunday. No candidate is in two of them. */
const BY_WEEKDAY: (() => Candidate[])[] = [
  () => plain(gentle()),
  () => plain(middling()),
  () => [...plain(reactions(3)), ...withTwists([...middling(), ...outcomeRules()])],
  () => plain(outcomeRules()),
  () => withTwists(gentle()),
  () => switches(gentle(), gentle()),
  () => switches(middling(), [...gentle(), ...reactions(2)]),
];

const isFair = (candidate: Candidate): boolean =>
  STEPS.map((opening) => ({ ...candidate, opening })).every(
    (puzzle) =>
      STEPS.every((move) => scoreOf(() => move, puzzle) <= MOST_FOR_ONE_MOVE) &&
      Object.values(LEARNERS).every((learner) => scoreOf(learner, puzzle) >= LEAST_FOR_A_LEARNER),
  );

const fair = new Map<() => Candidate[], Candidate[]>();

function fairAmong(candidates: () => Candidate[]): Candidate[] {
  const found = fair.get(candidates) ?? candidates().filter(isFair);
  fair.set(candidates, found);
  return found;
}

/** What the two plain learners score, on average. */
export function parOf(puzzle: Puzzle): number {
  const scores = Object.values(LEARNERS).map((learner) => scoreOf(learner, puzzle));
  return Math.round(sum(scores) / scores.length);
}

export function puzzleOf(secret: string, day: number): Puzzle {
  const draw = (...about: unknown[]): number =>
    createHmac('sha256', secret).update(JSON.stringify(about)).digest().readUInt32BE();
  const shuffled = (items: Candidate[], purpose: unknown): Candidate[] =>
    items
      .map((item) => ({ item, position: draw('puzzle', purpose, item) }))
      .sort((a, b) => a.position - b.position)
      .map(({ item }) => item);
  // Day 0 was a Thursday.
  const [week, weekday] = [Math.floor((day + 3) / 7), (day + 3) % 7];
  // The two halves take turns, each in a new order. So a rule stays away for at least as many weeks as a half has rules.
  const all = shuffled(fairAmong(at(BY_WEEKDAY, weekday)), 'halves');
  const size = Math.floor(all.length / 2);
  const turn = Math.floor(week / size);
  const half = turn % 2 === 0 ? all.slice(0, size) : all.slice(size);
  return { ...at(shuffled(half, turn), week % size), opening: draw('opening', day) % 3 };
}
