export { createOpponent } from './ai/create-opponent.js';
export type { NextMove, Opponent, Strategy } from './ai/opponent.js';
export { parseRuleset } from './game/parse-ruleset.js';
export { judge, type Outcome, type Ruleset } from './game/ruleset.js';
export { rulesets } from './game/rulesets.js';
export type { OpponentName } from './game/seat.js';
