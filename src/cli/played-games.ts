/** Reads what a person played, from a CSV log or from the bot's own export. */
import { text as wholeText } from 'node:stream/consumers';
import { z } from 'zod';
import { at } from '../game/lists.js';
import { type MoveId, moveIds, type Ruleset } from '../game/ruleset.js';
import { isBuiltIn } from '../game/rulesets.js';
import { GameLog, MAX_LOG_BYTES } from './game-log.js';
import { cellFinder, type FindMove, movesIn, Skipped } from './moves-file.js';
import { quoted, warn } from './output.js';
import { streamText } from './read-text.js';
import { UserError } from './user-error.js';

/** `other` is there only if the log has the opponent's moves. */
export interface PlayedGame {
  own: MoveId[];
  other?: MoveId[];
}

export interface LogOptions {
  column?: string;
  against?: string;
  numbers?: string;
  rules?: string;
}

const exported = z.object({
  matches: z.array(
    z.object({ rules: z.string(), rounds: z.array(z.object({ own: z.string(), other: z.string().optional() })) }),
  ),
});

function fromExport(text: string, file: string, rules: Ruleset, options: LogOptions): PlayedGame[] {
  if (options.column ?? options.against ?? options.numbers)
    throw new UserError(`${file} is an export, which has no columns or numbers to choose.`);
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
function numberReader(given: string, find: FindMove): { find: FindMove; toMoves(games: PlayedGame): PlayedGame } {
  const { order, numbers } = numbering(given, find);
  const marks = new Map((numbers ?? [...order.keys(), order.length]).map((number) => [number, `#${number}`]));
  return {
    find: (text) => (/^\s*-?\d+(\.0+)?\s*$/.test(text) ? marks.get(Number(text)) : find(text)),
    toMoves({ own, other }) {
      const seen = new Set([...new Set(own), ...new Set(other)]);
      const [hasZero, hasTop] = [seen.has('#0'), seen.has(`#${order.length}`)];
      if (!numbers && hasZero === hasTop && [...seen].some((move) => move.startsWith('#')))
        fail(
          `I cannot tell whether these numbers start at 0 or 1. Say which, as in --numbers ${order.map((move, index) => `${index + 1}=${move}`)}`,
        );
      const moves = new Map(
        order.map((move, index) => [`#${numbers ? at(numbers, index) : index + Number(hasTop)}`, move]),
      );
      const named = (marked: MoveId[]): MoveId[] => marked.map((move) => moves.get(move) ?? move);
      return { own: named(own), other: other && named(other) };
    },
  };
}

async function readColumns(
  log: GameLog,
  find: FindMove,
  skipped: Skipped,
  column?: number,
  against?: number,
): Promise<PlayedGame> {
  const own: MoveId[] = [];
  if (column === undefined || against === undefined) {
    for await (const moves of movesIn(log, find, skipped, column)) for (const move of moves) own.push(move);
    return { own };
  }
  const other: MoveId[] = [];
  for await (const rows of log.rows()) {
    for (const { fields, line } of rows) {
      const [first, second] = [column, against].map((index) => find(fields[index] ?? ''));
      if (first && second) {
        own.push(first);
        other.push(second);
      } else
        for (const index of [first ? [] : column, second ? [] : against].flat())
          skipped.add(fields[index] ?? '', line, index + 1);
    }
  }
  return { own, other };
}

async function fromLog(
  pieces: AsyncIterable<string>,
  file: string,
  rules: Ruleset,
  options: LogOptions,
): Promise<PlayedGame> {
  const numbers = options.numbers === undefined ? undefined : numberReader(options.numbers, cellFinder(rules));
  const find = numbers?.find ?? cellFinder(rules);
  const log = await GameLog.open(pieces, file, (text) => find(text) !== undefined);
  const against = options.against === undefined ? undefined : log.columnFor(options.against, '--against');
  const candidates =
    options.column === undefined
      ? log.moveColumns.filter((found) => found !== against)
      : [log.columnFor(options.column, '--column')];
  if (candidates.length > 1)
    fail(
      `Whose moves should I look at? ${file} has them in columns ${log.describe(candidates)}. Add --column NAME, and --against NAME for the opponent's.`,
    );
  const [column] = candidates;
  if (against !== undefined && (column ?? against) === against)
    fail('--against needs a different column from the one in --column.');

  const skipped = new Skipped();
  const game = await readColumns(log, find, skipped, column, against);
  if (game.own.length === 0 && !numbers && skipped.numbers.length > 0)
    fail(
      `${file} has numbers where I expected moves. If they stand for moves, give their order, as in --numbers ${moveIds(rules)}`,
    );
  if (game.own.length === 0)
    throw skipped.noMoves(column === undefined ? file : `Column ${log.describe([column])} of ${file}`, rules);
  for (const warning of [log.warning, skipped.warning]) if (warning) warn(warning);
  return numbers?.toMoves(game) ?? game;
}

export async function playedGames(file: string, rules: Ruleset, options: LogOptions): Promise<PlayedGame[]> {
  const rest = streamText(file, MAX_LOG_BYTES);
  const first = (await rest.next()).value ?? '';
  async function* pieces(): AsyncGenerator<string> {
    yield first;
    yield* rest;
  }
  if (!/^\s*\{/.test(first)) return [await fromLog(pieces(), file, rules, options)];
  return fromExport(await wholeText(pieces()), file, rules, options);
}
