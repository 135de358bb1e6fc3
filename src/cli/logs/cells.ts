import { CsvError, parse } from 'csv-parse/sync';
import { UserError } from '../user-error.js';

export interface Cell {
  text: string;
  line: number;
  /** From 1, counting every kind of separator. */
  column: number;
  /** What ends it: a comma, a semicolon, a tab, a line break, or nothing at the end of the file. */
  separator: string;
}

const SEPARATORS = ['\n', ',', ';', '\t'];
/** A quote that is still open after this much text was not meant as one. */
const LONGEST_QUOTE = 200_000;
const LONGEST_CELL = 500_000;

/**
 * Every separator ends a record and each record is one cell. That reads any mix of commas, semicolons and tabs, and rows
 * of any length, with nothing to guess. It gives undefined if a quote is left open.
 */
function split(text: string, quote: '"' | false): { record: string[]; raw: string }[] | undefined {
  try {
    return parse(text, {
      delimiter: '\0',
      record_delimiter: SEPARATORS,
      quote,
      relax_quotes: true,
      raw: true,
    }) as never;
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** The cells of a CSV file. All of a large one's would not fit in memory, so they come a lot at a time. */
export function* cellsOf(whole: string, name: string, lotLength = 1 << 16): Generator<Cell[]> {
  let [line, column, pending] = [1, 1, ''];
  const placed = (records: ReturnType<typeof split> = []): Cell[] =>
    records.map(({ record, raw }) => {
      const separator = SEPARATORS.find((candidate) => raw.endsWith(candidate)) ?? '';
      const cell = { text: record.join(''), line, column, separator };
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line += 1;
      column = separator === '\n' ? 1 : column + 1;
      return cell;
    });

  for (let from = 0; from < whole.length; ) {
    // A lot must not end between the two halves of a line break.
    const to = from + lotLength + Number(whole.startsWith('\r\n', from + lotLength - 1));
    const text = whole.slice(from, to).replace(/\r\n?/g, '\n');
    from = to;
    if (pending.length > LONGEST_CELL)
      throw new UserError(
        `${name} has a cell of over ${LONGEST_CELL} characters at line ${line}, so it is no list of moves.`,
      );
    const end = Math.max(...SEPARATORS.map((separator) => text.lastIndexOf(separator))) + 1;
    const lot = pending + text.slice(0, end);
    const records = end > 0 && (split(lot, '"') ?? (lot.length > LONGEST_QUOTE && split(lot, false)));
    pending = records ? text.slice(end) : pending + text;
    if (records) yield placed(records);
  }
  yield placed(split(pending, '"') ?? split(pending, false));
}
