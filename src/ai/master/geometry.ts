import { at, best, range, sum } from '../../game/lists.js';
import { equilibrium } from '../../game/rules/equilibrium.js';
import {
  countersTo,
  judge,
  type Move,
  type MoveId,
  moveIds,
  payoffTable,
  type Ruleset,
} from '../../game/rules/ruleset.js';

/** A guess, that guess second-guessed, and that second-guessed again. */
export const ROTATIONS = 3;

/** A ruleset as numbers. Moves are positions, in the order of the ruleset's cycle where it has one. */
export interface Geometry {
  size: number;
  ids: MoveId[];
  /** True when adding the same number to both moves never changes the outcome, so relative moves mean something. */
  isCyclic: boolean;
  /** `[own][other]`: 1, 0 or -1. */
  payoff: number[][];
  equilibrium: number[];
  /** `[rotation][from][to]`: where belief in a move goes when it is replaced by the replies to it. */
  rotations: Float64Array;
  /** `[rotation][move]`: what to play against belief in that move, so rotated. */
  replies: number[][];
}

function isCirculant(moves: readonly Move[]): boolean {
  const payoff = payoffTable({ moves });
  const size = moves.length;
  return payoff.every((row, own) => row.every((value, other) => value === at(payoff, 0)[(other - own + size) % size]));
}

/** The first move, then those that beat it, then those that it beats; each group from its weakest up. */
function cycleOrder(rules: Ruleset): Move[] {
  const first = at(rules.moves, 0);
  const group = (outcome: string): Move[] =>
    rules.moves
      .filter((move) => judge(rules, move.id, first.id) === outcome)
      .sort((a, b) => (judge(rules, a.id, b.id) === 'win' ? 1 : -1));
  return [first, ...group('win'), ...group('loss')];
}

/** The move with the best expected payoff. Of equally good ones, the one that the equilibrium plays most. */
export function bestReply(geometry: Pick<Geometry, 'payoff' | 'equilibrium'>, belief: Float64Array): number {
  let reply = 0;
  let top = -Infinity;
  for (const [own, row] of geometry.payoff.entries()) {
    let value = 1e-9 * (geometry.equilibrium[own] ?? 0);
    for (let other = 0; other < row.length; other++) value += (row[other] ?? 0) * (belief[other] ?? 0);
    if (value > top) [reply, top] = [own, value];
  }
  return reply;
}

function measure(given: Ruleset): Geometry {
  const cycle = [cycleOrder(given), given.moves].find(isCirculant);
  const rules = { moves: cycle ?? given.moves };
  const ids = moveIds(rules);
  const positions = range(0, ids.length);
  const once = ids.map((id) => {
    const counters = countersTo(rules, id);
    return ids.map((to) => (counters.includes(to) ? 1 / counters.length : 0));
  });
  const identity = positions.map((from) => positions.map((to) => Number(from === to)));
  const twice = once.map((row) => positions.map((to) => sum(row.map((share, via) => share * at(at(once, via), to)))));
  const game = { payoff: payoffTable(rules), equilibrium: equilibrium(rules) };
  const rotations = [identity, once, twice];
  const replies = rotations.map((rotation) => rotation.map((belief) => bestReply(game, Float64Array.from(belief))));
  return {
    size: ids.length,
    ids,
    isCyclic: cycle !== undefined,
    ...game,
    rotations: Float64Array.from(rotations.flat(2)),
    replies,
  };
}

const measured = new WeakMap<Ruleset, Geometry>();

export function geometryOf(rules: Ruleset): Geometry {
  const geometry = measured.get(rules) ?? measure(rules);
  measured.set(rules, geometry);
  return geometry;
}

export const payoffOf = ({ payoff }: Geometry, own: number, other: number): number => payoff[own]?.[other] ?? 0;

/** The positions that share the highest value. */
export const peaks = (values: ArrayLike<number>): number[] =>
  best(range(0, values.length), (position) => values[position] ?? 0);

/** Classic rules, under whatever names. */
export const isCycleOfThree = ({ isCyclic, size }: Geometry): boolean => isCyclic && size === 3;
