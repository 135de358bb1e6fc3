import { type Geometry, payoffOf } from './geometry.js';

const LONGEST_CONTEXT = 6;

/** The last few rounds, newest first. Anything that reaches further back than they go is NaN. */
export class Recent {
  private readonly rounds: [mine: number, theirs: number][] = [];

  constructor(private readonly geometry: Geometry) {}

  get size(): number {
    return this.geometry.size;
  }

  add(mine: number, theirs: number): void {
    if (this.rounds.unshift([mine, theirs]) > LONGEST_CONTEXT) this.rounds.pop();
  }

  mine(ago: number): number {
    return this.rounds[ago]?.[0] ?? Number.NaN;
  }

  theirs(ago: number): number {
    return this.rounds[ago]?.[1] ?? Number.NaN;
  }

  /** 0, 1 or 2 for their loss, draw or win. */
  outcome(ago: number): number {
    const round = this.rounds[ago];
    return round ? 1 - payoffOf(this.geometry, ...round) : Number.NaN;
  }

  wrap(move: number): number {
    return (move + 2 * this.size) % this.size;
  }
}

/** One fact about a round, as a number below `values`. */
interface Signal {
  values(size: number): number;
  read(recent: Recent, ago: number): number;
}

const both = (a: Signal, b: Signal): Signal => ({
  values: (size) => a.values(size) * b.values(size),
  read: (recent, ago) => a.read(recent, ago) + a.values(recent.size) * b.read(recent, ago),
});
const move = (read: Signal['read']): Signal => ({ values: (size) => size, read });

const theirMove = move((recent, ago) => recent.theirs(ago));
const myMove = move((recent, ago) => recent.mine(ago));
const theirStep = move((recent, ago) => recent.wrap(recent.theirs(ago) - recent.theirs(ago + 1)));
const myStep = move((recent, ago) => recent.wrap(recent.mine(ago) - recent.mine(ago + 1)));
const outcome: Signal = { values: () => 3, read: (recent, ago) => recent.outcome(ago) };
const pair = both(theirMove, myMove);
const stepAndOutcome = both(theirStep, outcome);

/** The move that the next one is counted relative to. */
type Frame = (recent: Recent) => number;

const absolute: Frame = () => 0;
const theirLast: Frame = (recent) => recent.theirs(0);
const myLast: Frame = (recent) => recent.mine(0);

/** A way of telling situations apart: the last `length` values of a signal, with moves counted from a frame. */
export interface Context {
  signal: Signal;
  length: number;
  frame: Frame;
}

const over = (signal: Signal, lengths: number[], frame: Frame): Context[] =>
  lengths.map((length) => ({ signal, length, frame }));

const ABSOLUTE_CONTEXTS = [
  ...over(theirMove, [0, 1, 2, 3, 4], absolute),
  ...over(myMove, [1, 2, 3, 4], absolute),
  ...over(pair, [1, 2, 3], absolute),
];

const RELATIVE_FRAMES: Frame[] = [
  theirLast,
  myLast,
  (recent) => recent.theirs(1),
  (recent) => recent.mine(1),
  (recent) => recent.theirs(0) + recent.mine(0),
  (recent) => -recent.theirs(0) - recent.mine(0),
  (recent) => recent.theirs(0) - recent.mine(0),
  (recent) => recent.mine(0) - recent.theirs(0),
];

const RELATIVE_CONTEXTS = [
  ...RELATIVE_FRAMES.flatMap((frame) => over(theirMove, [0], frame)),
  ...over(theirStep, [1, 2, 3], theirLast),
  ...over(outcome, [1, 2], theirLast),
  ...over(stepAndOutcome, [1, 2], theirLast),
  ...over(myStep, [1, 2], myLast),
];

/** With more than three moves, these situations would too rarely come round again. */
const LONG_CONTEXTS = [
  ...over(theirMove, [5, 6], absolute),
  ...over(myMove, [5, 6], absolute),
  ...over(pair, [4], absolute),
];

export const contextsFor = ({ isCyclic, size }: Geometry): Context[] => [
  ...ABSOLUTE_CONTEXTS,
  ...(isCyclic ? RELATIVE_CONTEXTS : []),
  ...(size === 3 ? LONG_CONTEXTS : []),
];

/** The situations in which people have habits. Each has a table of offsets in the human prior. */
export const HABIT_CONTEXTS = [
  ...over(outcome, [1, 3], theirLast),
  ...over(stepAndOutcome, [1, 2], theirLast),
  ...over(theirStep, [3], theirLast),
  ...over(pair, [0, 1], absolute),
];

export const situationCount = ({ signal, length }: Context, size: number): number => signal.values(size) ** length;

/** Which situation this is, or NaN while too few rounds have been played to say. */
export function situationOf({ signal, length, frame }: Context, recent: Recent): number {
  let situation = Number.isNaN(frame(recent)) ? Number.NaN : 0;
  for (let ago = 0; ago < length; ago++) situation = situation * signal.values(recent.size) + signal.read(recent, ago);
  return situation;
}
