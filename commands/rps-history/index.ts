import { SlashCommandBuilder } from 'discord.js';
import { historyPage } from '../../src/app/records/history.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { userOption } from '../options.js';
import * as buttons from './buttons.js';
import { historyView } from './views.js';

export const rpsHistory: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-history')
    .setDescription(en('commands.history'))
    .addUserOption(userOption),

  async execute(interaction, { app, caller, t }) {
    const user = interaction.options.getUser('user') ?? interaction.user;
    const page = await historyPage(app, caller.place, user.id, 0);
    return page.ok ? reply(interaction, historyView(t, page.value)) : refuse(interaction, page.reason);
  },

  components: Object.values(buttons),
};
