/** The moves that `play --moves` plays. */

import type { MoveId, Ruleset } from '../../game/rules/ruleset.js';
import { warn } from '../output.js';
import { readText } from '../read-text.js';
import { UserError } from '../user-error.js';
import type { GameLog } from './game-log.js';
import { cellFinder, movesIn, type Skipped } from './moves-file.js';
import { MAX_LOG_BYTES, openLog } from './open-log.js';
import { rowsOfPlayer } from './players.js';

/** Undefined for every cell. With no header, rows of three or more moves are a list that has been wrapped. */
function chosenColumn(log: GameLog, wanted: string | undefined): number | undefined {
  if (log.isAll(wanted)) return undefined;
  if (wanted !== undefined) return log.columnFor(wanted, '--column');
  const { moveColumns, header } = log;
  if (moveColumns.length === 2 || (header && moveColumns.length > 2))
    throw new UserError(
      `Whose moves should I play? ${log.name} has them in columns ${log.describe(moveColumns)}. Add --column NAME, or --column all to play every cell.`,
    );
  return undefined;
}

/** Whatever it can refuse before the first round, it does. */
export function fileMoves(
  file: string,
  rules: Ruleset,
  options: { column?: string; player?: string },
  skipped: Skipped,
): Iterable<MoveId> {
  const find = cellFinder(rules);
  const log = openLog(readText(file, MAX_LOG_BYTES), file, find, options.column);
  const chosen = chosenColumn(log, options.column);
  const onlyColumn = log.moveColumns.length === 1 && !log.isAll(options.column) ? log.moveColumns[0] : undefined;
  const isPlayers = rowsOfPlayer(log, chosen ?? onlyColumn, options.player);
  const column = chosen ?? (options.player === undefined ? undefined : onlyColumn);

  function* moves(): Generator<MoveId> {
    let hasMoves = false;
    try {
      for (const lot of movesIn(log, find, skipped, column, isPlayers)) {
        hasMoves ||= lot.length > 0;
        yield* lot;
      }
    } finally {
      if (hasMoves && skipped.warning) warn(skipped.warning);
    }
    if (!hasMoves)
      throw skipped.noMoves(column === undefined ? file : `Column ${log.describe([column])} of ${file}`, rules);
  }
  return moves();
}
