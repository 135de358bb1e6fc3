/** Some programs list the newest round first. Read from the top, every habit in such a log would be backwards. */

import { at, range } from '../../game/lists.js';
import type { GameLog } from './game-log.js';
import type { PlayedGame } from './unbroken-runs.js';

const COUNTS_ROUNDS = /round|trial|turn|game|match|time|date|_at$|^(?:#|n|no\.?|nr|id)$/i;
const COUNTS_DOWN = /left|remain|react|respon|taken/i;
const LEAST_ROWS = 5;

function descends(log: GameLog, column: number): boolean {
  const title = log.header?.[column];
  if (title ? !COUNTS_ROUNDS.test(title) || COUNTS_DOWN.test(title) : log.moveColumns.includes(column)) return false;
  const values = log.sample.map(({ fields }) => {
    const text = fields[column]?.trim() ?? '';
    return /^[\d:.]+$/.test(text) ? Number(text.replaceAll(':', '')) : Date.parse(text);
  });
  const neverRises = values.slice(1).every((value, index) => value <= at(values, index));
  return neverRises && new Set(values).size >= Math.max(LEAST_ROWS, values.length / 3);
}

/** The games with their oldest round first. */
export function inPlayedOrder(log: GameLog, games: PlayedGame[]): PlayedGame[] {
  if (log.moveColumns.length === 0 || !range(0, log.width).some((column) => descends(log, column))) return games;
  return games
    .toReversed()
    .map(({ own, other }, index) => ({ own: own.toReversed(), other: other?.toReversed(), isAfterGap: index > 0 }));
}
