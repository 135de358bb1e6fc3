/** Three more riddles, for the ladder. */

import { oneOf } from '../game/random.js';
import { countersTo, judge, type MoveId, moveIds } from '../game/rules/ruleset.js';
import { reacting, type Strategy } from './opponent.js';

/** Plays what beats its own last move. */
const cycle: Strategy = (setup) => reacting(setup, (own) => countersTo(setup.rules, own));

/** Keeps its move until it loses, and then takes the move that beat it. */
const magpie: Strategy = (setup) =>
  reacting(setup, (own, other) => [judge(setup.rules, own, other) === 'loss' ? other : own]);

/** Plays its opponent's move from two rounds before. */
const echo: Strategy = ({ rules, random }) => {
  const heard: MoveId[] = [];
  return {
    choose: () => heard.at(-2) ?? oneOf(moveIds(rules), random),
    observe: (_own, other) => void heard.push(other),
  };
};

export const LADDER_OPPONENTS = { cycle, magpie, echo };
