import { SlashCommandBuilder } from 'discord.js';
import { findRules } from '../../src/app/settings/custom-rules.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { rulesView } from '../match/rules.js';
import { rulesOption, suggestRules } from '../options.js';
import { welcomeView } from './home.js';
import { chooseTopic, showHelp } from './topics.js';

export const rpsHelp: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-help')
    .setDescription(en('commands.help.description'))
    .addStringOption((option) => rulesOption(option).setDescription(en('commands.help.rules'))),

  async execute(interaction, context) {
    const { app, caller, t } = context;
    const name = interaction.options.getString('rules');
    if (name === null) return showHelp(interaction, context, 'start', (view) => reply(interaction, view));
    const rules = await findRules(app.store, caller.place, name);
    return rules.ok ? reply(interaction, rulesView(t, rules.value)) : refuse(interaction, rules.reason);
  },

  autocomplete: suggestRules,
  components: [chooseTopic],
  posts: [welcomeView],
};
