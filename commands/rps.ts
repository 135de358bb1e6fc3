import { SlashCommandBuilder } from 'discord.js';
import { words } from '../src/discord/catalogue/index.js';
import { personOf, type SlashCommand } from '../src/discord/request.js';
import { startMatch } from '../src/discord/start-match.js';
import { aiOption, choicesOf, firstToOption, rulesOption, suggestRules } from './options.js';

const say = words.commands.rps;

export const rps: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps')
    .setDescription(say.description)
    .addUserOption((option) => option.setName('opponent').setDescription(say.opponent))
    .addIntegerOption(firstToOption)
    .addStringOption(aiOption('ai', say.ai))
    .addBooleanOption((option) => option.setName('open').setDescription(say.open))
    .addStringOption(rulesOption),

  run(request) {
    const { options } = request.interaction;
    const user = options.getUser('opponent');
    const named = user && { user, person: personOf(user, options.getMember('opponent')) };
    return startMatch(
      request,
      named ?? (options.getBoolean('open') ? 'anyone' : 'bot'),
      choicesOf(request.interaction),
    );
  },

  autocomplete: suggestRules,
};
