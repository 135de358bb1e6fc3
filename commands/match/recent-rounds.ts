import type { Translator } from '../../src/discord/translator.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import { dotted, lines } from '../../src/discord/ui/view.js';
import { chunks, range } from '../../src/game/lists.js';
import { type Moves, roundOutcome } from '../../src/game/match/match.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import type { Seat } from '../../src/game/match/seat.js';
import { rulesOf } from '../../src/game/rules/rulesets.js';
import { faceOf } from './characters.js';
import { emojiOf, moveName, rawName } from './names.js';
import { MARKS } from './score.js';

const COLUMNS = 10;

/** A name takes more room than an emoji. */
const COLUMNS_OF_NAMES = 3;

/** For finding a pattern: a column for each round, with the other's move above the player's, and who won under them. */
export function roundRows(t: Translator, view: MatchView, rounds: Moves[], seat = 0): string {
  const { rules } = view;
  const other = view.seats[1 - seat] ?? view.invited;
  const otherLabel = other?.kind === 'ai' ? faceOf(other.name) : other && clippedName(t, other);
  const isInEmoji = rulesOf(rules).moves.every(({ emoji }) => emoji);
  const shown = rounds.slice(isInEmoji ? -COLUMNS : -COLUMNS_OF_NAMES);
  const line = (cells: (string | undefined)[]): string =>
    isInEmoji
      ? range(0, COLUMNS)
          .map((index) => cells[index] ?? '▫️')
          .join('')
      : dotted(...cells) || '▫️';
  const movesOf = (whose: number): string =>
    line(
      shown.map((round) => (isInEmoji ? emojiOf(rules, round[whose] ?? '') : moveName(t, rules, round[whose] ?? ''))),
    );
  return lines(
    `${movesOf(1 - seat)} ${otherLabel ?? ''}`,
    `${movesOf(seat)} ${t('match.you')}`,
    line(shown.map((round) => MARKS[roundOutcome(rulesOf(rules), round, seat)])),
  );
}

/** A longer one would wrap on a phone, and the rows would no longer line up. */
const clippedName = (t: Translator, seat: Seat): string => plain(clip(rawName(t, seat), 8));

export const recentRounds = (t: Translator, view: MatchView): string => roundRows(t, view, view.rounds);

/** Every round, ten at a time. */
export const allRounds = (t: Translator, view: MatchView): string[] =>
  chunks(view.rounds, COLUMNS).map((ten) => roundRows(t, view, ten));
