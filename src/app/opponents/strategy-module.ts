/** Loads someone's own strategy from a JavaScript module, for the terminal and for Discord. */

import { execFile } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { inspect, promisify } from 'node:util';
import type { NextMove, Strategy } from '../../ai/opponent.js';
import { type Random, seededRandom } from '../../game/random.js';
import { type FindMove, moveFinder } from '../../game/rules/move-names.js';
import { type MoveId, moveIds } from '../../game/rules/ruleset.js';

/** The message names the file and line. `hint` is kept apart from it, since a log must name no move. */
export class StrategyError extends Error {
  override name = 'StrategyError';

  constructor(
    message: string,
    readonly strategy?: Strategy,
    readonly hint?: string,
  ) {
    super(message);
  }
}

const reasonOf = (error: unknown): string =>
  `${error instanceof Error ? error.message : error}`.split('\n')[0]?.replace(/\.$/, '') ?? '';

/** "mine.mjs:3", from the innermost mention of the file in a stack. */
function placeIn(file: string, stack: unknown): string | undefined {
  const path = realpathSync(file);
  const after = `${stack}`
    .replace(/\?copy=\d+/g, '')
    .replaceAll(pathToFileURL(path).href, path)
    .split(`${path}:`)[1];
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

/** The dice of the strategy that is running. */
let dice: Random = Math.random;
/** Stands in for `Math.random`, so that a seed also repeats a strategy that calls that. */
const randomOfStrategy: Random = () => dice();

/** Someone's own strategy, watched so that whatever goes wrong is put down to its file and line. */
function guarded(file: string, strategy: Strategy, nextMove?: NextMove): Strategy {
  const attemptWith = <T>(random: Random, step: string, written: unknown, work: () => T): T => {
    dice = random;
    try {
      return work();
    } catch (error) {
      const place = placeIn(file, (error as Error | undefined)?.stack) ?? placeOf(file, written);
      throw new StrategyError(`${place} threw in ${step}: ${reasonOf(error)}.`, watched);
    }
  };
  const watched: Strategy = ({ rules, random }) => {
    const attempt = <T>(step: string, written: unknown, work: () => T): T => attemptWith(random, step, written, work);
    const legal = moveIds(rules);
    let find: FindMove | undefined;
    // The strategy gets its own copy of the rules, so it cannot change the judge's.
    const opponent = attempt('its default export', strategy, () => strategy({ rules: structuredClone(rules), random }));
    if (typeof opponent?.choose !== 'function' || typeof opponent.observe !== 'function')
      throw new StrategyError(`${file} must return { choose, observe } from its default export.`);
    const chooser = nextMove ?? opponent.choose;
    return {
      choose() {
        const move: unknown = attempt(nextMove ? 'nextMove()' : 'choose()', chooser, () => opponent.choose());
        if (legal.includes(move as MoveId)) return move as MoveId;
        find ??= moveFinder(rules);
        const spelt = typeof move === 'string' && find(move);
        if (spelt) return spelt;
        // The promise's failure would otherwise end the process with a stack, before this message.
        if (move instanceof Promise) move.catch(() => {});
        const shown =
          move instanceof Promise ? 'a promise' : inspect(move, { depth: 0, maxStringLength: 40 }).split('\n')[0];
        throw new StrategyError(
          `${placeOf(file, chooser)} played an illegal move, ${shown}.`,
          watched,
          `The moves are ${legal.join(', ')}.`,
        );
      },
      observe: (own, other) => attempt('observe()', opponent.observe, () => opponent.observe(own, other)),
    };
  };
  return watched;
}

/** An import's syntax error does not say where it is. Node's own check does, and runs none of the file. */
export const placeOfSyntaxError = (file: string): Promise<string | undefined> =>
  promisify(execFile)(process.execPath, ['--check', file]).then(
    () => undefined,
    ({ stderr }: { stderr: string }) => (existsSync(file) ? placeIn(file, stderr) : undefined),
  );

let copies = 0;

/** Node runs a module once for each address, so every copy gets its own. What the module imports is shared. */
function importCopy(file: string): Promise<{ default?: NextMove & { nextMove?: unknown }; nextMove?: unknown }> {
  const path = realpathSync(file);
  // A CommonJS module goes by its path alone.
  delete createRequire(import.meta.url).cache[path];
  return import(`${pathToFileURL(path)}?copy=${++copies}`);
}

/** Each call gives a new copy of the module, whose variables no other match or seat can see. */
export async function loadStrategy(file: string, seed: number): Promise<{ strategy: Strategy; startsAt(): string }> {
  Math.random = randomOfStrategy;
  // Not the seed itself, whose numbers the match will draw.
  dice = seededRandom(seed + 1);
  const module = await importCopy(file).catch(async (error: unknown) => {
    // Under the permission model we may start no process, and it is the bot that looks for the line.
    const mayCheck = error instanceof SyntaxError && (process.permission?.has('child') ?? true);
    const place = mayCheck ? await placeOfSyntaxError(file) : placeIn(file, (error as Error | undefined)?.stack);
    throw new StrategyError(`${place ?? file} could not be loaded: ${reasonOf(error)}.`);
  });
  const isNextMove = module.default?.name === 'nextMove' && module.default.length > 1;
  if (typeof module.default === 'function' && !isNextMove)
    return {
      strategy: guarded(file, module.default as unknown as Strategy),
      startsAt: () => placeOf(file, module.default),
    };
  const nextMove = [module.nextMove, module.default?.nextMove, module.default].find(
    (found): found is NextMove => typeof found === 'function',
  );
  if (!nextMove) throw new StrategyError(`${file} must export nextMove, or have a function as its default export.`);
  return { strategy: guarded(file, fromNextMove(nextMove), nextMove), startsAt: () => placeOf(file, nextMove) };
}
