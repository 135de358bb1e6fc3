import { ChannelType, SlashCommandBuilder } from 'discord.js';
import { openParty } from '../../src/app/matches/open.js';
import { choose } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { refuse } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { choicesOf, rulesOption, suggestRules, titleOption } from '../options.js';
import { refuseToOpen } from '../rps/resume.js';
import { postCard } from '../rps/start.js';
import * as buttons from './buttons.js';

export const rpsParty: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-party')
    .setDescription(en('commands.party'))
    .addStringOption(rulesOption)
    .addStringOption(titleOption),

  async execute(interaction, context) {
    const { app, caller } = context;
    const refusal = whyNotPublic(interaction, context) ?? (context.channelType === ChannelType.DM && 'party-of-two');
    if (refusal) return refuse(interaction, refusal);
    const chosen = await choose(app, caller.place, choicesOf(interaction));
    const opened = chosen.ok ? await openParty(app, caller, chosen.value) : chosen;
    return opened.ok ? postCard(interaction, context, opened.value) : refuseToOpen(interaction, context, opened.reason);
  },

  autocomplete: suggestRules,
  components: Object.values(buttons),
};
