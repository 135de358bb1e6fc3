import { SlashCommandBuilder } from 'discord.js';
import { personOf } from '../../src/discord/caller.js';
import type { Command } from '../../src/discord/command.js';
import { english as en } from '../../src/discord/translator.js';
import * as matchButtons from '../match/buttons.js';
import { pickFromPing } from '../match/pings.js';
import { openProof, proofPage } from '../match/proof.js';
import { aiOption, choicesOf, firstToOption, paceOption, rulesOption, suggestRules, titleOption } from '../options.js';
import * as duelButtons from './duel-buttons.js';
import { newMatchButtons } from './new-match-buttons.js';
import * as rematchButtons from './rematch-buttons.js';
import { answerChallenge, resume, resumeEarlier } from './resume.js';
import { share, soloRematch } from './solo.js';
import { startMatch } from './start.js';

export const rps: Command = {
  data: new SlashCommandBuilder()
    .setName('rps')
    .setDescription(en('commands.rps.description'))
    .addUserOption((option) => option.setName('opponent').setDescription(en('commands.rps.opponent')))
    .addIntegerOption(firstToOption)
    .addStringOption(aiOption('ai', en('commands.rps.ai')))
    .addBooleanOption((option) => option.setName('open').setDescription(en('commands.rps.open')))
    .addStringOption(rulesOption)
    .addStringOption(paceOption(en('commands.rps.pace')))
    .addStringOption((option) => titleOption(option).setName('for').setDescription(en('commands.rps.for'))),

  execute(interaction, context) {
    const { options } = interaction;
    const user = options.getUser('opponent');
    const named = user && { user, person: personOf(user, options.getMember('opponent')) };
    const against = named ?? (options.getBoolean('open') ? 'anyone' : 'bot');
    const choices = choicesOf(interaction);
    const isAgainstAi = against === 'bot' || user?.id === interaction.client.user.id;
    const ignored = [
      ...(choices.ai && !isAgainstAi ? ['ai'] : []),
      ...(choices.pace === 'slow' && isAgainstAi ? ['pace'] : []),
      ...(user && options.getBoolean('open') ? ['open'] : []),
    ];
    return startMatch(interaction, context, against, { ...choices, ignored: ignored.length > 0 ? ignored : undefined });
  },

  autocomplete: suggestRules,
  components: [
    ...newMatchButtons,
    ...Object.values({
      ...matchButtons,
      ...duelButtons,
      ...rematchButtons,
      soloRematch,
      share,

      openProof,
      proofPage,
      pickFromPing,
      answerChallenge,
      resume,
      resumeEarlier,
    }),
  ],
};
