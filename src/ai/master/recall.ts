import { sum } from '../../game/lists.js';

const LINES_KEPT = 16;
/** Each older line is this much less likely to be the one that they repeat. */
const FADE = 0.7;
const CONFIDENT = 0.4;
const LEAST_SUSPICION = 0.15;

/** Remembers the lines that won earlier matches, and notices when one is being played again. */
export class Recall {
  /** Newest first. */
  private readonly winningLines: number[][] = [];
  private line: number[] = [];
  private theirLead = 0;
  /** The chance that this player starts a match meaning to repeat a line. */
  private suspicion = 0.5;

  constructor(private readonly size: number) {}

  /** The other player's next move, if they are probably repeating a line. */
  expected(): number | undefined {
    if (this.winningLines.length === 0) return undefined;
    const chances = new Array<number>(this.size).fill(0);
    for (const [index, chance] of this.chanceOfEachLine().entries()) {
      const next = this.winningLines[index]?.[this.line.length];
      if (next !== undefined) chances[next] = (chances[next] ?? 0) + chance;
    }
    const top = Math.max(...chances);
    return top > CONFIDENT ? chances.indexOf(top) : undefined;
  }

  observe(theirs: number, theirPayoff: number): void {
    // No match is this long, and an endless game must not grow without bound.
    if (this.line.length < 200) this.line.push(theirs);
    this.theirLead += theirPayoff;
  }

  endMatch(): void {
    if (this.winningLines.length > 0) {
      this.suspicion = Math.max(LEAST_SUSPICION, 0.6 * this.suspicion + 0.36 * sum(this.chanceOfEachLine()));
    }
    if (this.theirLead > 0 && this.winningLines.unshift(this.line) > LINES_KEPT) this.winningLines.pop();
    this.line = [];
    this.theirLead = 0;
  }

  /** Bayes' rule, against the alternative that the moves so far agree with a line by luck. */
  private chanceOfEachLine(): number[] {
    const priors = this.winningLines.map((_, age) => FADE ** age);
    const scale = this.suspicion / sum(priors);
    const odds = this.winningLines.map((line, age) => {
      const shared = this.line.slice(0, line.length);
      const agrees = shared.every((move, round) => move === line[round]);
      return agrees ? scale * (priors[age] ?? 0) * this.size ** shared.length : 0;
    });
    const total = sum(odds) + 1 - this.suspicion;
    return odds.map((value) => value / total);
  }
}
