import { moveIds } from '../game/rules/ruleset.js';
import { reacting, type Strategy } from './opponent.js';

export const random: Strategy = (setup) => reacting(setup, () => moveIds(setup.rules));
