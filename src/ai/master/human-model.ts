import { sum } from '../../game/lists.js';
import type { Beliefs } from './beliefs.js';
import { HABIT_CONTEXTS, type Recent, situationCount, situationOf } from './contexts.js';
import type { Geometry } from './geometry.js';
import { Mixer } from './mixer.js';
import type { Expert } from './selector.js';

/** Fitted to recorded people by `npm run fit`. It applies to a cycle of three moves only. */
export interface HumanPrior {
  /** `[belief][rotation]` */
  weights: number[];
  /** `[cell][move, counted from the cell's frame]` */
  habits: number[];
}

const MOVES = 3;
const CELLS = HABIT_CONTEXTS.map((context) => situationCount(context, MOVES));
const FIRST_CELLS = CELLS.map((_, index) => sum(CELLS.slice(0, index)));
/** After every context's cells comes one for the first round. */
const OPENING_CELL = sum(CELLS);
export const HABIT_COUNT = (OPENING_CELL + 1) * MOVES;

/** For each move, the indices of the habits that push it up or down in the present situation. */
export function habitsInPlay(recent: Recent): number[][] {
  const cells = HABIT_CONTEXTS.map((context, index) => ({
    cell: (FIRST_CELLS[index] ?? 0) + situationOf(context, recent),
    frame: context.frame(recent),
  })).filter(({ cell }) => !Number.isNaN(cell));
  if (Number.isNaN(recent.theirs(0))) cells.push({ cell: OPENING_CELL, frame: 0 });
  return [0, 1, 2].map((move) => cells.map(({ cell, frame }) => cell * MOVES + recent.wrap(move - frame)));
}

/** A mixer that starts out knowing how people tend to play, and then adapts to this one. */
export class HumanModel implements Expert {
  readonly mixer: Mixer;

  constructor(
    geometry: Geometry,
    private readonly beliefs: Beliefs,
    private readonly prior: HumanPrior,
  ) {
    this.mixer = new Mixer(geometry, beliefs, { rate: 0.005, retention: 0.999 }, prior.weights);
  }

  propose(): number {
    const habits = habitsInPlay(this.beliefs.recent);
    return this.mixer.propose(habits.map((indices) => sum(indices.map((index) => this.prior.habits[index] ?? 0))));
  }

  learn(theirs: number): void {
    this.mixer.learn(theirs);
  }
}
