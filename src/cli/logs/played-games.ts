import { z } from 'zod';
import { at } from '../../game/lists.js';
import type { FindMove } from '../../game/rules/move-names.js';
import { type MoveId, moveIds, type Ruleset } from '../../game/rules/ruleset.js';
import { isBuiltIn } from '../../game/rules/rulesets.js';
import type { RulesOptions } from '../load-rules.js';
import { quoted, warn } from '../output.js';
import { readText } from '../read-text.js';
import { UserError } from '../user-error.js';
import { cellFinder, Skipped } from './moves-file.js';
import { MAX_LOG_BYTES, openLog, refuseHugeJson } from './open-log.js';
import { rowsOfPlayer } from './players.js';
import { inPlayedOrder } from './round-order.js';
import { type PlayedGame, unbrokenRuns } from './unbroken-runs.js';

export interface LogOptions extends RulesOptions {
  player?: string;
  column?: string;
  against?: string;
  numbers?: string;
}

const OPPONENT = /^(?:computer|cpu|bot|ai|opp|opponent|enemy)(?![a-z])/i;

const exported = z.object({
  matches: z.array(
    z.object({ rules: z.string(), rounds: z.array(z.object({ own: z.string(), other: z.string().optional() })) }),
  ),
});

function fromExport(text: string, file: string, rules: Ruleset, options: LogOptions): PlayedGame[] {
  if (options.column ?? options.against ?? options.numbers ?? options.player)
    throw new UserError(`${file} is an export, which has no columns or numbers to choose.`);
  refuseHugeJson(text, file);
  let matches: z.infer<typeof exported>['matches'];
  try {
    ({ matches } = exported.parse(JSON.parse(text)));
  } catch {
    throw new UserError(`${file} looks like JSON, but is not a whole export from /rps-me export.`);
  }
  // A custom ruleset's file does not have its name, so those matches are known by their moves.
  const [wanted, ids] = [(options.rules ?? 'classic').toLowerCase(), moveIds(rules)];
  const fits = ({ rules: name, rounds }: (typeof matches)[number]): boolean =>
    (isBuiltIn(wanted) ? name === wanted : !isBuiltIn(name)) &&
    rounds.every(({ own, other = '' }) => ids.includes(own) && ids.includes(other));
  const games = matches.filter((match) => match.rounds.length > 0 && fits(match));
  if (games.length === 0)
    throw new UserError(`${file} has no finished rounds between two on these rules. For other rules, add --rules.`);
  const left = matches.filter(({ rounds }) => rounds.length > 0).length - games.length;
  if (left > 0) warn(`Left out parties and matches on other rules: ${left} in all.`);
  return games.map(({ rounds }) => ({
    own: rounds.map(({ own }) => own),
    other: rounds.map(({ other = '' }) => other),
  }));
}

/** Reads `rock,paper,scissors`, or `0=rock,1=paper,2=scissors`, which also says where the count starts. */
function numbering(given: string, find: FindMove): { order: MoveId[]; numbers?: number[] } {
  const parts = given.split(',').map((part) => /^\s*(?:(-?\d+)\s*=)?(.*)$/s.exec(part) ?? []);
  const order = parts.map(
    ([, , name = '']) => find(name) ?? fail(`--numbers has ${quoted(name)}, which is not a move.`),
  );
  const numbers = parts.map(([, number]) => Number(number));
  const isNumbered = numbers.some(Number.isInteger);
  if (
    new Set(order).size < order.length ||
    (isNumbered && new Set(numbers.filter(Number.isInteger)).size < order.length)
  )
    fail('--numbers must name each move once, as in rock,paper,scissors or 0=rock,1=paper,2=scissors.');
  return { order, numbers: isNumbered ? numbers : undefined };
}

function fail(message: string): never {
  throw new UserError(message);
}

/** Until the whole log is read we cannot tell whether it counts from 0 or 1, so numbers are kept as `#0`, `#1`… */
function numberReader(given: string, find: FindMove): { find: FindMove; toMoves(games: PlayedGame[]): PlayedGame[] } {
  const { order, numbers } = numbering(given, find);
  const marks = new Map((numbers ?? [...order.keys(), order.length]).map((number) => [number, `#${number}`]));
  return {
    find: (text) => (/^\s*-?\d+(\.0+)?\s*$/.test(text) ? marks.get(Number(text)) : find(text)),
    toMoves(games) {
      const seen = new Set(games.flatMap(({ own, other = [] }) => [own, other].flat()));
      const [hasZero, hasTop] = [seen.has('#0'), seen.has(`#${order.length}`)];
      if (!numbers && hasZero === hasTop && [...seen].some((move) => move.startsWith('#')))
        fail(
          `I cannot tell whether these numbers start at 0 or 1. Say which, as in --numbers ${order.map((move, index) => `${index + 1}=${move}`)}`,
        );
      const moves = new Map(
        order.map((move, index) => [`#${numbers ? at(numbers, index) : index + Number(hasTop)}`, move]),
      );
      const named = (marked: MoveId[]): MoveId[] => marked.map((move) => moves.get(move) ?? move);
      return games.map((game) => ({ ...game, own: named(game.own), other: game.other && named(game.other) }));
    },
  };
}

function fromLog(text: string, file: string, rules: Ruleset, options: LogOptions): PlayedGame[] {
  const numbers = options.numbers === undefined ? undefined : numberReader(options.numbers, cellFinder(rules));
  const find = numbers?.find ?? cellFinder(rules);
  const log = openLog(text, file, find, options.column);
  const against = options.against === undefined ? undefined : log.columnFor(options.against, '--against');
  let candidates = log.moveColumns.filter((found) => found !== against);
  if (log.isAll(options.column)) candidates = [];
  else if (options.column !== undefined) candidates = [log.columnFor(options.column, '--column')];
  if (candidates.length > 1)
    fail(
      `Whose moves should I look at? ${file} has them in columns ${log.describe(candidates)}. Add --column NAME, and --against NAME for the opponent's, or --column all if they are one player's.`,
    );
  const [column] = candidates;
  if (
    column !== undefined &&
    options.column === undefined &&
    log.width > 1 &&
    OPPONENT.test(log.header?.[column] ?? '')
  )
    fail(
      `I know only the moves in column ${log.describe([column])} of ${file}. If the player's are numbers, add --numbers ${moveIds(rules)}. For these, add --column ${column + 1}.`,
    );
  if (against !== undefined && (column ?? against) === against)
    fail('--against needs a different column from the one in --column.');

  const skipped = new Skipped();
  const columns = [column, against].filter((index) => index !== undefined);
  const isPlayers = rowsOfPlayer(log, column, options.player);
  const games = inPlayedOrder(log, unbrokenRuns(log, { columns, isPlayers }, find, skipped));
  if (games.length === 0 && !numbers && skipped.numbers.length > 0)
    fail(
      `${file} has numbers where I expected moves. If they stand for moves, give their order, as in --numbers ${moveIds(rules)}`,
    );
  if (games.length === 0)
    throw skipped.noMoves(column === undefined ? file : `Column ${log.describe([column])} of ${file}`, rules);
  if (skipped.warning) warn(skipped.warning);
  return numbers?.toMoves(games) ?? games;
}

export function playedGames(file: string, rules: Ruleset, options: LogOptions): PlayedGame[] {
  const text = readText(file, MAX_LOG_BYTES);
  return (/^\s*\{/.test(text) && /"(userId|matches)"/.test(text) ? fromExport : fromLog)(text, file, rules, options);
}
