/** A file of moves: a plain list of them, or a table with a column for each player. */
import { at, range } from '../game/lists.js';
import { foldName } from '../game/names.js';
import type { Cell } from './cells.js';
import { quoted } from './output.js';
import { UserError } from './user-error.js';

/** The columns are worked out from this many cells at the start. */
const CELLS_SAMPLED = 5000;

/** Closes a last row that ends in a separator. */
const END: Cell = { text: '', line: 0, column: 0, separator: '' };

export interface Row {
  line: number;
  fields: string[];
}

/** Joins cells into rows. Only the table's own separator parts fields, so "1,5" beside semicolons stays one. */
function rowJoiner(delimiter: string): (cells: readonly Cell[]) => Row[] {
  let open: Row | undefined;
  return (cells) =>
    cells.flatMap(({ text, line, separator }) => {
      const row = open ?? { line, fields: [''] };
      const isLast = separator === '\n' || separator === '';
      row.fields[row.fields.length - 1] += isLast || separator === delimiter ? text : text + separator;
      if (separator === delimiter) row.fields.push('');
      open = isLast ? undefined : row;
      return isLast ? row : [];
    });
}

const isNumber = (text = ''): boolean => /^\s*\d+\s*$/.test(text);

const filled = (row: Row | undefined): number => row?.fields.filter((field) => field.trim()).length ?? 0;

/** The first row with a move, unless it is the header over a column of round numbers, with a title such as "p". */
function firstOfBody(rows: readonly Row[], isMove: (text: string) => boolean): number {
  const first = rows.findIndex(({ fields }) => fields.some(isMove));
  if (first < 0) return 1;
  const [top, ...rest] = rows.slice(first).map(({ fields }) => isNumber(fields[0]));
  const mayBeTitles =
    at(rows, first)
      .fields.filter(isMove)
      .every((text) => text.trim().length === 1) && filled(rows[first - 1]) < filled(rows[first]);
  return mayBeTitles && !top && rest.length > 1 && rest.every(Boolean) ? first + 1 : first;
}

/** How many cells most rows fill, so that one stray cell decides nothing. */
function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ fields }) => fields.findLastIndex((field) => field.trim()) + 1).sort((a, b) => a - b);
  return widths[Math.floor((widths.length - 1) / 2)] ?? 0;
}

function headerOf(above: Row | undefined, body: readonly Row[]): string[] | undefined {
  const titles = above?.fields.map((field) => field.trim());
  const missing = usualWidth(body) - (titles?.length ?? 0);
  if (missing <= 0) return titles;
  // R gives no title to its column of row numbers.
  return titles &&
    titles.length > 1 &&
    missing === 1 &&
    isNumber(body[0]?.fields[0]) &&
    !/round|game|^#|^n/i.test(titles[0] ?? '')
    ? ['', ...titles]
    : undefined;
}

export class GameLog {
  /** The last row before the moves begin, if it is as wide as they are. */
  readonly header: string[] | undefined;
  /** Set if each row is one of several players. */
  readonly warning: string | undefined;
  /** From 0: those in which many cells are moves. A file of one row has none, since it is a list. */
  readonly moveColumns: number[];
  /** How many rows come before the header, or with none, before the first move. */
  readonly rowsAbove: number;
  /** In a file of one column, a blank line is an empty cell, unless the whole file is spaced out. */
  readonly hasEmptyCellsAsLines: boolean;
  private readonly delimiter: string;
  private readonly firstLine: number;
  private readonly width: number;
  private readonly start: Cell[] = [];

  /** `keys` are the header, where the file has it apart from its rows. */
  constructor(
    readonly name: string,
    private readonly rest: Generator<Cell[]>,
    isMove: (text: string) => boolean,
    keys?: string[],
  ) {
    const { start } = this;
    for (let next = rest.next(); !next.done; next = rest.next()) {
      for (const cell of next.value) start.push(cell);
      if (start.length >= CELLS_SAMPLED) break;
    }
    const sample = start.slice(0, CELLS_SAMPLED);
    const around = sample.flatMap(({ text, separator, column }, index) =>
      isMove(text) ? [separator, column > 1 ? sample[index - 1]?.separator : ''] : [],
    );
    const uses = (candidate: string): number => around.filter((separator) => separator === candidate).length;
    this.delimiter =
      ['\t', ';', ','].filter(uses).sort((a, b) => uses(b) - uses(a))[0] ??
      ['\t', ';'].find((candidate) => sample.some(({ separator }) => separator === candidate)) ??
      ',';
    const rows = rowJoiner(this.delimiter)([...sample, ...(start.length < CELLS_SAMPLED ? [END] : [])]).filter(
      ({ fields }) => fields.some((field) => field.trim()),
    );
    const first = keys ? 0 : firstOfBody(rows, isMove);
    const body = rows.slice(first);
    this.firstLine = body[0]?.line ?? 1;
    this.width = Math.max(0, ...body.map(({ fields }) => fields.length));
    this.hasEmptyCellsAsLines = this.width === 1 && body.some(({ line }, index) => body[index + 1]?.line === line + 1);
    const cellsIn = (column: number): string[] => body.map(({ fields }) => fields[column] ?? '');
    const movesIn = Array<number>(this.width).fill(0);
    for (const { fields } of body)
      for (const [column, text] of fields.entries()) movesIn[column] = at(movesIn, column) + Number(isMove(text));
    const isMoves = (column: number): boolean => (movesIn[column] ?? 0) > body.length / 5;
    this.header = keys ?? headerOf(rows[first - 1], body);
    this.rowsAbove = Math.max(0, first - (this.header ? 1 : 0));
    this.moveColumns = body.length > 1 || this.header ? range(0, this.width).filter(isMoves) : [];
    const who =
      this.header?.findIndex((title, column) => /^(player|name|user|who)$/i.test(title) && !isMoves(column)) ?? -1;
    const isMixed = who >= 0 && this.moveColumns.length === 1 && new Set(cellsIn(who)).size > 1;
    this.warning = isMixed
      ? `Column ${this.describe([who])} of ${name} names several players, and I am taking their moves as one player's. To part them, keep only one player's rows.`
      : undefined;
  }

  /** "player" (2) and "computer" (3) */
  describe(columns: readonly number[]): string {
    const names = columns.map((column) =>
      this.header?.[column] ? `${quoted(this.header[column])} (${column + 1})` : `${column + 1}`,
    );
    return new Intl.ListFormat('en-GB').format(names.length > 12 ? [...names.slice(0, 12), 'more'] : names);
  }

  /** From 0, for a name in the header or a number from 1. */
  columnFor(wanted: string, flag: string): number {
    const all = range(0, Math.max(this.width, this.header?.length ?? 0));
    const key = (text = ''): string => foldName(text).trim();
    const named = all.filter((column) => key(this.header?.[column]) === key(wanted));
    if (named.length > 1)
      throw new UserError(`${flag} could mean ${this.describe(named)} in ${this.name}: give its number.`);
    const column = named[0] ?? all[Number(wanted) - 1];
    if (column === undefined)
      throw new UserError(
        `${this.name} has no column ${quoted(wanted)} for ${flag}. Its columns are ${this.describe(all) || 'none'}.`,
      );
    return column;
  }

  /** Every cell, in reading order. Call either this or `rows`, and once. */
  *cells(): Generator<Cell[]> {
    yield this.start;
    yield* this.rest;
  }

  /** The rows under the header. */
  *rows(): Generator<Row[]> {
    const join = rowJoiner(this.delimiter);
    for (const cells of this.cells()) yield join(cells).filter(({ line }) => line >= this.firstLine);
    yield join([END]);
  }
}
