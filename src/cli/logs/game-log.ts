/** A file of moves: a plain list of them, or a table with a column for each player. */

import { range } from '../../game/lists.js';
import { quoted } from '../output.js';
import { UserError } from '../user-error.js';
import type { Cell } from './cells.js';
import { cellKey, firstRound, headersOf, type Row } from './header.js';

const MOST_COLUMNS = 10_000;
/** No move is that long, and a message quotes only a field's start. */
const LONGEST_FIELD = 1000;
/** The columns are worked out from this many cells at the start. */
const CELLS_SAMPLED = 5000;

/** Closes a last row that ends in a separator. */
const END: Cell = { text: '', line: 0, column: 0, separator: '' };

/** Joins cells into rows. Only the table's own separator parts fields, so "1,5" beside semicolons stays one. */
function rowJoiner(delimiter: string): (cells: readonly Cell[]) => Row[] {
  let open: Row | undefined;
  return (cells) =>
    cells.flatMap(({ text, line, separator }) => {
      const row = open ?? { line, fields: [''] };
      const isLast = separator === '\n' || separator === '';
      const field = row.fields.pop() ?? '';
      const more = isLast || separator === delimiter ? text : text + separator;
      row.fields.push(field.length < LONGEST_FIELD ? field + more : field);
      // A list may be one endless row, of which no column is ever asked for.
      if (separator === delimiter && row.fields.length < MOST_COLUMNS) row.fields.push('');
      open = isLast ? undefined : row;
      return isLast ? row : [];
    });
}

function sampleOf(lots: Iterable<Cell[]>): Cell[] {
  const cells: Cell[] = [];
  for (const lot of lots) {
    cells.push(...lot.slice(0, CELLS_SAMPLED - cells.length));
    if (cells.length === CELLS_SAMPLED) return cells;
  }
  return [...cells, END];
}

/** The separator that stands beside most moves. */
function delimiterOf(sample: readonly Cell[], isMove: (text: string) => boolean): string {
  const around = sample.flatMap(({ text, separator, column }, index) =>
    isMove(text) ? [separator, column > 1 ? sample[index - 1]?.separator : ''] : [],
  );
  const uses = (candidate: string): number => around.filter((separator) => separator === candidate).length;
  const [mostUsed] = ['\t', ';', ','].filter(uses).sort((a, b) => uses(b) - uses(a));
  return mostUsed ?? ['\t', ';'].find((candidate) => sample.some(({ separator }) => separator === candidate)) ?? ',';
}

export class GameLog {
  readonly header: string[] | undefined;
  /** From 0: those in which many cells are moves. A file of one row has none, since it is a list. */
  readonly moveColumns: number[];
  /** The first rounds. */
  readonly sample: Row[];
  /** The rows that come before the rounds and are no header, such as a title. */
  readonly rowsAbove: number;
  /** In a file of one column, a blank line is an empty cell, unless the whole file is spaced out. */
  readonly hasEmptyCellsAsLines: boolean;
  readonly width: number;
  private readonly headers: string[][];
  private readonly delimiter: string;

  /** `cells` gives every cell in reading order, afresh each time. `keys` are the header, where the file has it apart. */
  constructor(
    readonly name: string,
    readonly cells: () => Iterable<Cell[]>,
    isMove: (text: string) => boolean,
    keys?: string[],
  ) {
    const firstCells = sampleOf(cells());
    this.delimiter = delimiterOf(firstCells, isMove);
    const rows = rowJoiner(this.delimiter)(firstCells).filter(({ fields }) => fields.some((field) => field.trim()));
    const first = keys ? 0 : firstRound(rows, isMove);
    const body = rows.slice(first);
    this.sample = body;
    this.width = Math.max(0, ...body.map(({ fields }) => fields.length));
    this.hasEmptyCellsAsLines = this.width === 1 && body.some(({ line }, index) => body[index + 1]?.line === line + 1);
    this.headers = keys ? [keys] : headersOf(rows.slice(0, first), body);
    this.header = this.headers[0];
    this.rowsAbove = Math.max(0, first - (this.header ? 1 : 0));

    const movesIn = new Map<number, number>();
    for (const { fields } of body)
      for (const [column, text] of fields.entries())
        if (isMove(text)) movesIn.set(column, (movesIn.get(column) ?? 0) + 1);
    const hasManyMoves = (column: number): boolean => (movesIn.get(column) ?? 0) > body.length / 5;
    this.moveColumns = body.length > 1 || this.header ? range(0, this.width).filter(hasManyMoves) : [];
  }

  /** Whether a cell is its column's title, which comes again where logs were joined. */
  isTitle(text: string, column: number): boolean {
    return this.headers.some((titles) => titles[column] === text.trim() && text.trim() !== '');
  }

  /** Whether `--column` asks for every cell in reading order. A column that is called "all" goes first. */
  isAll(wanted: string | undefined): boolean {
    return cellKey(wanted) === 'all' && !this.header?.some((title) => cellKey(title) === 'all');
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
    const namedIn = (titles: string[]): number[] => all.filter((column) => cellKey(titles[column]) === cellKey(wanted));
    const named = this.headers.map(namedIn).find((columns) => columns.length > 0) ?? [];
    if (named.length > 1)
      throw new UserError(`${flag} could mean ${this.describe(named)} in ${this.name}: give its number.`);
    const column = named[0] ?? all[Number(wanted) - 1];
    if (column === undefined)
      throw new UserError(
        `${this.name} has no column ${quoted(wanted)} for ${flag}. Its columns are ${this.describe(all) || 'none'}.`,
      );
    return column;
  }

  /** The rows under the header. */
  *rows(): Generator<Row[]> {
    const join = rowJoiner(this.delimiter);
    const firstLine = this.sample[0]?.line ?? 1;
    for (const cells of this.cells()) yield join(cells).filter(({ line }) => line >= firstLine);
    yield join([END]);
  }
}
