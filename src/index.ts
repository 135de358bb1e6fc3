export { createOpponent } from './ai/create-opponent.js';
export type { NextMove, Opponent, Strategy } from './ai/opponent.js';
export type { OpponentName } from './game/match/seat.js';
export { parseRuleset } from './game/rules/parse-ruleset.js';
export { judge, type Outcome, type Ruleset } from './game/rules/ruleset.js';
export { rulesets } from './game/rules/rulesets.js';
