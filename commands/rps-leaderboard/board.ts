/** A leaderboard, with its buttons. */

import { bold, type MessageComponentInteraction, MessageFlags, subtext } from 'discord.js';
import { z } from 'zod';
import { type BoardPage, type BoardRow, boardPage, seasonPage } from '../../src/app/records/leaderboard.js';
import { count, defineButton, definePaging, defineSelect } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { isVisible, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  menu,
  type Part,
  panel,
  relativeTime,
  row,
  type View,
} from '../../src/discord/ui/view.js';
import { PROVISIONAL_MATCHES } from '../../src/game/ratings/rating.js';
import { BOARDS, type BoardName, hasPeriods, outlastsSeasons } from '../../src/game/ratings/season-stats.js';
import { tierAt } from '../../src/game/ratings/tiers.js';
import { fromLadderScore } from '../../src/game/solo/ladder.js';
import { PERIODS, type Period } from '../../src/game/time/calendar.js';
import { characterName } from '../match/characters.js';
import { TIER_EMOJI, tierText } from '../match/ratings.js';

export const MEDALS = ['🥇', '🥈', '🥉'];
/** As wide as a digit, and unlike a space it is never trimmed. */
const FIGURE_SPACE = '\u2007';

export const titleOf = (t: Translator, board: BoardName, period: Period): string =>
  dotted(
    t(`board.titles.${board}`, { ai: characterName(t, 'master') }),
    period === 'all' ? board === 'daily' && t('board.periods.today') : t(`board.periods.${period}`),
  );

/** Names are stored text: a mention shows as a bare id to anyone whose app has not met that user. */
export const nameIn = (t: Translator, { name }: Pick<BoardRow, 'name'>): string =>
  isVisible(name) ? plain(name) : t('board.nameless');

export const scoreText = (t: Translator, board: BoardName, value: number): string =>
  t(`board.scores.${board}`, { value, digits: `${value}`, signed: t.signed(value), ...fromLadderScore(value) });

export const hasMedal = ({ canWinMedal, rank }: BoardRow): boolean => canWinMedal && rank <= MEDALS.length;

export function podium(t: Translator, { board, page, rows: all, moreTied }: BoardPage): string {
  const rows = all.filter(hasMedal);
  const line = (entry: BoardRow): string => {
    const { rank, value } = entry;
    const name = nameIn(t, entry);
    const [score, tier] = [scoreText(t, board, value), board === 'rating' && tierAt(value)];
    if (rank === 1 && page === 0 && rows[1]?.rank !== 1)
      return lines(`## ${MEDALS[0]} ${name}`, dotted(score, tier && tierText(t, tier)));
    return dotted(`${MEDALS[rank - 1]} ${bold(name)}`, tier ? `${score} ${TIER_EMOJI[tier]}` : score);
  };
  return lines(
    ...rows.map(line),
    rows.length > 0 && !!moreTied && `${MEDALS[0]} ${t('board.moreTied', { count: moreTied })}`,
  );
}

/** The figures come first and in a fixed-width font, so they line up whatever the names are. */
function aligned(
  t: Translator,
  rows: BoardRow[],
  columns: (entry: BoardRow) => string[],
  badge = (_entry: BoardRow): string => '',
): string {
  const cells = rows.map(columns);
  const padded = (cell: string, column: number): string =>
    cell.padStart(Math.max(...cells.map((others) => others[column]?.length ?? 0)), FIGURE_SPACE);
  return lines(
    ...rows.map((entry, index) => {
      const name = entry.isCaller ? bold(nameIn(t, entry)) : nameIn(t, entry);
      return `\`${cells[index]?.map(padded).join(' · ')}\` ${badge(entry)}${name}`;
    }),
  );
}

export function boardRows(t: Translator, found: BoardPage): Part[] {
  const { board, rows, isPast } = found;
  if (rows.length === 0) return [isPast ? t('board.emptySeason') : t('board.empty', { board })];
  const placing = rows.filter(({ provisional }) => provisional);
  const onPodium = rows.filter(hasMedal);
  const others = rows.filter((entry) => !entry.provisional && !onPodium.includes(entry));
  const progress = ({ matches, value }: BoardRow): string[] => [
    ...(matches ? [t('board.placement', { matches, needed: PROVISIONAL_MATCHES })] : []),
    scoreText(t, board, value),
  ];
  return [
    podium(t, found),
    aligned(
      t,
      others,
      ({ rank, value }) => [`#${rank}`, scoreText(t, board, value)],
      ({ value }) => (board === 'rating' ? `${TIER_EMOJI[tierAt(value)]} ` : ''),
    ),
    placing.length > 0 &&
      lines(
        bold(t('board.inPlacement')),
        subtext(t('board.placementNote', { needed: PROVISIONAL_MATCHES })),
        aligned(t, placing, progress),
      ),
  ];
}

function boardMenu(t: Translator, { board, period, season, isPast }: BoardPage): Part {
  const options = BOARDS.filter((name) => !isPast || !outlastsSeasons(name)).flatMap((name) =>
    (hasPeriods(name) && !isPast ? PERIODS : (['all'] as const)).map((span) => ({
      label: titleOf(t, name, span),
      value: `${name} ${span}`,
      default: name === board && span === period,
    })),
  );
  return menu(chooseBoard.id(season), t('board.choose'), options);
}

export const boardHeading = (t: Translator, { board, period }: BoardPage): string =>
  lines(`### ${titleOf(t, board, period)}`, board === 'ai' && subtext(t('board.aiNote')));

export function seasonText(t: Translator, { board, season, isPast, endsAt }: BoardPage): string | false {
  if (outlastsSeasons(board)) return false;
  if (endsAt) return t('board.seasonEnds', { season, time: relativeTime(endsAt) });
  return (isPast || season > 1) && t('board.season', { season });
}

export function leaderboardView(t: Translator, found: BoardPage): View {
  const { board, period, season, isPast, page, pages, rows } = found;
  const footer = dotted(
    seasonText(t, found),
    rows.length > 0 && (isPast ? t('board.finalTen') : pages > 1 && t('page', { page: page + 1, pages })),
  );
  const controls = row(
    ...pagingButtons(t, page, pages, (to) => turnPage.id(board, period, to, season)),
    button(t('buttons.me'), findMe.id(board, period, season)),
  );
  return panel(
    rows.length > 0 ? COLOURS.gold : COLOURS.closed,
    boardHeading(t, found),
    ...boardRows(t, found),
    footer && subtext(footer),
    boardMenu(t, found),
    !isPast && rows.length > 0 && controls,
  );
}

/** A public board stays as it is, and whoever pages gets a copy of their own. */
async function turnTo(
  interaction: MessageComponentInteraction,
  { app, caller, t }: Context,
  board: BoardName,
  period: Period,
  page: number | 'mine',
  season?: number,
): Promise<unknown> {
  const found = await (season
    ? seasonPage(app, caller, board, period, season, page)
    : boardPage(app, caller, board, period, page));
  if (!found.ok) return refuse(interaction, found.reason);
  const isOwnCopy = interaction.message.flags.has(MessageFlags.Ephemeral);
  return (isOwnCopy ? update : reply)(interaction, leaderboardView(t, found.value));
}

const board = [z.enum(BOARDS), z.enum(PERIODS)] as const;

export const turnPage = definePaging('season-board', [...board, count, count], turnTo);
export const findMe = defineButton('season-board-me', [...board, count], (interaction, context, name, period, season) =>
  turnTo(interaction, context, name, period, 'mine', season),
);

export const chooseBoard = defineSelect('board-choose', [count], (interaction, context, season) => {
  const chosen = z.tuple(board).safeParse(interaction.values[0]?.split(' ')).data;
  return chosen ? turnTo(interaction, context, ...chosen, 0, season) : refuse(interaction, 'unknown-control');
});

export const openBoards = defineButton('boards', [], async (interaction, { app, caller, t }) => {
  const found = await boardPage(app, caller, 'rating', 'all', 0);
  return found.ok ? reply(interaction, leaderboardView(t, found.value)) : refuse(interaction, found.reason);
});

/** These name no season, so they show the present one. They are on live boards, and on those that 1.0 posted. */
export const turnOldPage = definePaging('board', [...board, count], (interaction, context, name, period, page) =>
  turnTo(interaction, context, name, period, page),
);
export const findMeNow = defineButton('board-me', board, (interaction, context, name, period) =>
  turnTo(interaction, context, name, period, 'mine'),
);

export const leaderboardComponents = [turnPage, findMe, chooseBoard, openBoards, turnOldPage, findMeNow];
