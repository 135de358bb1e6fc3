import { SlashCommandBuilder, subtext } from 'discord.js';
import { erase } from '../../src/app/privacy/erase.js';
import { changePreferences, preferencesOf } from '../../src/app/privacy/preferences.js';
import { defineButton } from '../../src/discord/button.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { english as en, LANGUAGES, translatorFor } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { lines, notice } from '../../src/discord/ui/view.js';
import { languageOption } from '../options.js';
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
    .addSubcommand((command) =>
      command
        .setName('language')
        .setDescription(en('commands.me.language'))
        .addStringOption(languageOption(en('commands.me.whichLanguage'))),
    )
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
          subtext(t('me.whatStays')),
          !(await preferencesOf(app.store, caller.person.id)).challenges && t('me.challengesReset'),
        );
        return reply(interaction, confirmView(t, question, confirmErase.id()));
      }
      case 'challenges': {
        const allow = interaction.options.getBoolean('allow');
        const { challenges: isOn } = await changePreferences(app, caller.person.id, (old) => ({
          challenges: allow ?? !old.challenges,
        }));
        return reply(interaction, notice(t(isOn ? 'me.challengesOn' : 'me.challengesOff')));
      }
      case 'language': {
        const given = interaction.options.getString('language');
        const { language } = await changePreferences(app, caller.person.id, (old) => ({
          language: given === 'auto' ? undefined : (given ?? old.language),
        }));
        const own = translatorFor(language ?? interaction.locale);
        return reply(
          interaction,
          notice(own(language ? 'me.language' : 'me.languageAuto', { language: LANGUAGES[own.language].name })),
        );
      }
      default:
        return refuse(interaction, 'unknown-control');
    }
  },

  components: [confirmErase],
  isOpenToBlocked: true,
};
