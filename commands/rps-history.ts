import { SlashCommandBuilder } from 'discord.js';
import { historyPage } from '../src/app/records/history.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import type { SlashCommand } from '../src/discord/request.js';
import { historyView } from '../src/discord/views/history.js';
import { userOption } from './options.js';

export const rpsHistory: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-history')
    .setDescription(words.commands.history)
    .addUserOption(userOption),

  async run(request) {
    const { app, caller, interaction } = request;
    const user = interaction.options.getUser('user') ?? interaction.user;
    return answer(request, await historyPage(app, caller.place, user.id, 0), historyView);
  },
};
