import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import { HEARTS, ROUND_SECONDS } from '../../src/game/royale/royale.js';
import { choicesOf, rulesOption, suggestRules, titleOption } from '../options.js';
import * as buttons from './buttons.js';
import { newRoyale, openLobby } from './open.js';
import { pick } from './pick.js';

export const rpsRoyale: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-royale')
    .setDescription(en('commands.royale.description'))
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall)
    .setContexts(InteractionContextType.Guild)
    .addStringOption(titleOption)
    .addIntegerOption((option) =>
      option
        .setName('hearts')
        .setDescription(en('commands.royale.hearts'))
        .setMinValue(HEARTS.min)
        .setMaxValue(HEARTS.max),
    )
    .addIntegerOption((option) =>
      option
        .setName('seconds')
        .setDescription(en('commands.royale.seconds'))
        .setMinValue(ROUND_SECONDS.min)
        .setMaxValue(ROUND_SECONDS.max),
    )
    .addStringOption(rulesOption),

  execute(interaction, context) {
    const { title, rules, seconds = ROUND_SECONDS.default } = choicesOf(interaction);
    const hearts = interaction.options.getInteger('hearts') ?? HEARTS.default;
    return openLobby(interaction, context, { title, rules, seconds }, hearts);
  },
  autocomplete: suggestRules,
  components: [pick, newRoyale, ...Object.values(buttons)],
};
