import { type Geometry, payoffOf, ROTATIONS } from './geometry.js';

export interface Expert {
  /** The move to play, or undefined for no opinion. */
  propose(): number | undefined;
  learn(theirs: number): void;
}

/** Shorter memories chase luck: they give up a good expert after a few bad rounds. */
const DECAY = 0.998;
/** How sharply a better score turns into a bigger say. */
const SHARPNESS = 0.5;

/** Holds a vote among the experts. Each proposal also stands second-guessed, and has a say by what it would have won. */
export class Selector {
  private readonly scores: number[];
  private proposals: (number | undefined)[] = [];

  /** The first expert starts `headStart` ahead in the exponent, and keeps that lead. */
  constructor(
    private readonly geometry: Geometry,
    private readonly experts: readonly Expert[],
    private readonly headStart: number,
  ) {
    this.scores = new Array<number>(experts.length * ROTATIONS).fill(0);
  }

  /** The support for each move. */
  poll(): number[] {
    const counter = (move: number | undefined): number | undefined => this.geometry.replies[0]?.[move ?? -1];
    this.proposals = [];
    for (const expert of this.experts) {
      const move = expert.propose();
      this.proposals.push(move, counter(move), counter(counter(move)));
    }
    const says = this.scores.map((score, index) => SHARPNESS * score + (index === 0 ? this.headStart : 0));
    const top = Math.max(...says);
    const support = new Array<number>(this.geometry.size).fill(0);
    for (const [index, move] of this.proposals.entries()) {
      if (move !== undefined) support[move] = (support[move] ?? 0) + Math.exp((says[index] ?? 0) - top);
    }
    return support;
  }

  /** Scores the last poll. */
  learn(theirs: number): void {
    for (const [index, move] of this.proposals.entries()) {
      this.scores[index] =
        (this.scores[index] ?? 0) * DECAY + (move === undefined ? 0 : payoffOf(this.geometry, move, theirs));
    }
    for (const expert of this.experts) expert.learn(theirs);
  }
}
