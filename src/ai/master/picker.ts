import type { Beliefs } from './beliefs.js';
import { type Geometry, ROTATIONS } from './geometry.js';
import type { Expert } from './selector.js';

/** Follows the one vote, in any rotation, that has paid best. It locks on to a fixed rule sooner than a mixer. */
export class Picker implements Expert {
  /** `[belief][rotation]` */
  private readonly scores: Float64Array;

  constructor(
    private readonly geometry: Geometry,
    private readonly beliefs: Beliefs,
    private readonly decay: number,
  ) {
    this.scores = new Float64Array(beliefs.votes.length * ROTATIONS);
  }

  propose(): number | undefined {
    const { scores } = this;
    const { votes } = this.beliefs;
    let leader = -1;
    let top = -Infinity;
    for (let index = 0; index < scores.length; index++) {
      if ((scores[index] ?? 0) <= top || votes[Math.floor(index / ROTATIONS)] === -1) continue;
      leader = index;
      top = scores[index] ?? 0;
    }
    return this.geometry.replies[leader % ROTATIONS]?.[votes[Math.floor(leader / ROTATIONS)] ?? -1];
  }

  learn(theirs: number): void {
    const { scores, decay } = this;
    const { votes } = this.beliefs;
    for (const [rotation, replies] of this.geometry.replies.entries()) {
      const pays = replies.map((reply) => this.geometry.payoff[reply]?.[theirs] ?? 0);
      for (let belief = 0, index = rotation; belief < votes.length; belief++, index += ROTATIONS) {
        const vote = votes[belief] ?? -1;
        scores[index] = (scores[index] ?? 0) * decay + (vote < 0 ? 0 : (pays[vote] ?? 0));
      }
    }
  }
}
