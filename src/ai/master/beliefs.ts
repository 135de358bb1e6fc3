import { type Context, contextsFor, Recent, situationCount, situationOf } from './contexts.js';
import { type Geometry, isCycleOfThree } from './geometry.js';

/** How much of a count survives each later visit to its situation: a long, a middling and a short memory. */
const DECAYS = [0.999, 0.9, 0.5];
/** The other player's next move and, separately, mine: which is what someone modelling me sees. */
const ROWS = 2 * DECAYS.length;
/** A context's share of memory. With many moves, situations take turns in its cells. */
const NUMBERS_PER_CONTEXT = 13_500;

/** One context's counts of what came next in each situation. */
class Counts {
  private readonly counts: Float32Array;
  private readonly owners: Float64Array;
  private start = -1;
  private frame = 0;

  constructor(
    private readonly context: Context,
    private readonly size: number,
  ) {
    const cells = Math.min(situationCount(context, size), Math.floor(NUMBERS_PER_CONTEXT / (ROWS * size)) | 1);
    this.counts = new Float32Array(cells * ROWS * size);
    this.owners = new Float64Array(cells);
  }

  /** Moves to the present situation, and writes what its counts suggest into `ROWS` beliefs from `first`. */
  believe(recent: Recent, { leanings, votes }: Beliefs, first: number): void {
    const { counts, size } = this;
    const situation = situationOf(this.context, recent);
    if (Number.isNaN(situation)) return;
    const cell = situation % this.owners.length;
    this.start = cell * ROWS * size;
    this.frame = recent.wrap(this.context.frame(recent));
    if (this.owners[cell] !== situation) counts.fill(0, this.start, this.start + ROWS * size);
    this.owners[cell] = situation;

    for (let row = 0; row < ROWS; row++) {
      const from = this.start + row * size;
      let total = 0;
      let top = 0;
      for (let step = 0; step < size; step++) {
        total += counts[from + step] ?? 0;
        if ((counts[from + step] ?? 0) > (counts[from + top] ?? 0)) top = step;
      }
      votes[first + row] = total > 0 ? (top + this.frame) % size : -1;
      const scale = 1 / (total + 2);
      for (let step = 0, move = this.frame; step < size; step++, move = move + 1 === size ? 0 : move + 1) {
        leanings[(first + row) * size + move] = ((counts[from + step] ?? 0) - total / size) * scale;
      }
    }
  }

  count(mine: number, theirs: number): void {
    const { counts, size } = this;
    if (this.start < 0) return;
    for (let row = 0; row < ROWS; row++) {
      const from = this.start + row * size;
      const decay = DECAYS[row % DECAYS.length] ?? 1;
      const seen = ((row < DECAYS.length ? theirs : mine) - this.frame + size) % size;
      for (let step = 0; step < size; step++)
        counts[from + step] = (counts[from + step] ?? 0) * decay + Number(step === seen);
    }
  }
}

/** Everything that the contexts currently expect of the next round. */
export class Beliefs {
  readonly count: number;
  /** For each belief, how far each move's share is above or below an even one. Few counts give a weak leaning. */
  readonly leanings: Float64Array;
  /**
   * For each belief, its likeliest move, or -1 if it has seen nothing. In a cycle of three, each then has a second
   * vote, for the move most worth countering: some players beat the likeliest move, and others weigh all three.
   */
  readonly votes: Int8Array;
  readonly recent: Recent;
  private readonly tables: Counts[];

  constructor(geometry: Geometry) {
    this.tables = contextsFor(geometry).map((context) => new Counts(context, geometry.size));
    this.count = this.tables.length * ROWS;
    this.leanings = new Float64Array(this.count * geometry.size);
    this.votes = new Int8Array(isCycleOfThree(geometry) ? 2 * this.count : this.count).fill(-1);
    this.recent = new Recent(geometry);
    this.refresh();
  }

  observe(mine: number, theirs: number): void {
    for (const table of this.tables) table.count(mine, theirs);
    this.recent.add(mine, theirs);
    this.refresh();
  }

  private refresh(): void {
    for (const [index, table] of this.tables.entries()) table.believe(this.recent, this, index * ROWS);
    const { leanings, votes, count } = this;
    for (let belief = 0; count + belief < votes.length; belief++) {
      // Countering a move wins against it, and loses against the one before it in the cycle.
      const first = leanings[3 * belief] ?? 0;
      const second = leanings[3 * belief + 1] ?? 0;
      const third = leanings[3 * belief + 2] ?? 0;
      const top = Math.max(first - third, second - first, third - second);
      if (votes[belief] === -1) votes[count + belief] = -1;
      else votes[count + belief] = top === first - third ? 0 : top === second - first ? 1 : 2;
    }
  }
}
