import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { PICK_SECONDS } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import { MAX_START_LENGTH } from '../../src/game/time/start-time.js';
import { FORMATS, MAX_ENTRANTS, MIN_ENTRANTS } from '../../src/game/tournament/tournament.js';
import { firstToOption, namedChoices, paceOption, rulesOption, suggestRules, titleOption } from '../options.js';
import * as buttons from './buttons.js';
import { checkIn } from './check-in.js';
import { manage, setClock } from './manage.js';
import { myMatches } from './my-matches.js';
import { chooseStart, openTournament } from './open.js';
import { posts } from './posts.js';
import { suggestStart } from './starts.js';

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
    .addStringOption(titleOption)
    .addStringOption((option) =>
      option
        .setName('starts')
        .setDescription(en('commands.tournament.starts'))
        .setMaxLength(MAX_START_LENGTH)
        .setAutocomplete(true),
    )
    .addStringOption((option) =>
      option
        .setName('repeat')
        .setDescription(en('commands.tournament.repeat'))
        .addChoices(namedChoices(['weekly'])),
    )
    .addStringOption(paceOption(en('commands.tournament.pace')))
    .addIntegerOption((option) =>
      option
        .setName('size')
        .setDescription(en('commands.tournament.size'))
        .setMinValue(MIN_ENTRANTS)
        .setMaxValue(MAX_ENTRANTS.single),
    )
    .addStringOption((option) => titleOption(option).setName('prize').setDescription(en('commands.tournament.prize')))
    .addIntegerOption((option) =>
      option
        .setName('seconds')
        .setDescription(en('commands.tournament.seconds'))
        .setMinValue(PICK_SECONDS.min)
        .setMaxValue(PICK_SECONDS.max),
    ),

  execute: openTournament,
  autocomplete: (interaction, context) =>
    (interaction.options.getFocused(true).name === 'starts' ? suggestStart : suggestRules)(interaction, context),
  components: [...Object.values(buttons), myMatches, checkIn, manage, setClock, chooseStart],
  posts,
};
