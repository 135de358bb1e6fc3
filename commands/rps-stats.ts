import { SlashCommandBuilder } from 'discord.js';
import { statsOf } from '../src/app/records/stats.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import { canAttach, type SlashCommand } from '../src/discord/request.js';
import { statsView } from '../src/discord/views/stats.js';
import { userOption } from './options.js';

export const rpsStats: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-stats')
    .setDescription(words.commands.stats)
    .addUserOption(userOption),

  async run(request) {
    const { app, caller, interaction } = request;
    const stats = await statsOf(app, caller, (interaction.options.getUser('user') ?? interaction.user).id);
    return answer(request, stats, (found) => statsView(found, canAttach(request)), 'public');
  },
};
