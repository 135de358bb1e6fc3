import type { Beliefs } from './beliefs.js';
import { type Geometry, payoffOf, ROTATIONS } from './geometry.js';
import type { Expert } from './selector.js';

/** Follows the one vote, in any rotation, that has paid best. It locks on to a fixed rule sooner than a mixer. */
export class Picker implements Expert {
  /** `[vote][rotation]` */
  private readonly scores: Float64Array;
  /** What following each vote would have won, after a 0 for having no vote. */
  private readonly pays: Float64Array;

  constructor(
    private readonly geometry: Geometry,
    private readonly beliefs: Beliefs,
    private readonly decay: number,
  ) {
    this.scores = new Float64Array(beliefs.votes.length * ROTATIONS);
    this.pays = new Float64Array(geometry.size + 1);
  }

  propose(): number | undefined {
    const { scores } = this;
    const { votes } = this.beliefs;
    let proposal: number | undefined;
    let top = -Infinity;
    for (let voter = 0, index = 0; voter < votes.length; voter++, index += ROTATIONS) {
      const vote = votes[voter] ?? -1;
      for (let rotation = 0; vote >= 0 && rotation < ROTATIONS; rotation++) {
        const score = scores[index + rotation] ?? 0;
        if (score <= top) continue;
        top = score;
        proposal = this.geometry.replies[rotation]?.[vote];
      }
    }
    return proposal;
  }

  learn(theirs: number): void {
    const { scores, decay, pays, geometry } = this;
    const { votes } = this.beliefs;
    for (let rotation = 0; rotation < ROTATIONS; rotation++) {
      for (let vote = 0; vote < geometry.size; vote++)
        pays[vote + 1] = payoffOf(geometry, geometry.replies[rotation]?.[vote] ?? 0, theirs);
      for (let voter = 0, index = rotation; voter < votes.length; voter++, index += ROTATIONS) {
        scores[index] = (scores[index] ?? 0) * decay + (pays[(votes[voter] ?? -1) + 1] ?? 0);
      }
    }
  }
}
