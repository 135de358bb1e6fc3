import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { createOpponent } from '../ai/create-opponent.js';
import type { NextMove, Strategy } from '../ai/opponent.js';
import { type MoveId, moveIds } from '../game/ruleset.js';
import { isOpponentName, OPPONENT_NAMES } from '../game/seat.js';
import { UserError } from './user-error.js';

/** A fault in someone's own strategy. Whoever runs the match adds when it happened. */
export class StrategyError extends UserError {
  constructor(
    message: string,
    readonly strategy: Strategy,
  ) {
    super(message);
  }

  during(round: number, opponent: string, seed: number): UserError {
    return new UserError(
      `${this.message} That was in round ${round} against ${opponent}. To repeat it, add --seed ${seed}`,
    );
  }
}

const reasonOf = (error: unknown): string =>
  `${error instanceof Error ? error.message : error}`.split('\n')[0]?.replace(/\.$/, '') ?? '';

/** "mine.mjs:3", from the innermost mention of the file in a stack. */
function placeIn(file: string, stack: unknown): string | undefined {
  const path = realpathSync(file);
  const after = `${stack}`.replaceAll(pathToFileURL(path).href, path).split(`${path}:`)[1];
  return after && `${file}:${Number.parseInt(after, 10)}`;
}

/** Where a function is written, for a fault that leaves no stack. */
function placeOf(file: string, written: unknown): string {
  const [before, after] = readFileSync(file, 'utf8').split(`${written}`);
  return after === undefined ? file : `${file}:${before?.split('\n').length}`;
}

/** A copy for each round would make a long match quadratic, so the strategy gets a view that refuses changes. */
function readOnly(moves: MoveId[], name: string): readonly MoveId[] {
  const refuse = (): never => {
    throw new TypeError(`${name} is read-only, so copy it first with [...${name}]`);
  };
  return new Proxy(moves, { set: refuse, deleteProperty: refuse, defineProperty: refuse, preventExtensions: refuse });
}

const fromNextMove =
  (nextMove: NextMove): Strategy =>
  (setup) => {
    const [player, ai]: [MoveId[], MoveId[]] = [[], []];
    const histories = [readOnly(player, 'playerHistory'), readOnly(ai, 'aiHistory')] as const;
    return {
      choose: () => nextMove(...histories, setup),
      observe(own, other) {
        ai.push(own);
        player.push(other);
      },
    };
  };

/** Someone's own strategy, watched so that whatever goes wrong is put down to its file and line. */
function guarded(file: string, strategy: Strategy, nextMove?: NextMove): Strategy {
  const attempt = <T>(step: string, written: unknown, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      const place = placeIn(file, (error as Error | undefined)?.stack) ?? placeOf(file, written);
      throw new StrategyError(`${place} threw in ${step}: ${reasonOf(error)}.`, watched);
    }
  };
  const watched: Strategy = ({ rules, random }) => {
    const legal = moveIds(rules);
    // The strategy gets its own copy of the rules, so it cannot change the judge's.
    const opponent = attempt('its default export', strategy, () => strategy({ rules: structuredClone(rules), random }));
    if (typeof opponent?.choose !== 'function' || typeof opponent.observe !== 'function')
      throw new UserError(`${file} must return { choose, observe } from its default export.`);
    const chooser = nextMove ?? opponent.choose;
    return {
      choose() {
        const move: unknown = attempt(nextMove ? 'nextMove()' : 'choose()', chooser, () => opponent.choose());
        if (legal.includes(move as MoveId)) return move as MoveId;
        // The promise's failure would otherwise end the process with a stack, before this message.
        if (move instanceof Promise) move.catch(() => {});
        const shown =
          move instanceof Promise ? 'a promise' : inspect(move, { depth: 0, maxStringLength: 40 }).split('\n')[0];
        throw new StrategyError(
          `${placeOf(file, chooser)} played an illegal move, ${shown}: the moves are ${legal.join(', ')}.`,
          watched,
        );
      },
      observe: (own, other) => attempt('observe()', opponent.observe, () => opponent.observe(own, other)),
    };
  };
  return watched;
}

/** A built-in opponent by name, or the strategy in a JavaScript module. */
export async function loadEntrant(name: string): Promise<Strategy> {
  if (isOpponentName(name)) return (setup) => createOpponent(name, setup);
  if (!existsSync(name))
    throw new UserError(`${name} is neither a file nor an opponent (${OPPONENT_NAMES.join(', ')}).`);
  const module = await import(pathToFileURL(name).href).catch((error: unknown) => {
    // An import's syntax error does not say where it is, and Node's own check does.
    const stack =
      error instanceof SyntaxError
        ? spawnSync(process.execPath, ['--check', name]).stderr
        : (error as Error | undefined)?.stack;
    throw new UserError(`${placeIn(name, stack) ?? name} could not be loaded: ${reasonOf(error)}.`);
  });
  const isNextMove = module.default?.name === 'nextMove' && module.default.length > 1;
  if (typeof module.default === 'function' && !isNextMove) return guarded(name, module.default);
  const nextMove = [module.nextMove, module.default?.nextMove, module.default].find(
    (found) => typeof found === 'function',
  );
  if (!nextMove) throw new UserError(`${name} must export nextMove, or have a function as its default export.`);
  return guarded(name, fromNextMove(nextMove), nextMove);
}
