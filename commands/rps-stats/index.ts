import { SlashCommandBuilder } from 'discord.js';
import { statsOf } from '../../src/app/records/stats.js';
import type { Command } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { personNamed, refuseAbout, userOption } from '../options.js';
import { tells } from './tells.js';
import { statsView } from './views.js';

export const rpsStats: Command = {
  data: new SlashCommandBuilder().setName('rps-stats').setDescription(en('commands.stats')).addUserOption(userOption),

  async execute(interaction, context) {
    const { app, caller, tPublic: t } = context;
    const person = personNamed(interaction, context);
    const stats = await statsOf(app, caller, person);
    if (!stats.ok) return refuseAbout(interaction, context, person, stats.reason);
    return reply(interaction, statsView(t, stats.value, canAttach(interaction)), 'public');
  },

  components: [tells],
};
