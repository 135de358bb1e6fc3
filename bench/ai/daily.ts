import { puzzleOf } from '../../src/ai/puzzle/schedule.js';
import { LEARNERS, type Solver, scoreOf } from '../../src/ai/puzzle/solvers.js';
import { range } from '../../src/game/lists.js';
import type { Puzzle } from '../../src/game/solo/puzzle.js';
import { utcDay } from '../../src/game/time/calendar.js';
import { mean, printTable } from '../report.js';

const MONDAY = utcDay(Date.UTC(2027, 0, 4));

export const yearOfPuzzles = (secret: string): Puzzle[] => range(0, 365).map((day) => puzzleOf(secret, MONDAY + day));

export const bestForOneMove = (puzzle: Puzzle): number =>
  Math.max(...[0, 1, 2].map((move) => scoreOf(() => move, puzzle)));

/** The fewest days between two uses of one rule, whatever its opening. */
export function shortestReturn(puzzles: Puzzle[]): number {
  const rules = puzzles.map(({ opening: _opening, ...rule }) => JSON.stringify(rule));
  return Math.min(
    ...rules.map((rule, day) => (rules.includes(rule, day + 1) ? rules.indexOf(rule, day + 1) - day : Infinity)),
  );
}

export function benchDaily(): void {
  const puzzles = yearOfPuzzles('benchmark');
  const row = (label: string, scores: number[]): (string | number)[] => [
    label,
    mean(scores).toFixed(1),
    Math.min(...scores),
    Math.max(...scores),
    range(0, 7)
      .map((weekday) => mean(scores.filter((_, day) => day % 7 === weekday)).toFixed(0))
      .join(', '),
  ];
  const scoresOf = (solver: Solver): number[] => puzzles.map((puzzle) => scoreOf(solver, puzzle));
  printTable(`Scores over 365 puzzles. No rule comes back within ${shortestReturn(puzzles)} days`, [
    ['Player', 'Mean', 'Worst day', 'Best day', 'Monday to Sunday'],
    ...Object.entries(LEARNERS).map(([name, solver]) => row(name, scoresOf(solver))),
    row("The day's best constant move", puzzles.map(bestForOneMove)),
  ]);
}
