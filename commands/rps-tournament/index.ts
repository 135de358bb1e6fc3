import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { isMatch } from '../../src/app/matches/active-games.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import { FORMATS } from '../../src/game/tournament.js';
import { choicesOf, firstToOption, optionsOf, rulesOption, suggestRules, titleOption } from '../options.js';
import * as buttons from './buttons.js';
import { tournamentMessages } from './messages.js';
import { myMatches } from './my-matches.js';
import { openSignUp } from './start.js';

const schema = z.object({ format: z.enum(FORMATS).default('single') });

export const rpsTournament: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-tournament')
    .setDescription(en('commands.tournament.description'))
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall)
    .setContexts(InteractionContextType.Guild)
    .addStringOption((option) =>
      option
        .setName('format')
        .setDescription(en('commands.tournament.format'))
        .addChoices(FORMATS.map((value) => ({ name: en(`tournament.formats.${value}`), value }))),
    )
    .addIntegerOption(firstToOption)
    .addStringOption(rulesOption)
    .addStringOption(titleOption),

  execute: (interaction, context) =>
    openSignUp(interaction, context, optionsOf(interaction, schema).format, choicesOf(interaction)),
  autocomplete: suggestRules,
  components: [...Object.values(buttons), myMatches],
  messagesOf: (game, t, sync) => (isMatch(game) ? [] : tournamentMessages(game, t, sync)),
};
