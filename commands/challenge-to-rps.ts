import { ApplicationCommandType, ContextMenuCommandBuilder, type UserContextMenuCommandInteraction } from 'discord.js';
import { personOf } from '../src/discord/caller.js';
import type { Command } from '../src/discord/command.js';
import { startMatch } from './rps/start.js';

export const challengeToRps: Command<UserContextMenuCommandInteraction> = {
  data: new ContextMenuCommandBuilder().setName('Challenge to RPS').setType(ApplicationCommandType.User),

  execute(interaction, context) {
    const { targetUser, targetMember } = interaction;
    return startMatch(interaction, context, { user: targetUser, person: personOf(targetUser, targetMember) }, {});
  },
};
