import { stringify } from 'csv-stringify/sync';

type CsvCell = string | number | undefined;

/** No text can become a formula when a spreadsheet opens it. */
export const csvOf = (rows: CsvCell[][]): string => stringify(rows, { escape_formulas: true });

/** Without the byte order mark, Excel would misread names that are not ASCII. */
export const csvFile = (name: string, rows: CsvCell[][]): { name: string; attachment: Buffer } => ({
  name,
  attachment: Buffer.from(`\uFEFF${csvOf(rows)}`),
});
