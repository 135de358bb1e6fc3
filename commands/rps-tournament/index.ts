import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import type { Command } from '../../src/discord/command.js';
import { refuse } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { parseStart } from '../../src/game/start-time.js';
import { FORMATS } from '../../src/game/tournament.js';
import {
  choicesOf,
  firstToOption,
  namedChoices,
  optionsOf,
  paceOption,
  rulesOption,
  suggestRules,
  titleOption,
} from '../options.js';
import * as buttons from './buttons.js';
import { checkIn } from './check-in.js';
import { myMatches } from './my-matches.js';
import { posts } from './posts.js';
import { openSignUp } from './start.js';

const schema = z.object({
  format: z.enum(FORMATS).default('single'),
  starts: z.string().optional(),
  repeat: z.string().optional(),
});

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
      option.setName('starts').setDescription(en('commands.tournament.starts')).setMaxLength(60),
    )
    .addStringOption((option) =>
      option
        .setName('repeat')
        .setDescription(en('commands.tournament.repeat'))
        .addChoices(namedChoices(['weekly'])),
    )
    .addStringOption(paceOption(en('commands.tournament.pace'))),

  execute(interaction, context) {
    const { format, starts, repeat } = optionsOf(interaction, schema);
    if (repeat && !context.caller.isManager) return refuse(interaction, 'not-manager');
    if (repeat && starts === undefined) return refuse(interaction, 'repeat-needs-start');
    const time = starts === undefined ? undefined : parseStart(starts, context.app.clock.now());
    if (time && !time.ok) return refuse(interaction, time.reason);
    return openSignUp(
      interaction,
      context,
      format,
      choicesOf(interaction),
      time && { startsAt: time.value, repeats: !!repeat },
    );
  },

  autocomplete: suggestRules,
  components: [...Object.values(buttons), myMatches, checkIn],
  posts,
};
