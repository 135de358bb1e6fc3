import { SlashCommandBuilder } from 'discord.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import { choicesOf, rulesOption, suggestRules, titleOption } from '../options.js';
import * as buttons from './buttons.js';
import { startParty } from './start.js';

export const rpsParty: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-party')
    .setDescription(en('commands.party'))
    .addStringOption(rulesOption)
    .addStringOption(titleOption)
    .addStringOption((option) =>
      option
        .setName('find')
        .setDescription(en('commands.partyFind'))
        .addChoices((['winner', 'loser'] as const).map((value) => ({ name: en(`party.finds.${value}`), value }))),
    ),

  execute: (interaction, context) => startParty(interaction, context, choicesOf(interaction)),
  autocomplete: suggestRules,
  components: Object.values(buttons),
};
