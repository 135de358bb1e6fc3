import { at } from '../game/lists.js';
import { weightedIndex } from '../game/random.js';
import type { MoveId } from '../game/rules/ruleset.js';
import type { Strategy } from './opponent.js';

/** Throws every move twice in a row, and prefers the moves that lose most often. */
export const easy: Strategy = ({ rules, random }) => {
  const weights = rules.moves.map((move) => (rules.moves.length - move.beats.length) ** 3);
  let firstOfPair: MoveId | undefined;
  return {
    choose: () => firstOfPair ?? at(rules.moves, weightedIndex(weights, random)).id,
    observe(own) {
      firstOfPair = firstOfPair === undefined ? own : undefined;
    },
  };
};
