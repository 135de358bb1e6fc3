import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { choose } from '../src/app/settings/settings.js';
import { openTournament } from '../src/app/tournaments/tournaments.js';
import { words } from '../src/discord/catalogue/index.js';
import { presentNew } from '../src/discord/present.js';
import { canAttach, type SlashCommand, whyNotPost } from '../src/discord/request.js';
import { FORMATS } from '../src/game/tournament.js';
import { choicesOf, firstToOption, optionsOf, rulesOption, suggestRules, titleOption } from './options.js';

const say = words.commands.tournament;
const schema = z.object({ format: z.enum(FORMATS).default('single') });

export const rpsTournament: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-tournament')
    .setDescription(say.description)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall)
    .setContexts(InteractionContextType.Guild)
    .addStringOption((option) =>
      option
        .setName('format')
        .setDescription(say.format)
        .addChoices(FORMATS.map((value) => ({ name: words.tournament.formats[value], value }))),
    )
    .addIntegerOption(firstToOption)
    .addStringOption(rulesOption)
    .addStringOption(titleOption),

  async run(request) {
    const { app, caller, interaction } = request;
    const chosen = whyNotPost(request) ?? (await choose(app, caller.place, choicesOf(interaction)));
    if (typeof chosen === 'string') return chosen;
    const venue = await openTournament(app, caller, optionsOf(interaction, schema).format, chosen, canAttach(request));
    return typeof venue === 'string' ? venue : presentNew(request, venue, { card: 'new' });
  },

  autocomplete: suggestRules,
};
