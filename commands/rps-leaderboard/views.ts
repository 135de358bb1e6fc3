import type { BoardPage, BoardRow } from '../../src/app/records/leaderboard.js';
import type { Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { isVisible, plain } from '../../src/discord/ui/user-text.js';
import { button, COLOURS, dotted, lines, panel, row, small, type View } from '../../src/discord/ui/view.js';
import { provisionalNote, ratingText } from '../rps/parts.js';
import { findMe, turnPage } from './buttons.js';

const MEDALS = ['🥇', '🥈', '🥉'];

export function leaderboardView(t: Translator, { board, period, season, isPast, page, pages, rows }: BoardPage): View {
  const title = `### ${dotted(t(`board.titles.${board}`), period !== 'all' && t(`board.periods.${period}`))}`;
  const seasonText = (isPast || season > 1) && t('board.season', { season });
  if (rows.length === 0) {
    const empty = isPast ? t('board.emptySeason') : t('board.empty', { board });
    return panel(COLOURS.closed, lines(title, empty, seasonText && small(seasonText)));
  }
  // Names are stored text: a mention shows as a bare id to anyone whose app has not met that user.
  const line = ({ rank, name, value, provisional, isCaller }: BoardRow): string => {
    const score = board === 'rating' ? ratingText(value, provisional) : (board === 'ai' ? t.signed : t.number)(value);
    const text = `${isVisible(name) ? plain(name) : t('board.nameless')} · ${score}`;
    return `#${rank} ${isCaller ? `**${text}**` : text} ${(value > 0 && MEDALS[rank - 1]) || ''}`.trim();
  };
  const footer = dotted(
    seasonText,
    isPast ? t('board.finalTen') : t('page', { page: page + 1, pages }),
    rows.some(({ provisional }) => provisional) && provisionalNote(t),
  );
  const controls = row(
    ...pagingButtons(t, page, pages, (to) => turnPage.id(board, period, to, season)),
    button(t('buttons.me'), findMe.id(board, period, season)),
  );
  return panel(COLOURS.gold, title, lines(...rows.map(line)), small(footer), !isPast && controls);
}
