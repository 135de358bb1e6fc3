import { SlashCommandBuilder } from 'discord.js';
import { erase } from '../../src/app/privacy/erase.js';
import { setChallenges, takesChallenges } from '../../src/app/privacy/preferences.js';
import { defineButton } from '../../src/discord/button.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { lines, notice, small } from '../../src/discord/ui/view.js';
import { unfinishedView } from '../rps/resume.js';
import { sendExport } from './export.js';

const confirmErase = defineButton('erase', [], async (interaction, { app, caller, t, messages }) => {
  messages.update(await erase(app, caller.person.id));
  return update(interaction, notice(t('me.erased')));
});

export const rpsMe: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-me')
    .setDescription(en('commands.me.description'))
    .addSubcommand((command) => command.setName('matches').setDescription(en('commands.me.matches')))
    .addSubcommand((command) => command.setName('export').setDescription(en('commands.me.export')))
    .addSubcommand((command) => command.setName('delete').setDescription(en('commands.me.delete')))
    .addSubcommand((command) =>
      command
        .setName('challenges')
        .setDescription(en('commands.me.challenges'))
        .addBooleanOption((option) => option.setName('allow').setDescription(en('commands.me.allow'))),
    ),

  async execute(interaction, context) {
    const { app, caller, t } = context;
    switch (interaction.options.getSubcommand()) {
      case 'matches':
        return reply(interaction, await unfinishedView(context, t('resume.title')));
      case 'export':
        return sendExport(interaction, context);
      case 'delete': {
        const question = lines(
          t('me.askErase'),
          small(t('me.whatStays')),
          !(await takesChallenges(app, caller.person.id)) && t('me.challengesReset'),
        );
        return reply(interaction, confirmView(t, question, confirmErase.id()));
      }
      case 'challenges': {
        const isOn = await setChallenges(app, caller.person.id, interaction.options.getBoolean('allow') ?? undefined);
        return reply(interaction, notice(t(isOn ? 'me.challengesOn' : 'me.challengesOff')));
      }
      default:
        return refuse(interaction, 'unknown-control');
    }
  },

  components: [confirmErase],
};
