/** Plays some of an arena's matches, on the main thread or on a worker. */

import { faceOff, type Round } from '../ai/face-off.js';
import { StrategyError } from '../app/opponents/strategy-module.js';
import { seededRandom } from '../game/random.js';
import { NO_MATCHES, type Tally } from '../game/ratings/lifetime-stats.js';
import type { Ruleset } from '../game/rules/ruleset.js';
import { faultText, loadEntrant } from './entrants.js';

export interface Entrant {
  /** An opponent's name, or a module's path. */
  name: string;
  label: string;
  /** The label, with a number if another entrant has the same. */
  shown: string;
}

/** Matches between one pair. Their dice are dealt beforehand, so the results do not depend on who plays them. */
export interface Lot {
  pair: number;
  first: Entrant;
  second: Entrant;
  rules: Ruleset;
  rounds: number;
  /** `number` counts from 1, out of `outOf`. */
  matches: { number: number; seeds: [number, number] }[];
  outOf: number;
  seed: number;
  isTraced: boolean;
}

/** A tally for each match, from the first's side, or what went wrong with a strategy. */
export type Played = Tally[] | string;

export async function playLot(
  lot: Lot,
  onRound?: (match: number, round: number, played: Round) => void,
): Promise<Played> {
  const { first, second, rules, rounds } = lot;
  const tallies: Tally[] = [];
  for (const { number, seeds } of lot.matches) {
    const strategies = [await loadEntrant(first.name, seeds[0]), await loadEntrant(second.name, seeds[1])] as const;
    const tally = { ...NO_MATCHES };
    let round = 1;
    try {
      const [a, b] = [
        strategies[0]({ rules, random: seededRandom(seeds[0]) }),
        strategies[1]({ rules, random: seededRandom(seeds[1]) }),
      ];
      for (; round <= rounds; round++) {
        const played = faceOff(rules, a, b);
        tally[played.outcome] += 1;
        onRound?.(number, round, played);
      }
    } catch (error) {
      if (!(error instanceof StrategyError)) throw error;
      const { shown } = error.strategy === strategies[0] ? second : first;
      return faultText(error, round, lot.outOf > 1 ? `${shown}, in match ${number}` : shown, lot.seed);
    }
    tallies.push(tally);
  }
  return tallies;
}

export interface FromWorker {
  played: Played;
  traced: [match: number, round: number, played: Round][];
}

export async function playOnWorker(lot: Lot): Promise<FromWorker> {
  // The pool would wait for ever for a worker that had left.
  process.exit = () => {
    throw new Error('It called process.exit');
  };
  const traced: FromWorker['traced'] = [];
  const played = await playLot(lot, lot.isTraced ? (...round) => traced.push(round) : undefined);
  // What a worker prints is lost unless it is written before the answer.
  await new Promise((written) => process.stderr.write('', written));
  return { played, traced };
}
