import { SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { MAX_WATCHED_ROUNDS, watch } from '../../src/app/opponents/watch.js';
import { choose } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { aiOption, aiValue, choicesOf, optionsOf, rulesOption, suggestRules } from '../options.js';
import { watchView } from './views.js';

const schema = z.object({
  first: aiValue,
  second: aiValue,
  rounds: z.int().min(1).max(MAX_WATCHED_ROUNDS).default(100),
});

export const rpsWatch: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-watch')
    .setDescription(en('commands.watch.description'))
    .addStringOption(aiOption('first', en('commands.watch.first'), true))
    .addStringOption(aiOption('second', en('commands.watch.second'), true))
    .addIntegerOption((option) =>
      option
        .setName('rounds')
        .setDescription(en('commands.watch.rounds'))
        .setMinValue(1)
        .setMaxValue(MAX_WATCHED_ROUNDS),
    )
    .addStringOption(rulesOption),

  async execute(interaction, { app, caller, tPublic: t }) {
    const { first, second, rounds } = optionsOf(interaction, schema);
    const chosen = await choose(app, caller.place, choicesOf(interaction));
    const bout = chosen.ok
      ? await watch(app, caller, { names: [first, second], rules: chosen.value.rules, rounds })
      : chosen;
    if (!bout.ok) return refuse(interaction, bout.reason);
    return reply(interaction, watchView(t, bout.value, canAttach(interaction)), 'public');
  },

  autocomplete: suggestRules,
};
