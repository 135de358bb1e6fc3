import { countersTo } from '../game/rules/ruleset.js';
import { reacting, type Strategy } from './opponent.js';

export const counterLast: Strategy = (setup) => reacting(setup, (_own, other) => countersTo(setup.rules, other));
