import { SlashCommandBuilder } from 'discord.js';
import { historyPage } from '../../src/app/records/history.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { namedChoices, personNamed, refuseAbout, userOption } from '../options.js';
import { historyComponents, historyView } from './matches.js';
import { showTournaments, tournamentComponents } from './tournaments.js';

export const rpsHistory: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-history')
    .setDescription(en('commands.history'))
    .addUserOption(userOption)
    .addStringOption((option) =>
      option
        .setName('show')
        .setDescription(en('commands.historyShow'))
        .addChoices(namedChoices(['matches', 'tournaments'])),
    ),

  async execute(interaction, context) {
    const { app, caller, t } = context;
    if (interaction.options.getString('show') === 'tournaments')
      return showTournaments(interaction, context, 0, interaction.options.getUser('user')?.id, (view) =>
        reply(interaction, view),
      );
    const person = personNamed(interaction, context);
    const page = await historyPage(app, caller, person.id, 0, person);
    return page.ok
      ? reply(interaction, historyView(t, page.value, (await settingsOf(app.store, caller.place)).timeZone))
      : refuseAbout(interaction, context, person, page.reason);
  },

  components: [...historyComponents, ...tournamentComponents],
};
