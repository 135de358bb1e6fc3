/** Reads rules that are kept as a grid: a row for each of the player's moves, and a column for each of the other's. */

import { foldName } from '../names.js';
import type { Outcome } from './ruleset.js';
import { type Line, splitEmoji } from './ruleset-lines.js';
import type { Problem } from './ruleset-problems.js';
import type { Winner } from './ruleset-verbs.js';

const CELLS: [Outcome, RegExp][] = [
  ['win', /^(?:w|wins?|won|you win|sieg|gewinnt|gana|gagne|ganha|vence|wygrana|победа|勝ち|승|胜|赢)$/],
  ['loss', /^(?:l|loses?|loss|lost|you lose|niederlage|verliert|pierde|perd|perde|przegrana|поражение|負け|패|负|输)$/],
  ['draw', /^(?:d|t|draws?|drawn|tied?|ties|unentschieden|empate|égalité|nul|remis|ничья|あいこ|무|平)$/],
];
/** How people leave out a cell that goes without saying. */
const BLANK = /^[-–—x·=/\\]*$/;
/** A corner such as "Computer \ You" says that the rows are not the player's, and so not whose result a cell gives. */
const ROWS_ARE_THE_OTHERS = /^(?:opponent|computer|cpu|bot|them|other|enemy|defender)\b/i;
/** So does a line such as "Columns are your move". */
const COLUMNS_ARE_THE_PLAYERS =
  /\bcolumns?(?:\W{1,3}\w{1,6}){0,2}\W{1,3}(?:your?|me|my|player)\b|\b(?:your?|my|player)\b[^\n,;.]{0,25}\b(?:columns?|top)\b/i;

interface Row {
  line: number;
  cells: string[];
}

const outcomeIn = (cell: string): Outcome | undefined => CELLS.find(([, words]) => words.test(cell.toLowerCase()))?.[0];
const hasOutcomes = ({ cells }: Row): boolean => cells.slice(1).some(outcomeIn);
const keyOf = (name: string): string => foldName(splitEmoji(name).name);

function rowsOf(text: string, separator: RegExp): Row[] {
  return text.split(/\r\n?|\n/).flatMap((raw, index) => {
    const cells = raw
      .replace(/^\uFEFF?(?: *\|)?/, '')
      .split(separator)
      .map((cell) =>
        cell
          .replace(/["*`]/g, '')
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .trim()
          .normalize('NFC'),
      );
    return cells.every((cell) => /^[-:= ]*$/.test(cell)) ? [] : { line: index + 1, cells };
  });
}

/** The head is the row whose names come again, down the first column under it. */
function findGrid(text: string): { head: Row; names: string[]; body: Row[] } | undefined {
  for (const separator of [/\|/, /\t/, /;/, /,/, / {2,}/, / +/]) {
    const rows = rowsOf(text, separator);
    const first = rows.findIndex((row, index) => index > 0 && hasOutcomes(row) && row.cells.length > 2);
    const head = rows[first - 1];
    const body = rows.slice(first).filter(({ cells }) => cells.slice(1).some(Boolean));
    const labels = new Set(body.map(({ cells }) => keyOf(cells[0] ?? '')));
    // The corner may be empty, titled or left out.
    const names = head?.cells.filter((cell, index) => cell && (index > 0 || labels.has(keyOf(cell)))) ?? [];
    const filled = body.flatMap(({ cells }) => cells.slice(1)).filter((cell) => !BLANK.test(cell));
    const isMostlyOutcomes = filled.filter(outcomeIn).length > filled.length / 2;
    if (head && isMostlyOutcomes && names.filter((name) => labels.has(keyOf(name))).length > 1)
      return { head, names, body };
  }
  return undefined;
}

/** Undefined unless the text is a grid. `winner` says whose result a cell gives, where the corner leaves that in doubt. */
export function readGrid(text: string, problems: Problem[], winner?: Winner): Line[] | undefined {
  const grid = findGrid(text);
  if (!grid) return undefined;
  const { head, names, body } = grid;
  // A column with no row of its own and no result in it holds notes.
  const isNotes = (index: number): boolean =>
    body.every(
      ({ cells }) => keyOf(cells[0] ?? '') !== keyOf(names[index] ?? '') && !outcomeIn(cells[index + 1] ?? ''),
    );
  const moves = names.filter((_, index) => !isNotes(index));
  const isInDoubt = ROWS_ARE_THE_OTHERS.test(head.cells[0] ?? '') || COLUMNS_ARE_THE_PLAYERS.test(text);
  const winning = isInDoubt && winner === 'last' ? 'loss' : 'win';
  const lines = new Map<string, Line>(
    moves.map((name) => [keyOf(name), { number: head.line, ...splitEmoji(name), claims: [] }]),
  );
  const addClaim = (from: Line, to: Line, line: number, doubt?: string): void => {
    if (!from.claims.some(({ name }) => name === to.name)) from.claims.push({ name: to.name, line, doubt });
  };

  for (const { line, cells } of body) {
    const [label = '', ...results] = cells;
    const own = lines.get(keyOf(label));
    if (!own) {
      problems.push({ kind: 'no-column', line, text: label });
      continue;
    }
    own.number = line;
    for (const [index, cell] of results.entries()) {
      const other = lines.get(keyOf(names[index] ?? ''));
      const outcome = outcomeIn(cell);
      if (!outcome && (BLANK.test(cell.toLowerCase()) || (!other && !!names[index]))) continue;
      if (!outcome || !other) problems.push({ kind: 'cell', line, text: cell });
      else if (outcome === 'draw') {
        if (own !== other)
          problems.push({ kind: 'undecided', line, otherLine: head.line, text: own.name, other: other.name });
      } else {
        const doubt = isInDoubt && !winner ? `${own.name} | ${other.name}: win` : undefined;
        if (outcome === winning) addClaim(own, other, line, doubt);
        else addClaim(other, own, line);
      }
    }
  }
  return [...lines.values()];
}
