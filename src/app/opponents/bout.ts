import { faceOff } from '../../ai/face-off.js';
import type { Opponent } from '../../ai/opponent.js';
import { secureRandom as random } from '../../ai/secure-random.js';
import { range } from '../../game/lists.js';
import type { ChosenAi } from '../../game/match/seat.js';
import { oneOf } from '../../game/random.js';
import { NO_MATCHES, type Tally, tallied } from '../../game/ratings/lifetime-stats.js';
import { moveIds, type Ruleset } from '../../game/rules/ruleset.js';
import { type MatchRules, rulesOf } from '../../game/rules/rulesets.js';

const WARM_UP_ROUNDS = 20;

export interface BoutTask<Name = ChosenAi> {
  names: [Name, Name];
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

export function playBout(task: BoutTask, first: Opponent, second: Opponent): Bout {
  const rules = rulesOf(task.rules);
  if (task.names.every((name) => name === 'master')) warmUp(rules, first, second);
  let tally = NO_MATCHES;
  const leads: number[] = [];
  while (leads.length < task.rounds) {
    tally = tallied(tally, faceOff(rules, first, second).outcome);
    leads.push(tally.win - tally.loss);
  }
  return { ...task, tally, leads };
}
