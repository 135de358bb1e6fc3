import { SlashCommandBuilder } from 'discord.js';
import { findRules } from '../src/app/settings/custom-rules.js';
import { words } from '../src/discord/catalogue/index.js';
import type { SlashCommand } from '../src/discord/request.js';
import { helpView, rulesView } from '../src/discord/views/help.js';
import { rulesOption, suggestRules } from './options.js';

export const rpsHelp: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-help')
    .setDescription(words.commands.help.description)
    .addStringOption((option) => rulesOption(option).setDescription(words.commands.help.rules)),

  async run({ app, caller, interaction, respond }) {
    const name = interaction.options.getString('rules');
    const rules = name === null ? undefined : await findRules(app.store, caller.place, name);
    if (rules === 'unknown-rules') return rules;
    await respond.reply(rules ? rulesView(rules) : helpView());
    return undefined;
  },

  autocomplete: suggestRules,
};
