import { chanceOfAtLeast } from './chance.js';
import { at, sum } from './lists.js';
import { judge, type MoveId, moveIds, OUTCOMES } from './ruleset.js';
import { rulesets } from './rulesets.js';

export const SITUATIONS = ['always', 'opening', ...OUTCOMES] as const;
export type Situation = (typeof SITUATIONS)[number];

const MOVES = moveIds(rulesets.classic);
/** Relative to the player's last move: the same, what beats it, or what it beats. */
const SHIFTS = ['stay', 'up', 'down'] as const;
export type Shift = (typeof SHIFTS)[number];

/** How often a player did each thing in classic rounds, keyed `situation:move` or `situation:shift`. */
export type Habits = Record<string, number>;

export type Tell = { situation: Situation; share: number; times: number } & ({ move: MoveId } | { shift: Shift });

const QUESTIONS = [
  ...SITUATIONS.map((situation) => ({ situation, answers: MOVES.map((move) => ({ move })) })),
  ...OUTCOMES.map((situation) => ({ situation, answers: SHIFTS.map((shift) => ({ shift })) })),
];

/** Split between all 24 possible tells, so that fewer than 5% of random players are shown any. */
const FALSE_ALARM = 0.04 / (QUESTIONS.length * 3);

export function withHabits(habits: Habits, rounds: readonly (readonly [own: MoveId, other: MoveId])[]): Habits {
  const counted = { ...habits };
  const count = (situation: Situation, answer: string): void => {
    counted[`${situation}:${answer}`] = (counted[`${situation}:${answer}`] ?? 0) + 1;
  };
  for (const [index, [move]] of rounds.entries()) {
    const last = rounds[index - 1];
    const situation = last ? judge(rulesets.classic, ...last) : 'opening';
    count('always', move);
    count(situation, move);
    if (last) count(situation, at(SHIFTS, (MOVES.indexOf(move) - MOVES.indexOf(last[0]) + 3) % 3));
  }
  return counted;
}

/** The habits that chance does not explain, the surest first. */
export function findTells(habits: Habits): Tell[] {
  return QUESTIONS.flatMap(({ situation, answers }) => {
    const counts = answers.map(
      (answer) => habits[`${situation}:${'move' in answer ? answer.move : answer.shift}`] ?? 0,
    );
    const times = sum(counts);
    return answers.map((answer, index) => ({
      tell: { situation, ...answer, share: at(counts, index) / times, times },
      chance: chanceOfAtLeast(at(counts, index), times, 1 / 3),
    }));
  })
    .filter(({ chance }) => chance < FALSE_ALARM)
    .sort((a, b) => a.chance - b.chance)
    .map(({ tell }) => tell);
}
