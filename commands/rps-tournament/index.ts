import { ApplicationIntegrationType, InteractionContextType, SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import type { Command } from '../../src/discord/command.js';
import { refuse } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { isVisible } from '../../src/discord/ui/user-text.js';
import { ok } from '../../src/game/result.js';
import { MAX_START_LENGTH } from '../../src/game/start-time.js';
import { FORMATS, MAX_ENTRANTS, MIN_ENTRANTS } from '../../src/game/tournament.js';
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
import { manage, setClock } from './manage.js';
import { myMatches } from './my-matches.js';
import { posts } from './posts.js';
import { openSignUp } from './start.js';
import { readStart, suggestStart } from './starts.js';

const schema = z.object({
  format: z.enum(FORMATS).default('single'),
  starts: z.string().optional(),
  repeat: z.string().optional(),
  size: z.int().optional(),
  prize: z.string().trim().optional(),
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
    .addStringOption((option) => titleOption(option).setName('prize').setDescription(en('commands.tournament.prize'))),

  async execute(interaction, context) {
    const { format, starts, repeat, size, prize } = optionsOf(interaction, schema);
    if (repeat && !context.caller.isManager) return refuse(interaction, 'not-manager');
    if (repeat && starts === undefined) return refuse(interaction, 'repeat-needs-start');
    const start = starts === undefined ? ok(undefined) : await readStart(context, starts);
    if (!start.ok) return refuse(interaction, start.reason);
    const weekly = repeat ? { misses: 0, timeZone: start.value?.timeZone } : undefined;
    const plan = {
      format,
      size,
      prize: prize && isVisible(prize) ? prize : undefined,
      startsAt: start.value?.at,
      weekly,
    };
    return openSignUp(interaction, context, plan, choicesOf(interaction));
  },

  autocomplete: (interaction, context) =>
    (interaction.options.getFocused(true).name === 'starts' ? suggestStart : suggestRules)(interaction, context),
  components: [...Object.values(buttons), myMatches, checkIn, manage, setClock],
  posts,
};
