import { SlashCommandBuilder } from 'discord.js';
import { openParty } from '../src/app/matches/open.js';
import { choose } from '../src/app/settings/settings.js';
import { words } from '../src/discord/catalogue/index.js';
import { presentOpened } from '../src/discord/present.js';
import { type SlashCommand, whyNotPublic } from '../src/discord/request.js';
import { choicesOf, rulesOption, suggestRules, titleOption } from './options.js';

export const rpsParty: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-party')
    .setDescription(words.commands.party)
    .addStringOption(rulesOption)
    .addStringOption(titleOption),

  async run(request) {
    const { app, caller, interaction } = request;
    const chosen = whyNotPublic(request) ?? (await choose(app, caller.place, choicesOf(interaction)));
    return typeof chosen === 'string' ? chosen : presentOpened(request, await openParty(app, caller, chosen));
  },

  autocomplete: suggestRules,
};
