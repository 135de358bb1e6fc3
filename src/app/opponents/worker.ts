/** The AI's slow work. It runs on a thread of its own, so that no click waits for it. */
import { getPriority, setPriority } from 'node:os';
import { createOpponent } from '../../ai/create-opponent.js';
import { faceOff } from '../../ai/face-off.js';
import { Master } from '../../ai/master/master.js';
import type { Opponent } from '../../ai/opponent.js';
import { secureRandom as random } from '../../ai/secure-random.js';
import { NO_MATCHES, type Tally, tallied } from '../../game/lifetime-stats.js';
import { range } from '../../game/lists.js';
import { oneOf } from '../../game/random.js';
import { moveIds, type Ruleset } from '../../game/ruleset.js';
import { type MatchRules, rulesOf } from '../../game/rulesets.js';
import type { OpponentName } from '../../game/seat.js';
import { type Lesson, teach } from './master-memory.js';

// Clicks come first when the cores are busy. Only Linux applies this to the one thread.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), 10));

const WARM_UP_ROUNDS = 20;

export interface BoutTask {
  names: [OpponentName, OpponentName];
  rules: MatchRules;
  rounds: number;
}

export interface Bout extends BoutTask {
  /** From the first one's side. */
  tally: Tally;
  /** The first one's lead after each round. */
  leads: number[];
}

/** Two masters that open alike would mirror each other for ever, so they first see some random rounds. */
function warmUp(rules: Ruleset, first: Opponent, second: Opponent): void {
  const moves = moveIds(rules);
  for (const _round of range(0, WARM_UP_ROUNDS)) {
    const [own, other] = [oneOf(moves, random), oneOf(moves, random)];
    first.observe(own, other);
    second.observe(other, own);
  }
}

export function playBout(task: BoutTask): Bout {
  const setup = { rules: rulesOf(task.rules), random };
  const [first, second] = [createOpponent(task.names[0], setup), createOpponent(task.names[1], setup)];
  if (task.names.every((name) => name === 'master')) warmUp(setup.rules, first, second);
  let tally = NO_MATCHES;
  const leads: number[] = [];
  while (leads.length < task.rounds) {
    tally = tallied(tally, faceOff(setup.rules, first, second).outcome);
    leads.push(tally.win - tally.loss);
  }
  return { ...task, tally, leads };
}

export const teachMaster = ({ rules, lesson }: { rules: MatchRules; lesson: Lesson }): Uint8Array =>
  teach(new Master({ rules: rulesOf(rules), random }), lesson).save();
