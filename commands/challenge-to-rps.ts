import { ApplicationCommandType, ContextMenuCommandBuilder } from 'discord.js';
import { words } from '../src/discord/catalogue/index.js';
import { personOf, type UserCommand } from '../src/discord/request.js';
import { startMatch } from '../src/discord/start-match.js';

export const challengeToRps: UserCommand = {
  definition: new ContextMenuCommandBuilder().setName(words.commands.challenge).setType(ApplicationCommandType.User),

  runOnUser(request) {
    const { targetUser, targetMember } = request.interaction;
    return startMatch(request, { user: targetUser, person: personOf(targetUser, targetMember) }, {});
  },
};
