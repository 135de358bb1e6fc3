import { isOpponentName, OPPONENT_NAMES, type OpponentName } from '../game/match/seat.js';
import { assertRuleset, moveOf } from '../game/rules/ruleset.js';
import { rulesets } from '../game/rules/rulesets.js';
import { copyFrequent } from './copy-frequent.js';
import { counterFrequent } from './counter-frequent.js';
import { counterLast } from './counter-last.js';
import { easy } from './easy.js';
import { Master } from './master/master.js';
import { mix } from './mix.js';
import type { Opponent, Setup, Strategy } from './opponent.js';
import { random } from './random.js';
import { repeatLast } from './repeat-last.js';
import { secureRandom } from './secure-random.js';

const STRATEGIES: Record<OpponentName, Strategy> = {
  easy,
  mix,
  master: (setup) => new Master(setup),
  random,
  'repeat-last': repeatLast,
  'counter-last': counterLast,
  'copy-frequent': copyFrequent,
  'counter-frequent': counterFrequent,
};

/** A fresh opponent: classic rules and cryptographic dice unless you give others. Throws on an unknown name or move. */
export function createOpponent(name: OpponentName, options: Partial<Setup> = {}): Opponent {
  if (!isOpponentName(name)) {
    throw new RangeError(`Unknown opponent "${name}". The opponents are ${OPPONENT_NAMES.join(', ')}.`);
  }
  const rules = options.rules ?? rulesets.classic;
  assertRuleset(rules);
  const opponent = STRATEGIES[name]({ rules, random: options.random ?? secureRandom });
  return {
    choose: () => opponent.choose(),
    observe: (own, other) => opponent.observe(moveOf(rules, own).id, moveOf(rules, other).id),
  };
}
