import { CsvError, parse } from 'csv-parse/sync';
import type { MoveId, Ruleset } from '../game/ruleset.js';
import { moveFinder } from './move-names.js';
import { quoted } from './output.js';
import { UserError } from './user-error.js';

export const MAX_MOVES_BYTES = 50_000_000;
const PLACES_SHOWN = 5;

export interface MovesFile {
  moves: MoveId[];
  /** Says how many cells were skipped, and where. */
  warning?: string;
}

/**
 * Only the reading order matters, so every separator ends a record and each record is one cell.
 * That reads any mix of commas, semicolons and tabs, and rows of any length, with nothing to guess.
 */
function eachCell(
  text: string,
  quote: string | false,
  visit: (cell: string, line: number, column: number) => void,
): void {
  let [line, column] = [1, 1];
  parse(text.replace(/\r\n?/g, '\n'), {
    delimiter: '\0',
    record_delimiter: ['\n', ',', ';', '\t'],
    quote,
    relax_quotes: true,
    raw: true,
    on_record(found: unknown) {
      const { record, raw } = found as { record: string[]; raw: string };
      visit(record.join(''), line, column);
      for (let at = raw.indexOf('\n'); at >= 0; at = raw.indexOf('\n', at + 1)) line += 1;
      column = raw.endsWith('\n') ? 1 : column + 1;
      return undefined;
    },
  });
}

function read(
  text: string,
  rules: Ruleset,
  quote: string | false,
): { moves: MoveId[]; skipped: number; places: string[] } {
  const find = moveFinder(rules);
  const moves: MoveId[] = [];
  const [words, numbers]: [string[], string[]] = [[], []];
  let skipped = 0;
  eachCell(text, quote, (cell, line, column) => {
    const move = find(cell) ?? find(cell.replace(/^\s*["'“‘]|["'”’]\s*$/g, ''));
    if (move) moves.push(move);
    else if (cell.trim() !== '') {
      skipped += 1;
      const places = Number.isNaN(Number(cell)) ? words : numbers;
      if (places.length < PLACES_SHOWN) places.push(`${quoted(cell.trim())} at line ${line}, column ${column}`);
    }
  });
  // Words come first, or a column of round numbers would hide a misspelt move.
  return { moves, skipped, places: [...words, ...numbers].slice(0, PLACES_SHOWN) };
}

export function readMoves(text: string, rules: Ruleset, name: string): MovesFile {
  let found: ReturnType<typeof read>;
  try {
    found = read(text.replaceAll('\0', ' '), rules, '"');
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // A quote that never closes was not meant as one.
    found = read(text.replaceAll('\0', ' '), rules, false);
  }
  const { moves, skipped, places } = found;
  if (moves.length === 0) {
    const names = rules.moves.map((move) => move.name).join(', ');
    const why =
      skipped === 0
        ? 'it is empty'
        : `cells must be names or initials (${names}), not numbers or other text such as ${places[0]}`;
    throw new UserError(`${name} holds no moves: ${why}.`);
  }
  const more = skipped > places.length ? `; and ${skipped - places.length} more` : '';
  const cells = skipped === 1 ? '1 cell that is not a move' : `${skipped} cells that are not moves`;
  return { moves, ...(skipped > 0 && { warning: `Skipped ${cells}: ${places.join('; ')}${more}.` }) };
}
