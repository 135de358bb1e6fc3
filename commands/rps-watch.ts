import { SlashCommandBuilder } from 'discord.js';
import { z } from 'zod';
import { MAX_WATCHED_ROUNDS, watch } from '../src/app/opponents/watch.js';
import { choose } from '../src/app/settings/settings.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import { canAttach, type SlashCommand } from '../src/discord/request.js';
import { watchView } from '../src/discord/views/watch.js';
import { aiOption, choicesOf, opponentName, optionsOf, rulesOption, suggestRules } from './options.js';

const say = words.commands.watch;
const schema = z.object({
  first: opponentName,
  second: opponentName,
  rounds: z.int().min(1).max(MAX_WATCHED_ROUNDS).default(100),
});

export const rpsWatch: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-watch')
    .setDescription(say.description)
    .addStringOption(aiOption('first', say.first, true))
    .addStringOption(aiOption('second', say.second, true))
    .addIntegerOption((option) =>
      option.setName('rounds').setDescription(say.rounds).setMinValue(1).setMaxValue(MAX_WATCHED_ROUNDS),
    )
    .addStringOption(rulesOption),

  async run(request) {
    const { app, caller, interaction } = request;
    const { first, second, rounds } = optionsOf(interaction, schema);
    const chosen = await choose(app, caller.place, choicesOf(interaction));
    if (typeof chosen === 'string') return chosen;
    if (!app.openingRate.take(caller.person.id)) return 'too-fast';
    return answer(
      request,
      await watch(app, [first, second], chosen.rules, rounds),
      (bout) => watchView(bout, canAttach(request)),
      'public',
    );
  },

  autocomplete: suggestRules,
};
