import { LRUCache } from 'lru-cache';
import { type FindMove, moveFinder } from '../../game/rules/move-names.js';
import type { MoveId, Ruleset } from '../../game/rules/ruleset.js';
import { quoted } from '../output.js';
import { UserError } from '../user-error.js';
import type { GameLog } from './game-log.js';
import type { Row } from './header.js';

const PLACES_SHOWN = 5;

/** Also finds a move that is in quotes or brackets which CSV does not know. */
export function cellFinder(rules: Ruleset): FindMove {
  const find = moveFinder(rules);
  const look = (cell: string): MoveId | undefined =>
    find(cell) ?? find(cell.trim().replace(/^\[? ?["'“‘]?|["'”’]? ?\]?$/g, ''));
  // A log says the same few things a million times, and tidying a cell is most of the work of reading it.
  const known = new LRUCache<string, { move?: MoveId }>({ max: 1000, memoMethod: (cell) => ({ move: look(cell) }) });
  return (cell) => known.memo(cell).move;
}

/** The cells that were not moves. */
export class Skipped {
  count = 0;
  readonly words: string[] = [];
  readonly numbers: string[] = [];

  add(text: string, line: number, column: number): void {
    if (text.trim() === '') return;
    this.count += 1;
    const places = Number.isNaN(Number(text)) ? this.words : this.numbers;
    if (places.length < PLACES_SHOWN) places.push(`${quoted(text.trim())} at line ${line}, column ${column}`);
  }

  /** Words come first, or a column of round numbers would hide a misspelt move. */
  get places(): string[] {
    return [...this.words, ...this.numbers].slice(0, PLACES_SHOWN);
  }

  get warning(): string | undefined {
    const { count, places } = this;
    const more = count > places.length ? `; and ${count - places.length} more` : '';
    const cells = count === 1 ? '1 cell that is not a move' : `${count} cells that are not moves`;
    return count > 0 ? `Skipped ${cells}: ${places.join('; ')}${more}.` : undefined;
  }

  noMoves(name: string, rules: Ruleset): UserError {
    const names = rules.moves.map((move) => move.name).join(', ');
    const why =
      this.count === 0
        ? 'it is empty'
        : `cells must be names or initials (${names}), not numbers or other text such as ${this.places[0]}`;
    return new UserError(`${name} holds no moves: ${why}.`);
  }
}

/** The moves of one column, or with none, of every cell in reading order. They come a lot at a time. */
export function* movesIn(
  log: GameLog,
  find: FindMove,
  skipped: Skipped,
  column?: number,
  isPlayers = (_row: Row): boolean => true,
): Generator<MoveId[]> {
  const read = (text: string, line: number, number: number): MoveId | [] => {
    const move = find(text);
    if (move === undefined) skipped.add(text, line, number);
    return move ?? [];
  };
  if (column === undefined)
    for (const cells of log.cells()) yield cells.flatMap((cell) => read(cell.text, cell.line, cell.column));
  else
    for (const rows of log.rows())
      yield rows.filter(isPlayers).flatMap(({ fields, line }) => read(fields[column] ?? '', line, column + 1));
}
