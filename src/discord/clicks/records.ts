import { MessageFlags } from 'discord.js';
import { historyPage, pastMatch } from '../../app/records/history.js';
import { boardPage } from '../../app/records/leaderboard.js';
import { ownTells } from '../../app/records/stats.js';
import type { Period } from '../../game/calendar.js';
import type { BoardName } from '../../game/season-stats.js';
import { answer } from '../answer.js';
import type { Click, ClickHandlers, Handled } from '../request.js';
import { historyView, roundsView } from '../views/history.js';
import { leaderboardView } from '../views/leaderboard.js';
import { tellsView } from '../views/stats.js';

/** A public board stays as it is, and whoever pages gets a copy of their own. */
async function turnTo(click: Click, board: BoardName, period: Period, page: number | 'mine'): Handled {
  const isOwnCopy = click.interaction.message?.flags.has(MessageFlags.Ephemeral);
  return answer(
    click,
    await boardPage(click.app, click.caller, board, period, page),
    leaderboardView,
    isOwnCopy ? 'update' : 'private',
  );
}

async function showRounds(click: Click, userId: string, listPage: number, matchId: string, page: number): Handled {
  const past = await pastMatch(click.app, click.caller.place, matchId);
  return answer(click, past, (found) => roundsView(found, page, userId, listPage), 'update');
}

export const recordClicks = {
  board: turnTo,
  'board-me': (click, board, period) => turnTo(click, board, period, 'mine'),
  tells: async (click, userId) =>
    userId === click.caller.person.id
      ? answer(click, await ownTells(click.app, click.caller), tellsView)
      : 'not-your-tells',
  history: async (click, userId, page) =>
    answer(click, await historyPage(click.app, click.caller.place, userId, page), historyView, 'update'),
  'history-open': (click, userId, page) =>
    showRounds(click, userId, page, (click.interaction.isStringSelectMenu() && click.interaction.values[0]) || '', 0),
  rounds: showRounds,
} satisfies Partial<ClickHandlers>;
