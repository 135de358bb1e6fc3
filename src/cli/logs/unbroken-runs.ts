/** Reads a log for `analyse`. A wrong analysis is worse than none, so nothing is joined across what could not be read. */

import { at } from '../../game/lists.js';
import { foldName } from '../../game/names.js';
import type { FindMove } from '../../game/rules/move-names.js';
import type { MoveId } from '../../game/rules/ruleset.js';
import { counted, quoted } from '../output.js';
import { UserError } from '../user-error.js';
import type { Cell } from './cells.js';
import type { GameLog } from './game-log.js';
import type { Row } from './header.js';
import type { Skipped } from './moves-file.js';

/** Rounds that follow each other. `other` is there only if the log has the opponent's moves. */
export interface PlayedGame {
  own: MoveId[];
  other?: MoveId[];
  /** It goes on after a gap, so its first round is no opening. */
  isAfterGap?: boolean;
}

/** How people and programs write that there was no move. */
const GAP = /^(?:[\s\p{P}=+|~]*|#?n\/?a|nan|null|none|nil|undefined)$/iu;
/** One word in this share of a column is more likely a move that we do not know than a slip. */
const REAL_SHARE = 0.05;
/** A short log may have this many lines of title, or slips. */
const FEW = 5;
const CHECK_EVERY = 5000;
/** `docs/terminal.md` states them. */
const LIMITS = { rounds: 1_000_000, runs: 100_000 };

const TOTAL = /^\s*(?:grand )?(?:totals?|sum|summary):?\s*$/i;

const mayBeName = (text: string): boolean =>
  /^\p{Lu}[\p{L}\d ]*:?$/u.test(text) && !/move|choice|hand|pick|throw|game|match|round|session|day|log/i.test(text);

/** What one column has held so far. */
class Column {
  private moves = 0;
  private readonly unknown = new Map<string, number>();
  private others = 0;

  constructor(
    private readonly log: GameLog,
    private readonly find: FindMove,
    private readonly skipped: Skipped,
    private readonly index?: number,
  ) {}

  read(text: string, line: number, column: number): MoveId | undefined {
    const move = this.find(text);
    if (move) this.moves++;
    else this.skip(text.trim(), line, column);
    return move;
  }

  /** Throws if an analysis of it would mislead. */
  check(): void {
    const { log, index, moves, others } = this;
    const where = index === undefined ? log.name : `Column ${log.describe([index])} of ${log.name}`;
    const [word = '', count = 0] = [...this.unknown].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (count > 1 && count >= REAL_SHARE * (moves + others))
      throw new UserError(
        `${where} has ${quoted(word)} ${count} times among ${counted(moves, 'move')}, and I do not know it. Replace it with the move that it means, or with ??? if there was none.`,
      );
    const notMoves = others + (index === undefined ? 0 : log.rowsAbove);
    if (notMoves > Math.max(FEW, moves))
      throw new UserError(
        `${where} is mostly not moves: I found ${moves}, and ${notMoves} other entries. Keep only the rounds.`,
      );
  }

  private skip(text: string, line: number, column: number): void {
    // Logs that were joined repeat their header.
    if (this.index !== undefined && this.log.isTitle(text, this.index)) return;
    this.skipped.add(text, line, column);
    if (GAP.test(text)) return;
    const [heading = ''] = this.log.width === 1 ? (this.log.header ?? []) : [];
    if (mayBeName(heading) && mayBeName(text))
      throw new UserError(
        `${this.log.name} has moves under ${quoted(heading)} and under ${quoted(text)} (line ${line}), who may be two players. Keep one player's, or replace line ${line} with ???.`,
      );
    this.others++;
    this.unknown.set(foldName(text), (this.unknown.get(foldName(text)) ?? 0) + 1);
  }
}

/** Which cells to read. */
interface Chosen {
  columns: number[];
  isPlayers(row: Row): boolean;
}

type Position = Pick<Cell, 'text' | 'line' | 'column'>;

/** Each round's cells: the player's, and the opponent's if they are wanted. With no columns, every cell is a round. */
function* roundsIn(
  log: GameLog,
  { columns, isPlayers }: Chosen,
  find: FindMove,
  skipped: Skipped,
): Generator<Position[]> {
  if (columns.length === 0) {
    for (const cells of log.cells()) {
      for (const cell of cells) {
        const { text, line, column, separator } = cell;
        // A round's number is no gap, and nor is the nothing after a line's last comma.
        if (/^\s*\d+\s*$/.test(text) && !find(text)) skipped.add(text, line, column);
        else if (text.trim() || !/^\n?$/.test(separator)) yield [cell];
      }
    }
    return;
  }
  for (const rows of log.rows())
    for (const { fields, line } of rows.filter(isPlayers))
      if (TOTAL.test(fields[0] ?? '')) skipped.add(fields[0] ?? '', line, 1);
      else if (log.hasEmptyCellsAsLines || fields.length > 1 || fields[0]?.trim())
        yield columns.map((column) => ({ text: fields[column] ?? '', line, column: column + 1 }));
}

export function unbrokenRuns(log: GameLog, chosen: Chosen, find: FindMove, skipped: Skipped): PlayedGame[] {
  const { columns } = chosen;
  const readers = (columns.length > 0 ? columns : [undefined]).map((index) => new Column(log, find, skipped, index));
  const runs: PlayedGame[] = [];
  let run: PlayedGame | undefined;
  let rounds = 0;
  for (const cells of roundsIn(log, chosen, find, skipped)) {
    const moves = cells.map(({ text, line, column }, seat) => at(readers, seat).read(text, line, column));
    const [own, other] = moves;
    if (!own || moves.includes(undefined)) run = undefined;
    else {
      if (!run) {
        run = { own: [], other: other ? [] : undefined, isAfterGap: runs.length > 0 };
        runs.push(run);
      }
      run.own.push(own);
      if (other) run.other?.push(other);
    }
    if (++rounds > LIMITS.rounds || runs.length > LIMITS.runs)
      throw new UserError(
        `${log.name} is past the limit of ${LIMITS.rounds} rounds or ${LIMITS.runs} gaps: analyse a part of it.`,
      );
    if (rounds % CHECK_EVERY !== 0) continue;
    if (runs.length === 0 && skipped.count > 0) return [];
    for (const reader of readers) reader.check();
  }
  for (const reader of runs.length > 0 ? readers : []) reader.check();
  return runs;
}
