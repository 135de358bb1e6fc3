import { SlashCommandBuilder } from 'discord.js';
import { ladderOf } from '../../src/app/solo/ladder.js';
import type { Command } from '../../src/discord/command.js';
import { reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { climb, replay } from './buttons.js';
import { ladderView } from './views.js';

export const rpsLadder: Command = {
  data: new SlashCommandBuilder().setName('rps-ladder').setDescription(en('commands.ladder')),
  execute: async (interaction, { app, caller, t }) =>
    reply(interaction, ladderView(t, await ladderOf(app, caller.person.id))),
  components: [climb, replay],
};
