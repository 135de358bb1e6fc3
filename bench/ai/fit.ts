import { Beliefs } from '../../src/ai/master/beliefs.js';
import { geometryOf } from '../../src/ai/master/geometry.js';
import { HABIT_COUNT, type HumanPrior, habitsInPlay } from '../../src/ai/master/human-model.js';
import { softmax } from '../../src/ai/master/mixer.js';
import { at } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import type { Side } from './recorded-games.js';

const WEIGHT_PENALTY = 0.002;
const HABIT_PENALTY = 0.005;
const STEPS = 1500;
const BATCH = 512;

/** One recorded round: what `master` would have believed before it, and what the person then threw. */
export interface Example {
  game: number;
  leanings: Float32Array;
  habits: number[][];
  thrown: number;
  importance: number;
}

export function examplesOf(side: Side): Example[] {
  const beliefs = new Beliefs(geometryOf(rulesets.classic));
  return side.human.map((thrown, round) => {
    // Real matches are short, and people who solved a fixed bot became unusually predictable.
    const importance = (1 + 6 * Math.exp(-round / 15)) * (side.set === 'vs-fixed-bot' ? 0.3 : 1);
    const example = {
      game: side.game,
      leanings: Float32Array.from(beliefs.leanings),
      habits: habitsInPlay(beliefs.recent),
      thrown,
      importance,
    };
    beliefs.observe(at(side.opponent, round), thrown);
    return example;
  });
}

/** Adds one example's gradient of the log loss. Weights come first in both arrays, then habits. */
function addGradient(
  { leanings, habits, thrown }: Example,
  values: Float64Array,
  gradient: Float64Array,
  scale: number,
): void {
  const chances = new Float64Array(3);
  for (let move = 0; move < 3; move++) {
    let score = 0;
    for (let from = 0; from < leanings.length; from += 3) {
      for (let turn = 0; turn < 3; turn++)
        score += (values[from + turn] ?? 0) * (leanings[from + ((move + 3 - turn) % 3)] ?? 0);
    }
    for (const habit of at(habits, move)) score += values[leanings.length + habit] ?? 0;
    chances[move] = score;
  }
  softmax(chances);
  for (let move = 0; move < 3; move++) {
    const error = scale * (at(chances, move) - Number(move === thrown));
    for (let from = 0; from < leanings.length; from += 3) {
      for (let turn = 0; turn < 3; turn++) {
        gradient[from + turn] = (gradient[from + turn] ?? 0) + error * (leanings[from + ((move + 3 - turn) % 3)] ?? 0);
      }
    }
    for (const habit of at(habits, move))
      gradient[leanings.length + habit] = at(gradient, leanings.length + habit) + error;
  }
}

/** Minimises weighted log loss with an L2 penalty, by Adam on seeded batches at a falling rate. */
export function fit(examples: readonly Example[]): HumanPrior {
  const weightCount = at(examples, 0).leanings.length;
  const values = new Float64Array(weightCount + HABIT_COUNT);
  const [mean, square] = [values.slice(), values.slice()];
  const scale = examples.length / examples.reduce((total, { importance }) => total + importance, 0) / BATCH;
  const random = seededRandom(1);
  for (let step = 1; step <= STEPS; step++) {
    const gradient = values.map((value, index) => value * (index < weightCount ? WEIGHT_PENALTY : HABIT_PENALTY));
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const example = at(examples, Math.floor(random() * examples.length));
      addGradient(example, values, gradient, scale * example.importance);
    }
    const rate = 0.01 * (1 - step / STEPS) ** 2;
    for (const [index, slope] of gradient.entries()) {
      mean[index] = 0.9 * at(mean, index) + 0.1 * slope;
      square[index] = 0.99 * at(square, index) + 0.01 * slope ** 2;
      values[index] = at(values, index) - (rate * at(mean, index)) / (Math.sqrt(at(square, index)) + 1e-8);
    }
  }
  const rounded = [...values].map((value) => Number(value.toFixed(4)));
  return { weights: rounded.slice(0, weightCount), habits: rounded.slice(weightCount) };
}
