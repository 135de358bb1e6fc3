import { SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { boardPage, seasonPage } from '../../src/app/records/leaderboard.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { withNote } from '../../src/discord/ui/view.js';
import { BOARDS } from '../../src/game/ratings/season-stats.js';
import { PERIODS } from '../../src/game/time/calendar.js';
import { namedChoices, optionsOf } from '../options.js';
import { leaderboardComponents, leaderboardView } from './board.js';

const schema = z.object({ board: z.enum(BOARDS), period: z.enum(PERIODS), season: z.int() }).partial();

export const rpsLeaderboard: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-leaderboard')
    .setDescription(en('commands.leaderboard.description'))
    .addStringOption((option) =>
      option.setName('board').setDescription(en('commands.leaderboard.board')).addChoices(namedChoices(BOARDS)),
    )
    .addStringOption((option) =>
      option.setName('period').setDescription(en('commands.leaderboard.period')).addChoices(namedChoices(PERIODS)),
    )
    .addIntegerOption((option) =>
      option.setName('season').setDescription(en('commands.leaderboard.season')).setMinValue(1),
    ),

  async execute(interaction, { app, caller, tPublic: t }) {
    // Ratings have no periods, so a week or month on its own can only mean wins.
    const { period = 'all', board = period === 'all' ? 'rating' : 'wins', season } = optionsOf(interaction, schema);
    const page = season
      ? await seasonPage(app, caller, board, period, season)
      : await boardPage(app, caller, board, period, 0);
    if (!page.ok) return refuse(interaction, page.reason);
    const view = leaderboardView(t, page.value);
    const note =
      page.value.period !== period && t(page.value.isPast ? 'board.ignoredForSeason' : 'board.ignoredForBoard');
    return reply(interaction, note ? withNote(view, note) : view, 'public');
  },

  components: leaderboardComponents,
};
