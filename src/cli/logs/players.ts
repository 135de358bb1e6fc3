/** A log may hold several people's rounds, with a column that says whose each is. They must not be read as one person's. */

import { range } from '../../game/lists.js';
import { quoted } from '../output.js';
import { UserError } from '../user-error.js';
import type { GameLog } from './game-log.js';
import { cellKey, type Row } from './header.js';

const PERSON =
  /player|participant|subj|user|person|name|who|nick|agent|student|pupil|spieler|joueur|jugador|jogador|^(?:p|u|s)?_?id$|^(?:first|second)$/i;
const OTHER_SIDE = /opp|enemy|rival|against|partner/i;
const ABOUT_THE_GAME =
  /score|point|result|outcome|w[io]n|los[est]|time|date|rt$|move|choice|hand|round|game|match|trial|count|total|payoff|streak|type|rank|rating/i;
const RESULT = /^(?:[wldt]|wins?|won|los[est]+|draws?|ties?|tied|true|false|yes|no|you .*|.* w[io]ns?!?)$/;
const NAMES_SHOWN = 5;

/** Two labels that take turns all the way down are two players, whatever the column is called. */
function takesTurns(values: string[]): boolean {
  const isPair = values.length >= 6 && values[0] !== values[1];
  return isPair && values.every((value, index) => value === values[index % 2]);
}

function mayNamePlayers(log: GameLog, column: number): boolean {
  const title = log.header?.[column] ?? '';
  const values = log.sample.map(({ fields }) => cellKey(fields[column])).filter(Boolean);
  const distinct = new Set(values).size;
  if (OTHER_SIDE.test(title) || ABOUT_THE_GAME.test(title) || values.every((value) => RESULT.test(value))) return false;
  // An `id` that never repeats counts the rows.
  if (PERSON.test(title)) return !/^id$/i.test(title) || distinct < values.length;
  const isRepeatedWords = distinct <= values.length / 3 && values.every((value) => /^\p{L}[^:/]*$/u.test(value));
  return log.moveColumns.length === 1 && (takesTurns(values) || (!log.header && isRepeatedWords));
}

function sharedStart(first = '', second = ''): number {
  const length = [...cellKey(first)].findIndex((letter, index) => letter !== cellKey(second)[index]);
  return length < 0 ? first.length : length;
}

/** Of `player1` and `player2`, the one whose title starts as that of the moves does says whose they are. */
function playerColumns(log: GameLog, moveColumn: number): number[] {
  const columns = range(0, log.width).filter(
    (column) => column !== moveColumn && !log.moveColumns.includes(column) && mayNamePlayers(log, column),
  );
  const likeness = (column: number): number => sharedStart(log.header?.[column], log.header?.[moveColumn]);
  const best = Math.max(0, ...columns.map(likeness));
  return log.moveColumns.length > 1 ? columns.filter((column) => likeness(column) === best) : columns;
}

/** Stops at the first few, unless it is still looking for the one that is wanted. */
function namesIn(log: GameLog, column: number, wanted?: string): { names: string[]; hasWanted: boolean } {
  const names = new Map<string, string>();
  for (const rows of log.rows())
    for (const { fields } of rows) {
      const name = fields[column]?.trim() ?? '';
      if (name === '' || log.isTitle(name, column)) continue;
      if (nameKey(name) === wanted) return { names: [], hasWanted: true };
      if (names.size <= NAMES_SHOWN) names.set(nameKey(name), name);
      else if (wanted === undefined) return { names: [...names.values()], hasWanted: false };
    }
  return { names: [...names.values()], hasWanted: false };
}

/** Merged cells are saved with the name in their first row alone, but an empty cell may as well be nobody's. */
function refuseUnnamedRows(log: GameLog, column: number): void {
  const isUnnamed = ({ fields }: Row): boolean =>
    !fields[column]?.trim() && log.moveColumns.some((moves) => fields[moves]?.trim());
  for (const rows of log.rows()) {
    const unnamed = rows.find(isUnnamed);
    if (unnamed)
      throw new UserError(
        `Column ${log.describe([column])} of ${log.name} is empty on line ${unnamed.line}, so I cannot tell whose move that is. Put a name in every row.`,
      );
  }
}

/** A spreadsheet may have turned the id 2 into 2.0. */
const nameKey = (name = ''): string => cellKey(name).replace(/(?<=^\d+)\.0+$/, '');

const listed = (names: string[]): string =>
  names.slice(0, NAMES_SHOWN).map(quoted).join(', ') + (names.length > NAMES_SHOWN ? ' and more' : '');

/** Says which rows are the player's. It throws if there are several players and `--player` does not choose one. */
export function rowsOfPlayer(
  log: GameLog,
  moveColumn: number | undefined,
  player: string | undefined,
): (row: Row) => boolean {
  const wanted = player === undefined ? undefined : nameKey(player);
  const columns = moveColumn === undefined ? [] : playerColumns(log, moveColumn);
  let several: string | undefined;
  for (const column of columns) {
    const { names, hasWanted } = namesIn(log, column, wanted);
    if (hasWanted) {
      refuseUnnamedRows(log, column);
      return ({ fields }) => nameKey(fields[column]) === wanted;
    }
    if (names.length > 1 || wanted !== undefined)
      several ??= `Column ${log.describe([column])} of ${log.name} names ${listed(names)}`;
  }
  if (wanted === 'all' || (!several && player === undefined)) return () => true;
  if (player === undefined)
    throw new UserError(`${several}. Choose one with --player NAME, or add --player all if they are one person.`);
  throw new UserError(
    several
      ? `${several}, and not ${quoted(player)}.`
      : `${log.name} has no column that names players, so leave out --player.`,
  );
}
