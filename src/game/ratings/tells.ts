import { chanceOfAtLeast } from '../chance.js';
import { at, sum } from '../lists.js';
import { judge, type MoveId, moveIds, OUTCOMES } from '../rules/ruleset.js';
import { rulesets } from '../rules/rulesets.js';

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

/** Split between all the possible tells, so that fewer than 5% of random players are shown any. */
const FALSE_ALARM = 0.04;

const surest = <T>(found: { tell: T; chance: number }[], possible: number): T[] =>
  found
    .filter(({ chance }) => chance < FALSE_ALARM / possible)
    .sort((a, b) => a.chance - b.chance)
    .map(({ tell }) => tell);

export function withHabits(
  habits: Habits,
  rounds: readonly (readonly [own: MoveId, other: MoveId])[],
  isFromStart = true,
): Habits {
  const counted = { ...habits };
  const count = (situation: Situation, answer: string): void => {
    counted[`${situation}:${answer}`] = (counted[`${situation}:${answer}`] ?? 0) + 1;
  };
  for (const [index, [move]] of rounds.entries()) {
    const last = rounds[index - 1];
    const situation = last ? judge(rulesets.classic, ...last) : 'opening';
    count('always', move);
    if (last || isFromStart) count(situation, move);
    if (last) count(situation, at(SHIFTS, (MOVES.indexOf(move) - MOVES.indexOf(last[0]) + 3) % 3));
  }
  return counted;
}

/** The habits that chance does not explain, the surest first. */
export function findTells(habits: Habits): Tell[] {
  const found = QUESTIONS.flatMap(({ situation, answers }) => {
    const counts = answers.map(
      (answer) => habits[`${situation}:${'move' in answer ? answer.move : answer.shift}`] ?? 0,
    );
    const times = sum(counts);
    return answers.map((answer, index) => ({
      tell: { situation, ...answer, share: at(counts, index) / times, times },
      chance: chanceOfAtLeast(at(counts, index), times, 1 / 3),
    }));
  });
  return surest(found, QUESTIONS.length * 3);
}

/** `after` is the player's own last move, and is left out for a favourite. */
export interface MoveTell {
  after?: MoveId;
  move: MoveId;
  share: number;
  times: number;
}

/** The same test, for games in which the opponent's moves are not known, or whose rules are not classic. */
export function findMoveTells(moves: readonly MoveId[], games: readonly (readonly MoveId[])[]): MoveTell[] {
  const situations = new Map([undefined, ...moves].map((after) => [after, new Map<MoveId, number>()]));
  for (const game of games) {
    for (const [index, move] of game.entries()) {
      for (const counts of new Set([situations.get(undefined), situations.get(game[index - 1])]))
        counts?.set(move, (counts.get(move) ?? 0) + 1);
    }
  }
  const tells = [...situations].flatMap(([after, counts]) => {
    const times = sum([...counts.values()]);
    return [...counts].map(([move, count]) => ({
      tell: { after, move, share: count / times, times },
      chance: chanceOfAtLeast(count, times, 1 / moves.length),
    }));
  });
  return surest(tells, situations.size * moves.length);
}
