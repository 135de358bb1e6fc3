import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { currentSeason, setRemoved } from '../src/app/records/seasons.js';
import { removeRules } from '../src/app/settings/custom-rules.js';
import { changeSettings, PICK_SECONDS } from '../src/app/settings/settings.js';
import { answer } from '../src/discord/answer.js';
import { words } from '../src/discord/catalogue/index.js';
import { controlId } from '../src/discord/ids.js';
import { notice } from '../src/discord/message.js';
import { plain } from '../src/discord/plain.js';
import type { SlashCommand } from '../src/discord/request.js';
import { rulesModal } from '../src/discord/views/admin.js';
import { confirmView } from '../src/discord/views/confirm.js';
import { isBuiltIn } from '../src/game/rulesets.js';
import { aiOption, choicesOf, firstToOption, rulesOption, suggestRules } from './options.js';

const say = words.commands.admin;

export const rpsAdmin: SlashCommand = {
  definition: new SlashCommandBuilder()
    .setName('rps-admin')
    .setDescription(say.description)
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .setContexts(InteractionContextType.Guild)
    .addSubcommand((command) =>
      command
        .setName('settings')
        .setDescription(say.settings)
        .addIntegerOption(firstToOption)
        .addStringOption(aiOption('ai', say.ai))
        .addIntegerOption((option) =>
          option
            .setName('pick_seconds')
            .setDescription(say.pickSeconds)
            .setMinValue(PICK_SECONDS.min)
            .setMaxValue(PICK_SECONDS.max),
        )
        .addStringOption(rulesOption),
    )
    .addSubcommand((command) => command.setName('new-season').setDescription(say.newSeason))
    .addSubcommand((command) =>
      command
        .setName('remove-player')
        .setDescription(say.removePlayer)
        .addUserOption((option) => option.setName('user').setDescription(say.user).setRequired(true))
        .addBooleanOption((option) => option.setName('undo').setDescription(say.undo)),
    )
    .addSubcommand((command) => command.setName('add-rules').setDescription(say.addRules))
    .addSubcommand((command) =>
      command
        .setName('remove-rules')
        .setDescription(say.removeRules)
        .addStringOption((option) => rulesOption(option).setRequired(true)),
    ),

  async run(request) {
    const { app, caller, interaction, respond } = request;
    const { options } = interaction;
    const { place } = caller;
    // A server can override who sees a command, so its default permission is no guard.
    if (!caller.isManager) return 'not-manager';
    switch (options.getSubcommand()) {
      case 'settings': {
        const changes = { ...choicesOf(interaction), pickSeconds: options.getInteger('pick_seconds') ?? undefined };
        return answer(request, await changeSettings(app, place, changes), (now) =>
          notice(words.admin.settings(now, plain(now.rules))),
        );
      }
      case 'new-season':
        return answer(request, await currentSeason(app, place), (season) =>
          confirmView(words.admin.askSeason(season), controlId('new-season', season)),
        );
      case 'remove-player': {
        const removed = !options.getBoolean('undo');
        const person = await setRemoved(app, place, options.getUser('user', true).id, removed);
        return answer(request, person, ({ name }) =>
          notice((removed ? words.admin.removed : words.admin.restored)(plain(name))),
        );
      }
      case 'add-rules':
        return (await respond.showModal(rulesModal())) ? undefined : 'busy';
      case 'remove-rules':
        return answer(request, await removeRules(app, place, options.getString('rules', true)), ({ name }) =>
          notice(words.admin.rulesRemoved(plain(name))),
        );
      default:
        return 'unknown-control';
    }
  },

  autocomplete: (request) =>
    suggestRules(request, (name) => request.interaction.options.getSubcommand() !== 'remove-rules' || !isBuiltIn(name)),
};
