import type { BoardPage, BoardRow } from '../../app/records/leaderboard.js';
import { number, signed } from '../catalogue/grammar.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, type Message, panel, row, small } from '../message.js';
import { plain } from '../plain.js';
import { ratingText } from './duel.js';
import { pagingButtons } from './paging.js';
import { dotted } from './parts.js';

const MEDALS = ['🥇', '🥈', '🥉'];

export function leaderboardView({ board, period, season, isPast, page, pages, rows }: BoardPage): Message {
  const title = `### ${dotted(words.board.titles[board], words.board.periods[period])}`;
  const seasonText = (isPast || season > 1) && words.board.season(season);
  if (rows.length === 0) {
    return panel(
      COLOURS.closed,
      lines(title, isPast ? words.board.emptySeason : words.board.empty[board], seasonText && small(seasonText)),
    );
  }
  // Names are stored text: a mention shows as a bare id to anyone whose app has not met that user.
  const line = ({ rank, name, value, provisional, isCaller }: BoardRow): string => {
    const score = board === 'rating' ? ratingText(value, provisional) : (board === 'ai' ? signed : number)(value);
    const text = `${name === undefined ? words.match.former : plain(name)} · ${score}`;
    return `#${rank} ${isCaller ? `**${text}**` : text} ${(value > 0 && MEDALS[rank - 1]) || ''}`.trim();
  };
  const footer = dotted(
    seasonText,
    isPast ? words.board.finalTen : words.board.page(page, pages),
    rows.some(({ provisional }) => provisional) && words.board.provisional,
  );
  const controls = row(
    ...pagingButtons(page, pages, (to) => controlId('board', board, period, to)),
    button(words.buttons.me, controlId('board-me', board, period)),
  );
  return panel(COLOURS.gold, title, lines(...rows.map(line)), small(footer), !isPast && controls);
}
