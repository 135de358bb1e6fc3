import { randomInt } from 'node:crypto';
import { type Random, seededRandom } from '../game/random.js';
import { warn } from './output.js';

/** Hands out dice. Each set is separate and repeatable, so one player's throws never shift another's. */
export class DiceCup {
  readonly seed: number;
  private readonly seeds: Random;

  constructor(private readonly given: number | undefined) {
    this.seed = given ?? randomInt(2 ** 32);
    this.seeds = seededRandom(this.seed);
  }

  next(): Random {
    return seededRandom(this.nextSeed());
  }

  nextSeed(): number {
    return Math.floor(this.seeds() * 2 ** 32);
  }

  /** Call it at the end, since a player who knew the seed could work out the computer's moves. */
  announce(): void {
    if (this.given === undefined) warn(`To repeat this run, add --seed ${this.seed}`);
  }
}
