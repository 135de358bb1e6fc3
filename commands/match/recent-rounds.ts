import type { Translator } from '../../src/discord/translator.js';
import { lines } from '../../src/discord/ui/view.js';
import { range } from '../../src/game/lists.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import { outcomesFor } from '../../src/game/match/moments.js';
import { faceOf } from './characters.js';
import { emojiOf } from './names.js';
import { MARKS } from './score.js';

const COLUMNS = 10;

/** For finding a pattern: a column for each of the last ten rounds, with the AI's move above the player's. */
export function recentRounds(t: Translator, view: MatchView): string {
  const { rounds, rules, seats } = view;
  const from = Math.max(0, rounds.length - COLUMNS);
  const line = (cells: (string | undefined)[]): string =>
    range(from, from + COLUMNS)
      .map((index) => cells[index] ?? '▫️')
      .join('');
  const movesOf = (seat: number): string => line(rounds.map((round) => emojiOf(rules, round[seat] ?? '')));
  return lines(
    `${movesOf(1)} ${seats[1]?.kind === 'ai' ? faceOf(seats[1].name) : ''}`,
    `${movesOf(0)} ${t('match.you')}`,
    line(outcomesFor(view, 0).map((outcome) => MARKS[outcome])),
  );
}
