/** Finds where a table's rounds begin, and which of the rows above them give its columns their titles. */

import { at } from '../../game/lists.js';
import { foldName } from '../../game/names.js';

export interface Row {
  line: number;
  fields: string[];
}

type IsMove = (text: string) => boolean;

export const isNumber = (text = ''): boolean => /^\s*\d+\s*$/.test(text);
export const cellKey = (text = ''): string => foldName(text).trim();

const filled = (row: Row | undefined): number => row?.fields.filter((field) => field.trim()).length ?? 0;

/** The first row with a move, unless it is the header over a column of round numbers, with a title such as "p". */
function firstWithMoves(rows: readonly Row[], isMove: IsMove): number {
  const first = rows.findIndex(({ fields }) => fields.some(isMove));
  if (first < 0) return 1;
  const [top, ...rest] = rows.slice(first).map(({ fields }) => isNumber(fields[0]));
  const moves = at(rows, first).fields.filter(isMove);
  const mayBeTitles = moves.every((text) => text.trim().length === 1) && filled(rows[first - 1]) < filled(rows[first]);
  return mayBeTitles && !top && rest.length > 1 && rest.every(Boolean) ? first + 1 : first;
}

/** A row is a round, and no header, if its word in a column of moves comes again below, or its number leads up to the next. */
function isRound(row: Row, below: readonly Row[], isMove: IsMove): boolean {
  const [next] = below;
  if (
    row.fields.length > 1 &&
    /^\s*[1-9]\d*\s*$/.test(row.fields[0] ?? '') &&
    Number(row.fields[0]) + 1 === Number(next?.fields[0])
  )
    return true;
  // Logs that were joined repeat their whole header.
  const isHeaderAgain = ({ fields }: Row): boolean =>
    fields.length > 1 && `${fields}` === `${row.fields}` && !isNumber(fields[0]) && new Set(fields).size > 1;
  const others = below.filter((other) => !isHeaderAgain(other));
  return row.fields.some((text, column) => {
    const cells = others.map(({ fields }) => fields[column] ?? '');
    return (
      cellKey(text) !== '' &&
      !isMove(text) &&
      cells.some(isMove) &&
      cells.some((cell) => cellKey(cell) === cellKey(text))
    );
  });
}

/** Rows further above the first move than this are not looked at. */
const MOST_ROWS_ABOVE = 20;

/** The index of the first round. It may hold no move that we know. */
export function firstRound(rows: readonly Row[], isMove: IsMove): number {
  const withMoves = firstWithMoves(rows, isMove);
  let first = withMoves;
  while (
    first > Math.max(0, withMoves - MOST_ROWS_ABOVE) &&
    rows[first - 1] &&
    isRound(at(rows, first - 1), rows.slice(first), isMove)
  )
    first--;
  return first;
}

/** How many cells most rows fill, so that one stray cell decides nothing. */
function usualWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ fields }) => fields.findLastIndex((field) => field.trim()) + 1).sort((a, b) => a - b);
  return widths[Math.floor((widths.length - 1) / 2)] ?? 0;
}

function titlesIn({ fields }: Row, body: readonly Row[], width: number): string[] | undefined {
  const titles = fields.map((field) => field.trim());
  if (titles.length >= width) return titles;
  // R gives no title to its column of row numbers.
  const lacksRowNumbers = titles.length > 1 && titles.length === width - 1 && isNumber(body[0]?.fields[0]);
  return lacksRowNumbers && !/round|game|^#|^n/i.test(titles[0] ?? '') ? ['', ...titles] : undefined;
}

/**
 * The rows just above the rounds that are as wide as they are, since a header may have a row of units or of groups. The
 * one that tells most columns apart comes first, and of equals the lowest.
 */
export function headersOf(above: readonly Row[], body: readonly Row[]): string[][] {
  const width = usualWidth(body);
  const headers: string[][] = [];
  for (const row of above.slice(-3).reverse()) {
    const titles = titlesIn(row, body, width);
    if (!titles) break;
    headers.push(titles);
  }
  const distinct = (titles: string[]): number => new Set(titles.slice(0, width).filter(Boolean).map(cellKey)).size;
  return headers.sort((a, b) => distinct(b) - distinct(a));
}
