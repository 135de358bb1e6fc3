import { setImmediate } from 'node:timers/promises';
import { createOpponent } from '../../ai/create-opponent.js';
import { faceOff } from '../../ai/face-off.js';
import { NO_MATCHES, type Tally, tallied } from '../../game/lifetime-stats.js';
import { type MatchRules, rulesOf } from '../../game/rulesets.js';
import type { OpponentName } from '../../game/seat.js';
import type { App } from '../app.js';

export const MAX_WATCHED_ROUNDS = 1000;

export interface Bout {
  names: [OpponentName, OpponentName];
  rules: MatchRules;
  /** From the first one's side. */
  tally: Tally;
  /** The first one's lead after each round. */
  leads: number[];
}

export async function watch({ random }: App, names: Bout['names'], rules: MatchRules, rounds: number): Promise<Bout> {
  const setup = { rules: rulesOf(rules), random };
  const [first, second] = [createOpponent(names[0], setup), createOpponent(names[1], setup)];
  let tally = NO_MATCHES;
  const leads: number[] = [];
  while (leads.length < rounds) {
    // Other people's clicks get their turn between every few rounds.
    if (leads.length % 10 === 0) await setImmediate();
    tally = tallied(tally, faceOff(setup.rules, first, second).outcome);
    leads.push(tally.win - tally.loss);
  }
  return { names, rules, tally, leads };
}
