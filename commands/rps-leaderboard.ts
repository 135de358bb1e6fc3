import { SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { boardPage, seasonPage } from '../src/app/records/leaderboard.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import type { SlashCommand } from '../src/discord/request.js';
import { leaderboardView } from '../src/discord/views/leaderboard.js';
import { PERIODS } from '../src/game/calendar.js';
import { BOARDS } from '../src/game/season-stats.js';
import { namedChoices, optionsOf } from './options.js';

const say = words.commands.leaderboard;
const schema = z.object({
  board: z.enum(BOARDS).optional(),
  period: z.enum(PERIODS).optional(),
  season: z.int().optional(),
});

export const rpsLeaderboard: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-leaderboard')
    .setDescription(say.description)
    .addStringOption((option) => option.setName('board').setDescription(say.board).addChoices(namedChoices(BOARDS)))
    .addStringOption((option) => option.setName('period').setDescription(say.period).addChoices(namedChoices(PERIODS)))
    .addIntegerOption((option) => option.setName('season').setDescription(say.season).setMinValue(1)),

  async run(request) {
    const { app, caller, interaction } = request;
    // Ratings have no periods, so a week or month on its own can only mean wins.
    const { period = 'all', board = period === 'all' ? 'rating' : 'wins', season } = optionsOf(interaction, schema);
    const page = season
      ? await seasonPage(app, caller, board, period, season)
      : await boardPage(app, caller, board, period, 0);
    return answer(request, page, leaderboardView, 'public');
  },
};
