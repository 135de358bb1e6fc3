import { type ButtonInteraction, MessageFlags } from 'discord.js';
import { z } from 'zod';
import { boardPage } from '../../src/app/records/leaderboard.js';
import { count, defineButton } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { PERIODS, type Period } from '../../src/game/calendar.js';
import { BOARDS, type BoardName } from '../../src/game/season-stats.js';
import { leaderboardView } from './views.js';

/** A public board stays as it is, and whoever pages gets a copy of their own. */
async function turnTo(
  interaction: ButtonInteraction,
  { app, caller, t }: Context,
  board: BoardName,
  period: Period,
  page: number | 'mine',
): Promise<unknown> {
  const found = await boardPage(app, caller, board, period, page);
  if (!found.ok) return refuse(interaction, found.reason);
  const isOwnCopy = interaction.message.flags.has(MessageFlags.Ephemeral);
  return (isOwnCopy ? update : reply)(interaction, leaderboardView(t, found.value));
}

export const turnPage = defineButton('board', [z.enum(BOARDS), z.enum(PERIODS), count], turnTo);

export const findMe = defineButton(
  'board-me',
  [z.enum(BOARDS), z.enum(PERIODS)],
  (interaction, context, board, period) => turnTo(interaction, context, board, period, 'mine'),
);
