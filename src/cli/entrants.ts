import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { createOpponent } from '../ai/create-opponent.js';
import type { Strategy } from '../ai/opponent.js';
import { moveIds } from '../game/ruleset.js';
import { isOpponentName, OPPONENT_NAMES } from '../game/seat.js';
import { UserError } from './user-error.js';

const reasonOf = (error: unknown): string =>
  `${error instanceof Error ? error.message : error}`.split('\n')[0]?.replace(/\.$/, '') ?? '';

/** Someone's own strategy, watched so that whatever goes wrong is put down to it by name. */
function guarded(name: string, strategy: Strategy): Strategy {
  const attempt = <T>(step: string, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new UserError(`${name} threw in ${step}: ${reasonOf(error)}.`);
    }
  };
  return ({ rules, random }) => {
    const legal = moveIds(rules);
    // It gets its own copy of the rules, so it cannot change the judge's.
    const opponent = attempt('its default export', () => strategy({ rules: structuredClone(rules), random }));
    if (typeof opponent?.choose !== 'function' || typeof opponent.observe !== 'function') {
      throw new UserError(`${name} must return { choose, observe } from its default export.`);
    }
    return {
      choose() {
        const move = attempt('choose()', () => opponent.choose());
        if (legal.includes(move)) return move;
        throw new UserError(
          `${name} played an illegal move, ${inspect(move, { depth: 0, maxStringLength: 40 }).split('\n')[0]}: the moves are ${legal.join(', ')}.`,
        );
      },
      observe: (own, other) => attempt('observe()', () => opponent.observe(own, other)),
    };
  };
}

/** A built-in opponent by name, or the strategy in a JavaScript module. */
export async function loadEntrant(name: string): Promise<Strategy> {
  if (isOpponentName(name)) return (setup) => createOpponent(name, setup);
  if (!existsSync(name))
    throw new UserError(`${name} is neither a file nor an opponent (${OPPONENT_NAMES.join(', ')}).`);
  const module: { default?: unknown } = await import(pathToFileURL(name).href).catch((error: unknown) => {
    throw new UserError(`${name} could not be loaded: ${reasonOf(error)}.`);
  });
  if (typeof module.default !== 'function') throw new UserError(`${name} must have a function as its default export.`);
  return guarded(name, module.default as Strategy);
}
