import { type MessageComponentInteraction, MessageFlags } from 'discord.js';
import { z } from 'zod';
import { boardPage, seasonPage } from '../../src/app/records/leaderboard.js';
import { count, defineButton, defineSelect } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { BOARDS, type BoardName } from '../../src/game/ratings/season-stats.js';
import { PERIODS, type Period } from '../../src/game/time/calendar.js';
import { leaderboardView } from './views.js';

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

export const turnPage = defineButton('season-board', [...board, count, count], turnTo);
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
export const turnOldPage = defineButton('board', [...board, count], (interaction, context, name, period, page) =>
  turnTo(interaction, context, name, period, page),
);
export const findMeNow = defineButton('board-me', board, (interaction, context, name, period) =>
  turnTo(interaction, context, name, period, 'mine'),
);
