import { SlashCommandBuilder } from 'discord.js';
import { unfinishedMatches } from '../../src/app/matches/resume.js';
import { isAtRung, ladderOf } from '../../src/app/solo/ladder.js';
import type { Command } from '../../src/discord/command.js';
import { reply } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { climb, replay } from './buttons.js';
import { ladderView } from './views.js';

export const rpsLadder: Command = {
  data: new SlashCommandBuilder().setName('rps-ladder').setDescription(en('commands.ladder')),
  async execute(interaction, { app, caller, t }) {
    const [progress, open] = await Promise.all([ladderOf(app, caller.person.id), unfinishedMatches(app, caller)]);
    return reply(
      interaction,
      ladderView(
        t,
        progress,
        open.some((stored) => isAtRung(stored, progress.cleared)),
      ),
    );
  },
  components: [climb, replay],
};
