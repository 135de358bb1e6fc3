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
    for (let to = 0; to < size; to++) {
      let score = (offsets?.[to] ?? 0) + (sums[to] ?? 0);
      for (let from = size; from < sums.length; from++) score += (sums[from] ?? 0) * (rotations[from * size + to] ?? 0);
      forecast[to] = score;
    }
    softmax(forecast);
    return bestReply(this.geometry, forecast);
  }

  /** One step down the gradient of the last forecast's log loss. */
  learn(theirs: number): void {
    const { forecast, sums, weights, voteWeights, start } = this;
    const { size, rotations } = this.geometry;
    const { leanings, votes, count } = this.beliefs;
    const { rate, retention } = this.tuning;
    for (let from = 0; from < sums.length; from++) {
      let error = rotations[from * size + theirs] ?? 0;
      for (let to = 0; to < size; to++) error -= (rotations[from * size + to] ?? 0) * (forecast[to] ?? 0);
      sums[from] = rate * error;
    }
    // The three rotations are written out, here and in `addUp`, because these loops are most of a throw's time.
    for (let belief = 0, index = 0; belief < count; belief++, index += ROTATIONS) {
      let plain = (start[index] ?? 0) * (1 - retention);
      let once = (start[index + 1] ?? 0) * (1 - retention);
      let twice = (start[index + 2] ?? 0) * (1 - retention);
      for (let move = votes[belief] === -1 ? size : 0; move < size; move++) {
        const leaning = leanings[belief * size + move] ?? 0;
        plain += leaning * (sums[move] ?? 0);
        once += leaning * (sums[size + move] ?? 0);
        twice += leaning * (sums[2 * size + move] ?? 0);
      }
      weights[index] = (weights[index] ?? 0) * retention + plain;
      weights[index + 1] = (weights[index + 1] ?? 0) * retention + once;
      weights[index + 2] = (weights[index + 2] ?? 0) * retention + twice;
    }
    for (let voter = 0, index = 0; index < voteWeights.length; voter++, index += ROTATIONS) {
      const vote = votes[voter] ?? -1;
      voteWeights[index] = (voteWeights[index] ?? 0) * retention + (vote < 0 ? 0 : (sums[vote] ?? 0));
      voteWeights[index + 1] = (voteWeights[index + 1] ?? 0) * retention + (vote < 0 ? 0 : (sums[size + vote] ?? 0));
      voteWeights[index + 2] =
        (voteWeights[index + 2] ?? 0) * retention + (vote < 0 ? 0 : (sums[2 * size + vote] ?? 0));
    }
  }

  private addUp(): void {
    const { sums, weights, voteWeights } = this;
    const { size } = this.geometry;
    const { leanings, votes, count } = this.beliefs;
    for (let move = 0; move < size; move++) {
      let plain = 0;
      let once = 0;
      let twice = 0;
      for (let belief = 0, index = 0; belief < count; belief++, index += ROTATIONS) {
        const leaning = leanings[belief * size + move] ?? 0;
        if (leaning === 0) continue;
        plain += leaning * (weights[index] ?? 0);
        once += leaning * (weights[index + 1] ?? 0);
        twice += leaning * (weights[index + 2] ?? 0);
      }
      sums[move] = plain;
      sums[size + move] = once;
      sums[2 * size + move] = twice;
    }
    for (let voter = 0, index = 0; index < voteWeights.length; voter++, index += ROTATIONS) {
      const vote = votes[voter] ?? -1;
      if (vote < 0) continue;
      sums[vote] = (sums[vote] ?? 0) + (voteWeights[index] ?? 0);
      sums[size + vote] = (sums[size + vote] ?? 0) + (voteWeights[index + 1] ?? 0);
      sums[2 * size + vote] = (sums[2 * size + vote] ?? 0) + (voteWeights[index + 2] ?? 0);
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
