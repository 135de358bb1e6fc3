import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { isMatch } from '../../src/app/matches/active-games.js';
import { choose } from '../../src/app/settings/settings.js';
import { openTournament } from '../../src/app/tournaments/tournaments.js';
import type { Command } from '../../src/discord/command.js';
import { canAttach, whyNotPost } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { FORMATS } from '../../src/game/tournament.js';
import { choicesOf, firstToOption, optionsOf, rulesOption, suggestRules, titleOption } from '../options.js';
import { keepTokens, takeBack } from '../rps/tokens.js';
import * as buttons from './buttons.js';
import { tournamentMessages } from './messages.js';
import { signUpCard } from './views.js';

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

  async execute(interaction, context) {
    const { app, caller, t } = context;
    const refusal = whyNotPost(interaction, context);
    if (refusal) return refuse(interaction, refusal);
    const { format } = optionsOf(interaction, schema);
    const chosen = await choose(app, caller.place, choicesOf(interaction));
    const opened = chosen.ok ? await openTournament(app, caller, format, chosen.value, canAttach(interaction)) : chosen;
    if (!opened.ok) return refuse(interaction, opened.reason);
    const card = await reply(interaction, signUpCard(t, opened.value), 'public');
    if (!card || card.isPrivate) return takeBack(interaction, context, opened.value, card);
    return keepTokens(interaction, context, opened.value, { card });
  },

  autocomplete: suggestRules,
  components: Object.values(buttons),
  messagesOf: (game, t, sync) => (isMatch(game) ? [] : tournamentMessages(game, t, sync)),
};
