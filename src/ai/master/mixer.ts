import type { Beliefs } from './beliefs.js';
import { bestReply, type Geometry, ROTATIONS } from './geometry.js';
import type { Expert } from './selector.js';

export interface Tuning {
  rate: number;
  /** How much of what it has learnt survives a round. The rest leaks back to where it started. */
  retention: number;
}

/** Softmax regression that learns, as it plays, how far to trust each belief in each rotation. */
export class Mixer implements Expert {
  /** The chance that it gives each of their moves, as of the last `propose`. */
  readonly forecast: Float64Array;
  /** `[belief][rotation]`, for leanings and for votes. */
  private readonly weights: Float64Array;
  private readonly voteWeights: Float64Array;
  private readonly start: Float64Array;
  /** `[rotation][move]`: the weighted sums on the way in, and the error on the way back. */
  private readonly sums: Float64Array;

  /** A fitted mixer starts from `prior` and weighs leanings alone. A blank one also weighs votes. */
  constructor(
    private readonly geometry: Geometry,
    private readonly beliefs: Beliefs,
    private readonly tuning: Tuning,
    prior?: readonly number[],
  ) {
    this.start = prior ? Float64Array.from(prior) : new Float64Array(beliefs.count * ROTATIONS);
    this.weights = this.start.slice();
    this.voteWeights = new Float64Array(prior ? 0 : beliefs.votes.length * ROTATIONS);
    this.forecast = new Float64Array(geometry.size);
    this.sums = new Float64Array(ROTATIONS * geometry.size);
  }

  /** `offsets` are added to the moves' scores. */
  propose(offsets?: readonly number[]): number {
    const { forecast, sums } = this;
    const { size, rotations } = this.geometry;
    this.addUp();
    for (let to = 0; to < size; to++) forecast[to] = offsets?.[to] ?? 0;
    for (let index = 0; index < sums.length; index++) {
      const shares = rotations[Math.floor(index / size)]?.[index % size] ?? [];
      for (let to = 0; to < size; to++) forecast[to] = (forecast[to] ?? 0) + (sums[index] ?? 0) * (shares[to] ?? 0);
    }
    softmax(forecast);
    return bestReply(this.geometry, forecast);
  }

  /** One step down the gradient of the last forecast's log loss. */
  learn(theirs: number): void {
    const { forecast, sums, voteWeights } = this;
    const { size, rotations } = this.geometry;
    const { leanings, votes, count } = this.beliefs;
    const { rate, retention } = this.tuning;
    for (let index = 0; index < sums.length; index++) {
      const shares = rotations[Math.floor(index / size)]?.[index % size] ?? [];
      let error = shares[theirs] ?? 0;
      for (let to = 0; to < size; to++) error -= (shares[to] ?? 0) * (forecast[to] ?? 0);
      sums[index] = rate * error;
    }
    // The three rotations are written out: this loop and its twin in `addUp` are most of a throw's time.
    for (let belief = 0, index = 0; belief < count; belief++, index += ROTATIONS) {
      let plain = 0;
      let once = 0;
      let twice = 0;
      for (let move = 0; move < size; move++) {
        const leaning = leanings[belief * size + move] ?? 0;
        plain += leaning * (sums[move] ?? 0);
        once += leaning * (sums[size + move] ?? 0);
        twice += leaning * (sums[2 * size + move] ?? 0);
      }
      this.step(index, plain);
      this.step(index + 1, once);
      this.step(index + 2, twice);
    }
    for (let index = 0; index < voteWeights.length; index++) {
      const vote = votes[Math.floor(index / ROTATIONS)] ?? -1;
      voteWeights[index] =
        (voteWeights[index] ?? 0) * retention + (vote < 0 ? 0 : (sums[(index % ROTATIONS) * size + vote] ?? 0));
    }
  }

  private step(index: number, by: number): void {
    const start = this.start[index] ?? 0;
    this.weights[index] = start + ((this.weights[index] ?? 0) - start) * this.tuning.retention + by;
  }

  private addUp(): void {
    const { sums, weights, voteWeights } = this;
    const { size } = this.geometry;
    const { leanings, votes, count } = this.beliefs;
    sums.fill(0);
    for (let move = 0; move < size; move++) {
      let plain = 0;
      let once = 0;
      let twice = 0;
      for (let belief = 0, index = 0; belief < count; belief++, index += ROTATIONS) {
        const leaning = leanings[belief * size + move] ?? 0;
        plain += leaning * (weights[index] ?? 0);
        once += leaning * (weights[index + 1] ?? 0);
        twice += leaning * (weights[index + 2] ?? 0);
      }
      sums[move] = plain;
      sums[size + move] = once;
      sums[2 * size + move] = twice;
    }
    for (let index = 0; index < voteWeights.length; index++) {
      const vote = votes[Math.floor(index / ROTATIONS)] ?? -1;
      const at = (index % ROTATIONS) * size + vote;
      if (vote >= 0) sums[at] = (sums[at] ?? 0) + (voteWeights[index] ?? 0);
    }
  }
}

/** Turns scores into chances, in place. */
export function softmax(scores: Float64Array): void {
  let top = -Infinity;
  for (const score of scores) top = Math.max(top, score);
  let total = 0;
  for (let index = 0; index < scores.length; index++) {
    scores[index] = Math.exp((scores[index] ?? 0) - top);
    total += scores[index] ?? 0;
  }
  for (let index = 0; index < scores.length; index++) scores[index] = (scores[index] ?? 0) / total;
}
