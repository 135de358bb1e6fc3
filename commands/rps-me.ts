import { type ChatInputCommandInteraction, SlashCommandBuilder } from 'discord.js';
import { exportData } from '../src/app/privacy/export.js';
import { setChallenges } from '../src/app/privacy/preferences.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import { isForbidden } from '../src/discord/errors.js';
import { controlId } from '../src/discord/ids.js';
import { notice } from '../src/discord/message.js';
import type { Handled, Request, SlashCommand } from '../src/discord/request.js';
import { confirmView } from '../src/discord/views/confirm.js';
import { exportMessages } from '../src/discord/views/export.js';

const say = words.commands.me;
const USUAL_FILE_LIMIT = 10 * 2 ** 20;

async function sendExport({ app, caller, interaction, respond }: Request<ChatInputCommandInteraction>): Handled {
  const data = await exportData(app, caller.person.id);
  try {
    for (const message of await exportMessages(data, interaction.attachmentSizeLimit || USUAL_FILE_LIMIT))
      await respond.reply(message);
    return undefined;
  } catch (error) {
    if (isForbidden(error)) return 'cannot-attach';
    throw error;
  }
}

export const rpsMe: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-me')
    .setDescription(say.description)
    .addSubcommand((command) => command.setName('export').setDescription(say.export))
    .addSubcommand((command) => command.setName('delete').setDescription(say.delete))
    .addSubcommand((command) =>
      command
        .setName('challenges')
        .setDescription(say.challenges)
        .addBooleanOption((option) => option.setName('allow').setDescription(say.allow)),
    ),

  async run(request) {
    const { app, caller, interaction } = request;
    switch (interaction.options.getSubcommand()) {
      case 'export':
        return sendExport(request);
      case 'delete':
        return answer(request, {}, () => confirmView(words.me.askErase, controlId('erase')));
      case 'challenges': {
        const isOn = await setChallenges(app, caller.person.id, interaction.options.getBoolean('allow') ?? undefined);
        return answer(request, isOn, () => notice(isOn ? words.me.challengesOn : words.me.challengesOff));
      }
      default:
        return 'unknown-control';
    }
  },
};
