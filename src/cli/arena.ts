import { availableParallelism } from 'node:os';
import { Readable } from 'node:stream';
import type { Round } from '../ai/face-off.js';
import { at, range } from '../game/lists.js';
import { OPPONENT_NAMES } from '../game/match/seat.js';
import { NO_MATCHES, type Tally } from '../game/ratings/lifetime-stats.js';
import { OUTCOMES } from '../game/rules/ruleset.js';
import { type Entrant, type FromWorker, type Lot, type Played, playLot } from './arena-matches.js';
import { crossTable, duelText, type Meeting, type Pairing, verdictOf, verdictText } from './arena-report.js';
import { DiceCup } from './dice.js';
import { loadEntrant, splitLabel } from './entrants.js';
import { loadRules, type RulesOptions } from './load-rules.js';
import { counted, writeResult } from './output.js';
import { Progress } from './progress.js';
import { Trace } from './trace.js';
import { UserError } from './user-error.js';

export interface ArenaOptions extends RulesOptions {
  rounds: number;
  matches?: number;
  all?: boolean;
  trace?: string;
  seed?: number;
  json?: boolean;
}

/** A worker is sent about this many rounds at a time, in at most this many matches. */
const LOT = { rounds: 5000, matches: 50 };
/** A trace of longer matches is written as they are played, on this thread. */
const LONGEST_HELD = 10_000;
/** Node never frees a module, so a worker that has loaded many copies is replaced. */
const WORKER_BYTES = 200e6;

function entrantsOf(given: string[]): Entrant[] {
  const parts = given.map(splitLabel).map(({ name, label = name }) => ({ name, label }));
  return parts.map(({ name, label }, index) => {
    const twins = [...parts.keys()].filter((other) => parts[other]?.label === label);
    return { name, label, shown: twins.length > 1 ? `${label} (${twins.indexOf(index) + 1})` : label };
  });
}

function* lotsOf(
  pairs: Entrant[][],
  terms: Pick<Lot, 'rules' | 'rounds' | 'outOf' | 'isTraced'>,
  dice: DiceCup,
): Generator<Lot> {
  const size = Math.min(
    Math.ceil(LOT.rounds / terms.rounds),
    LOT.matches,
    Math.ceil(terms.outOf / availableParallelism()),
  );
  for (const [pair, entrants] of pairs.entries()) {
    for (let from = 1; from <= terms.outOf; from += size) {
      const matches = range(from, Math.min(from + size, terms.outOf + 1)).map((number) => ({
        number,
        seeds: [dice.nextSeed(), dice.nextSeed()] as [number, number],
      }));
      yield { ...terms, pair, first: at(entrants, 0), second: at(entrants, 1), matches, seed: dice.seed };
    }
  }
}

async function* playHere(lots: Iterable<Lot>, progress: Progress, trace?: Trace): AsyncGenerator<[Lot, Played]> {
  for (const lot of lots) {
    const onRound = (match: number, round: number, played: Round): void => {
      trace?.add(match, round, [lot.first.shown, lot.second.shown], played);
      progress.step();
    };
    yield [lot, await playLot(lot, onRound)];
  }
}

/** The results come in order, so that the same seed always meets the same fault first. */
async function* playOnEveryCore(lots: Iterable<Lot>, progress: Progress, trace?: Trace): AsyncGenerator<[Lot, Played]> {
  const { Tinypool } = await import('tinypool');
  const threads = availableParallelism();
  const filename = new URL('./arena-matches.js', import.meta.url).href;
  const pool = new Tinypool({
    filename,
    name: 'playOnWorker',
    minThreads: threads,
    maxThreads: threads,
    maxMemoryLimitBeforeRecycle: WORKER_BYTES,
  });
  const play = async (lot: Lot): Promise<[Lot, FromWorker]> => {
    const brokeOff = ({ message }: Error): FromWorker => ({
      played: `A match of ${lot.first.shown} and ${lot.second.shown} broke off: ${message}`,
      traced: [],
    });
    return [lot, await pool.run(lot).catch(brokeOff)];
  };
  try {
    for await (const [lot, { played, traced }] of Readable.from(lots).map(play, {
      concurrency: 8 * threads,
    }) as AsyncIterable<[Lot, FromWorker]>) {
      for (const [match, round, moves] of traced) trace?.add(match, round, [lot.first.shown, lot.second.shown], moves);
      progress.step(lot.matches.length * lot.rounds);
      yield [lot, played];
    }
  } finally {
    await pool.destroy();
  }
}

/** Every match starts both entrants afresh, so matches are independent and their spread gives the error. */
function meetingOf({ win, loss, draw, squares }: Tally & { squares: number }, matches: number): Meeting {
  const net = (win - loss) / matches;
  const standardError = matches > 1 ? Math.sqrt(Math.max(0, squares / matches - net ** 2) / (matches - 1)) : null;
  return { wins: win, losses: loss, draws: draw, net, standardError };
}

const print = (text: string): void => void writeResult(`${text}\n`);

export async function arena(given: string[], options: ArenaOptions): Promise<void> {
  if (options.all && given.length > 1) throw new UserError('--all takes one entrant, such as: arena ./mine.mjs --all');
  if (!options.all && given.length < 2)
    throw new UserError('The arena needs at least two entrants, such as "arena master mix", or one and --all.');
  const rules = loadRules(options);
  const entrants = entrantsOf(options.all ? [...given, ...OPPONENT_NAMES] : given);
  // A module that cannot load is reported before anything is played.
  for (const { name } of entrants) await loadEntrant(name, 0);
  const { rounds, matches = entrants.length > 2 ? 10 : 1 } = options;
  const pairs = range(0, options.all ? 1 : entrants.length).flatMap((first) =>
    range(first + 1, entrants.length).map((second) => ({ first, second })),
  );
  const dice = new DiceCup(options.seed);
  const trace = options.trace === undefined ? undefined : new Trace(options.trace);
  const progress = new Progress(pairs.length * matches * rounds);
  const lots = lotsOf(
    pairs.map(({ first, second }) => [at(entrants, first), at(entrants, second)]),
    { rules, rounds, outOf: matches, isTraced: !!trace },
    dice,
  );
  const totals = pairs.map(() => ({ ...NO_MATCHES, squares: 0 }));
  const isHere = pairs.length * matches === 1 || (trace && rounds > LONGEST_HELD);
  try {
    for await (const [{ pair }, played] of isHere
      ? playHere(lots, progress, trace)
      : playOnEveryCore(lots, progress, trace)) {
      if (typeof played === 'string') throw new UserError(played);
      const total = at(totals, pair);
      for (const tally of played) {
        for (const outcome of OUTCOMES) total[outcome] += tally[outcome];
        total.squares += (tally.win - tally.loss) ** 2;
      }
    }
  } finally {
    progress.clear();
    trace?.close();
  }
  const pairings: Pairing[] = pairs.map((pair, index) => ({ ...pair, ...meetingOf(at(totals, index), matches) }));

  const names = entrants.map((entrant) => (options.json ? entrant.label : entrant.shown));
  const verdict = options.all ? verdictOf(names, pairings, matches) : undefined;
  if (options.json) {
    const results = pairings.map((pairing) => ({
      ...pairing,
      first: names[pairing.first],
      second: names[pairing.second],
    }));
    return print(JSON.stringify({ entrants: names, rounds, matches, results, seed: dice.seed, verdict }));
  }
  dice.announce();
  if (names.length === 2) return print(duelText(names, at(pairings, 0)));
  const [matchCount, roundCount] = [counted(matches, 'match', 'matches'), counted(rounds, 'round')];
  const heading = verdict
    ? `${names[0]} over ${matchCount} of ${roundCount}, ± standard error`
    : `The row's net wins in a match of ${roundCount}, ± standard error over ${matchCount}`;
  print(`${heading}\n\n${verdict ? verdictText(names, pairings, verdict) : crossTable(names, pairings)}`);
}
