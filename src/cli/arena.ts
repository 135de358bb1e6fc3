import { existsSync } from 'node:fs';
import { faceOff } from '../ai/face-off.js';
import type { Strategy } from '../ai/opponent.js';
import { NO_MATCHES } from '../game/lifetime-stats.js';
import { at, range } from '../game/lists.js';
import { POINTS, type Ruleset } from '../game/ruleset.js';
import { OPPONENT_NAMES } from '../game/seat.js';
import { crossTable, duelText, type Meeting, type Pairing, verdictOf, verdictText } from './arena-report.js';
import { DiceCup } from './dice.js';
import { loadEntrant, StrategyError } from './entrants.js';
import { loadRules } from './load-rules.js';
import { counted } from './output.js';
import { Progress } from './progress.js';
import { Trace } from './trace.js';
import { UserError } from './user-error.js';

export interface ArenaOptions {
  rounds: number;
  matches?: number;
  all?: boolean;
  trace?: string;
  rules?: string;
  seed?: number;
  json?: boolean;
}

interface Entrant {
  label: string;
  /** The label, with a number if another entrant has the same. */
  shown: string;
  strategy: Strategy;
}

interface Ring {
  rules: Ruleset;
  rounds: number;
  matches: number;
  dice: DiceCup;
  progress: Progress;
  trace?: Trace;
}

/** Every match starts both entrants afresh, so matches are independent and their spread gives the error. */
function meet(first: Entrant, second: Entrant, { rules, rounds, matches, dice, progress, trace }: Ring): Meeting {
  const tally = { ...NO_MATCHES };
  const names = [first.shown, second.shown] as const;
  let squares = 0;
  for (let match = 1; match <= matches; match++) {
    let [round, net] = [1, 0];
    try {
      const [a, b] = [first.strategy({ rules, random: dice.next() }), second.strategy({ rules, random: dice.next() })];
      for (; round <= rounds; round++) {
        const played = faceOff(rules, a, b);
        tally[played.outcome] += 1;
        net += POINTS[played.outcome];
        trace?.add(match, round, names, played);
        progress.step();
      }
    } catch (error) {
      if (!(error instanceof StrategyError)) throw error;
      const opponent = error.strategy === first.strategy ? second : first;
      throw error.during(round, matches > 1 ? `${opponent.shown}, in match ${match}` : opponent.shown, dice.seed);
    }
    squares += net ** 2;
  }
  const net = (tally.win - tally.loss) / matches;
  const standardError = matches > 1 ? Math.sqrt(Math.max(0, squares / matches - net ** 2) / (matches - 1)) : null;
  return { wins: tally.win, losses: tally.loss, draws: tally.draw, net, standardError };
}

/** Each is `LABEL=entrant`, or just the entrant. A file with "=" in its name is still that file. */
function loadAll(given: string[]): Promise<Entrant[]> {
  const parts = given.map((text) => (!existsSync(text) && /^([^=]+)=(.+)$/.exec(text)?.slice(1)) || [text, text]);
  return Promise.all(
    parts.map(async ([label = '', name = ''], index) => {
      const twins = [...parts.keys()].filter((other) => parts[other]?.[0] === label);
      return {
        label,
        shown: twins.length > 1 ? `${label} (${twins.indexOf(index) + 1})` : label,
        strategy: await loadEntrant(name),
      };
    }),
  );
}

export async function arena(given: string[], options: ArenaOptions): Promise<void> {
  if (options.all && given.length > 1) throw new UserError('--all takes one entrant, such as: arena ./mine.mjs --all');
  if (!options.all && given.length < 2)
    throw new UserError('The arena needs at least two entrants, such as "arena master mix", or one and --all.');
  const rules = loadRules(options.rules);
  const entrants = await loadAll(options.all ? [...given, ...OPPONENT_NAMES] : given);
  const { rounds, matches = entrants.length > 2 ? 10 : 1 } = options;
  const pairs = range(0, options.all ? 1 : entrants.length).flatMap((first) =>
    range(first + 1, entrants.length).map((second) => ({ first, second })),
  );
  const dice = new DiceCup(options.seed);
  const trace = options.trace === undefined ? undefined : new Trace(options.trace);
  const ring = { rules, rounds, matches, dice, trace, progress: new Progress(pairs.length * matches * rounds) };
  let pairings: Pairing[];
  try {
    pairings = pairs.map((pair) => ({ ...pair, ...meet(at(entrants, pair.first), at(entrants, pair.second), ring) }));
  } finally {
    ring.progress.clear();
    trace?.close();
  }

  const names = entrants.map((entrant) => (options.json ? entrant.label : entrant.shown));
  const verdict = options.all ? verdictOf(names, pairings, matches) : undefined;
  if (options.json) {
    const results = pairings.map((pairing) => ({
      ...pairing,
      first: names[pairing.first],
      second: names[pairing.second],
    }));
    return console.log(JSON.stringify({ entrants: names, rounds, matches, results, seed: dice.seed, verdict }));
  }
  dice.announce();
  if (names.length === 2) return console.log(duelText(names, at(pairings, 0)));
  const [matchCount, roundCount] = [counted(matches, 'match', 'matches'), counted(rounds, 'round')];
  const heading = verdict
    ? `${names[0]} over ${matchCount} of ${roundCount}, ± standard error`
    : `The row's net wins in a match of ${roundCount}, ± standard error over ${matchCount}`;
  console.log(`${heading}\n\n${verdict ? verdictText(names, pairings, verdict) : crossTable(names, pairings)}`);
}
