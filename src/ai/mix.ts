import { oneOf } from '../game/random.js';
import { copyFrequent } from './copy-frequent.js';
import { counterFrequent } from './counter-frequent.js';
import { counterLast } from './counter-last.js';
import type { Strategy } from './opponent.js';
import { random } from './random.js';
import { repeatLast } from './repeat-last.js';

/** One of the five simple opponents, drawn afresh each round. */
export const mix: Strategy = (setup) => {
  const members = [random, repeatLast, counterLast, copyFrequent, counterFrequent].map((strategy) => strategy(setup));
  return {
    choose: () => oneOf(members, setup.random).choose(),
    observe(own, other) {
      for (const member of members) member.observe(own, other);
    },
  };
};
