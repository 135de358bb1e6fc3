/** The shapes in which people keep moves: CSV, a JSON list, or initials that run together. Each becomes cells. */

import { at } from '../../game/lists.js';
import type { FindMove } from '../../game/rules/move-names.js';
import { UserError } from '../user-error.js';
import { type Cell, cellsOf } from './cells.js';
import { GameLog } from './game-log.js';

export const MAX_LOG_BYTES = 10_000_000;
const MOST_KEYS = 200;
/** Each takes far more memory than its two characters do. */
const MOST_LISTS_AND_OBJECTS = 1_000_000;
/** Between games, or where a move is missing. */
const MARKS = /^[?=#*_+./|~–—-]+$/;

type Cells = () => Iterable<Cell[]>;

function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  for (const _match of text.matchAll(pattern)) count++;
  return count;
}

export function refuseHugeJson(text: string, name: string): void {
  if (countOf(/[[{]/g, text) > MOST_LISTS_AND_OBJECTS)
    throw new UserError(`${name} has more than the limit of ${MOST_LISTS_AND_OBJECTS} JSON lists and objects.`);
}

/** An object such as `{ "name": "Ann" }` stands for its values. Anything deeper is no move, and may be too deep to write out. */
function cellText(value: unknown): string {
  if (!(value instanceof Object)) return `${value ?? ''}`;
  const values = Array.isArray(value) ? [] : Object.values(value).filter((inner) => !(inner instanceof Object));
  return values.slice(0, MOST_KEYS).join(' ') || 'a list or an object';
}

/** An empty cell is written as a mark, so that it is not taken for a blank line. */
function* cellsOfRows(rows: Iterable<{ line: number; values: unknown[] }>): Generator<Cell[]> {
  let lot: Cell[] = [];
  for (const { line, values } of rows)
    for (const [index, value] of values.entries()) {
      const separator = index + 1 < values.length ? ',' : '\n';
      if (lot.push({ text: cellText(value) || 'null', line, column: index + 1, separator }) < 10_000) continue;
      yield lot;
      lot = [];
    }
  yield lot;
}

/** A list, an object with one list in it, or a round on each line. */
function entriesIn(text: string): unknown[] {
  const isOneALine = /^\s*\{.*\}\s*\n\s*\{/.test(text);
  const parsed = JSON.parse(isOneALine ? `[${text.trim().replace(/\n\s*/g, ',')}]` : text);
  const lists = Array.isArray(parsed) ? [parsed] : Object.values(parsed).filter(Array.isArray);
  return lists.length === 1 ? at(lists, 0) : [parsed];
}

/** Each entry counts as a line, and the keys of rounds as the columns. */
function fromJson(text: string, name: string): { cells: Cells; header?: string[] } | undefined {
  refuseHugeJson(text, name);
  let entries: unknown[];
  try {
    entries = entriesIn(text);
  } catch {
    if (/^[\s[]{0,100}\{/.test(text))
      throw new UserError(`${name} looks like a JSON list, but is not valid JSON: it may be cut short.`);
    return undefined;
  }
  const isRound = (entry: unknown): entry is Record<string, unknown> =>
    !!entry && typeof entry === 'object' && !Array.isArray(entry);
  const keys = [...new Set(entries.filter(isRound).flatMap(Object.keys))];
  if (keys.length > MOST_KEYS) throw new UserError(`The rounds in ${name} have more than ${MOST_KEYS} different keys.`);
  function* rows(): Generator<{ line: number; values: unknown[] }> {
    for (const [index, entry] of entries.entries())
      yield {
        line: index + 1,
        values: isRound(entry) ? keys.map((key) => entry[key]) : Array.isArray(entry) ? entry : [entry],
      };
  }
  return { cells: () => cellsOfRows(rows()), header: keys.length > 0 ? keys : undefined };
}

/** Each run of characters between spaces or commas, with its line. */
function* groupsIn(text: string): Generator<{ line: number; group: string }> {
  let line = 1;
  for (const [found] of text.matchAll(/\r\n?|\n|[^\s",;]+/g)) {
    if (/^[\r\n]/.test(found)) line++;
    else yield { line, group: found };
  }
}

/** What the first groups say of the whole file. */
function shapeOfInitials(text: string): 'list' | 'pairs' | 'two-runs' {
  const lengths: number[] = [];
  for (const { group } of groupsIn(text)) if (!MARKS.test(group) && lengths.push(group.length) === 1000) break;
  // One slip does not make a list of them.
  if (lengths.length > 1 && lengths.filter((length) => length === 2).length > lengths.length / 2) return 'pairs';
  // Runs of one length throughout are only a list that is wrapped, unless there are just two.
  const comeInTwos =
    lengths.length % 2 === 0 && lengths.every((length, index) => length === lengths[index - (index % 2)]);
  return comeInTwos && (lengths.length === 2 || new Set(lengths).size > 1) ? 'two-runs' : 'list';
}

/** `RPSRRP`, where the file holds nothing else. Groups of two letters are rounds between two players. */
function fromInitials(
  text: string,
  name: string,
  isMove: (text: string) => boolean,
  isOneList: boolean,
): Cells | undefined {
  const [run] = /\p{L}{2,40}/u.exec(text) ?? [];
  if (!run || isMove(run)) return undefined;
  const letters = new Set<string>();
  for (const letter of text) {
    if (!letters.has(letter) && !/[\s",;]/.test(letter) && !MARKS.test(letter) && !isMove(letter)) return undefined;
    letters.add(letter);
  }
  const shape = isOneList ? 'list' : shapeOfInitials(text);
  if (shape === 'two-runs')
    throw new UserError(
      `${name} has runs of the same length, which may be two players or one: keep one player's, or add --column all.`,
    );
  function* rows(): Generator<{ line: number; values: unknown[] }> {
    for (const { line, group } of groupsIn(text)) {
      if (shape === 'list') for (const letter of group) yield { line, values: [letter] };
      else if (group.length === 2) yield { line, values: [...group] };
      // Of three letters, or one, nothing says whose each is.
      else yield { line, values: Array(2).fill(MARKS.test(group) ? group : `${group}?`) };
    }
  }
  return () => cellsOfRows(rows());
}

/** `column` is what `--column` gave. */
export function openLog(text: string, name: string, find: FindMove, column?: string): GameLog {
  const isMove = (cell: string): boolean => find(cell) !== undefined;
  const json = /^\s*[[{]/.test(text) ? fromJson(text, name) : undefined;
  const cells = json?.cells ?? fromInitials(text, name, isMove, column === 'all') ?? (() => cellsOf(text, name));
  return new GameLog(name, cells, isMove, json?.header);
}
