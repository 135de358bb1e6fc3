import { at } from '../game/lists.js';
import type { FindMove } from '../game/move-names.js';

/** The shapes in which people keep moves: CSV, a JSON list, or initials that run together. Each becomes cells. */

import { type Cell, cellsOf } from './cells.js';
import { GameLog } from './game-log.js';
import { UserError } from './user-error.js';

export const MAX_LOG_BYTES = 50_000_000;
const MOST_KEYS = 200;

/** An empty cell is written as a mark, so that it is not taken for a blank line. */
function* cellsOfRows(rows: Iterable<{ line: number; values: unknown[] }>): Generator<Cell[]> {
  for (const { line, values } of rows)
    yield values.map((value, index) => ({
      text: (typeof value === 'string' ? value : JSON.stringify(value ?? null)) || 'null',
      line,
      column: index + 1,
      separator: index + 1 < values.length ? ',' : '\n',
    }));
}

/** A list, an object with one list in it, or a round on each line. */
function entriesIn(text: string): unknown[] {
  const parsed = JSON.parse(
    /^\s*\{.*\}\s*\n\s*\{/.test(text)
      ? `[${text
          .trim()
          .split('\n')
          .filter((line) => line.trim())}]`
      : text,
  );
  const lists = Array.isArray(parsed) ? [parsed] : Object.values(parsed).filter(Array.isArray);
  return lists.length === 1 ? at(lists, 0) : [parsed];
}

/** Each entry counts as a line, and the keys of rounds as the columns. */
function fromJson(text: string, name: string): { cells: Generator<Cell[]>; header?: string[] } | undefined {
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
      yield { line: index + 1, values: isRound(entry) ? keys.map((key) => entry[key]) : [entry].flat() };
  }
  return { cells: cellsOfRows(rows()), header: keys.length > 0 ? keys : undefined };
}

/** `RPSRRP`, where the file holds nothing else. Groups that all have two letters are rounds between two players. */
function fromInitials(text: string, name: string, isMove: (text: string) => boolean): Generator<Cell[]> | undefined {
  const [run] = /\p{L}{2,40}/u.exec(text) ?? [];
  if (!run || isMove(run)) return undefined;
  const letters = new Set<string>();
  for (const letter of text) {
    if (!letters.has(letter) && !/[\s",?-]/.test(letter) && !isMove(letter)) return undefined;
    letters.add(letter);
  }
  const lines = text.split(/\r\n?|\n/).map((line) => line.match(/[^\s",]+/g) ?? []);
  const groups = lines.flat();
  const isPairs = groups.length > 1 && groups.every((group) => group.length === 2);
  if (!isPairs && groups.length === 2 && groups[0]?.length === groups[1]?.length)
    throw new UserError(
      `${name} has two runs of the same length, which may be two players or one: keep one run, or join them.`,
    );
  function* rows(): Generator<{ line: number; values: unknown[] }> {
    for (const [index, inLine] of lines.entries())
      for (const round of isPairs ? inLine : inLine.join('')) yield { line: index + 1, values: [...round] };
  }
  return cellsOfRows(rows());
}

export function openLog(text: string, name: string, find: FindMove): GameLog {
  const isMove = (cell: string): boolean => find(cell) !== undefined;
  const json = /^\s*[[{]/.test(text) ? fromJson(text, name) : undefined;
  return new GameLog(name, json?.cells ?? fromInitials(text, name, isMove) ?? cellsOf(text), isMove, json?.header);
}
