import { oneOf } from '../game/random.js';
import { countersTo } from '../game/rules/ruleset.js';
import { favourites } from './copy-frequent.js';
import { reacting, type Strategy } from './opponent.js';

export const counterFrequent: Strategy = (setup) => {
  const favouritesAfter = favourites();
  return reacting(setup, (_own, other) => countersTo(setup.rules, oneOf(favouritesAfter(other), setup.random)));
};
