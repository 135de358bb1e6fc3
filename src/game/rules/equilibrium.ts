import { at, range, sum } from '../lists.js';
import { type Move, payoffTable, type Ruleset } from './ruleset.js';

const EPSILON = 1e-9;

/**
 * The share of each move in the one mix that no strategy beats on average.
 *
 * It is the usual linear programme for a zero-sum game, solved by the simplex method: with every payoff
 * raised by 2 to make it positive, maximise the sum of y subject to Ay ≤ 1, then scale y to add up to 1.
 */
export function equilibrium(rules: Ruleset): number[] {
  const size = rules.moves.length;
  const total = 2 * size;
  const slack = (row: number): number[] => range(0, size).map((column) => (column === row ? 1 : 0));
  let rows = payoffTable(rules).map((payoffs, row) => [...payoffs.map((payoff) => payoff + 2), ...slack(row), 1]);
  let costs = range(0, total + 1).map((column): number => (column < size ? -1 : 0));
  const basis = range(size, total);

  for (;;) {
    // Always taking the lowest index (Bland's rule) keeps ties from cycling.
    const column = costs.findIndex((cost) => cost < -EPSILON);
    if (column < 0) break;
    const ratios = rows.map((row) => (at(row, column) > EPSILON ? at(row, total) / at(row, column) : Infinity));
    const tightest = Math.min(...ratios) + EPSILON;
    const leaving = basis.indexOf(Math.min(...basis.filter((_, row) => at(ratios, row) <= tightest)));
    const pivot = at(rows, leaving).map((value, _, row) => value / at(row, column));
    const eliminate = (row: number[]): number[] =>
      row.map((value, index) => value - at(row, column) * at(pivot, index));
    rows = rows.map((row, index) => (index === leaving ? pivot : eliminate(row)));
    costs = eliminate(costs);
    basis[leaving] = column;
  }

  const weights = range(0, size)
    .map((move) => rows[basis.indexOf(move)]?.[total] ?? 0)
    .map((weight) => (weight > EPSILON ? weight : 0));
  return weights.map((weight) => weight / sum(weights));
}

/** The moves that the equilibrium leaves out: against good play they lose on average. */
export function neverWorthPlaying(rules: Ruleset): Move[] {
  const shares = equilibrium(rules);
  return rules.moves.filter((_, index) => shares[index] === 0);
}
