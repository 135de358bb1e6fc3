import { InteractionContextType, PermissionFlagsBits, SlashCommandBuilder } from 'discord.js';
import { currentSeason, setRemoved } from '../../src/app/records/seasons.js';
import { removeRules, rulesetId, rulesToEdit } from '../../src/app/settings/custom-rules.js';
import { changeSettings, PICK_SECONDS } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { refuse, reply, showModal } from '../../src/discord/reply.js';
import { english as en } from '../../src/discord/translator.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { lines, notice } from '../../src/discord/ui/view.js';
import { isBuiltIn } from '../../src/game/rulesets.js';
import {
  aiOption,
  choicesOf,
  firstToOption,
  paceOption,
  personNamed,
  refuseAbout,
  rulesOption,
  suggestRules,
} from '../options.js';
import { characterName } from '../rps/characters.js';
import * as buttons from './buttons.js';
import { rulesModal } from './views.js';

export const rpsAdmin: Command = {
  data: new SlashCommandBuilder()
    .setName('rps-admin')
    .setDescription(en('commands.admin.description'))
    .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
    .setContexts(InteractionContextType.Guild)
    .addSubcommand((command) =>
      command
        .setName('settings')
        .setDescription(en('commands.admin.settings'))
        .addIntegerOption(firstToOption)
        .addStringOption(aiOption('ai', en('commands.admin.ai')))
        .addIntegerOption((option) =>
          option
            .setName('pick_seconds')
            .setDescription(en('commands.admin.pickSeconds'))
            .setMinValue(PICK_SECONDS.min)
            .setMaxValue(PICK_SECONDS.max),
        )
        .addStringOption(rulesOption)
        .addStringOption(paceOption(en('commands.admin.pace'))),
    )
    .addSubcommand((command) => command.setName('new-season').setDescription(en('commands.admin.newSeason')))
    .addSubcommand((command) =>
      command
        .setName('remove-player')
        .setDescription(en('commands.admin.removePlayer'))
        .addUserOption((option) => option.setName('user').setDescription(en('commands.admin.user')).setRequired(true))
        .addBooleanOption((option) => option.setName('undo').setDescription(en('commands.admin.undo'))),
    )
    .addSubcommand((command) => command.setName('add-rules').setDescription(en('commands.admin.addRules')))
    .addSubcommand((command) =>
      command
        .setName('edit-rules')
        .setDescription(en('commands.admin.editRules'))
        .addStringOption((option) => rulesOption(option).setRequired(true)),
    )
    .addSubcommand((command) =>
      command
        .setName('remove-rules')
        .setDescription(en('commands.admin.removeRules'))
        .addStringOption((option) => rulesOption(option).setRequired(true)),
    ),

  async execute(interaction, context) {
    const { app, caller, t } = context;
    const { options } = interaction;
    const { place } = caller;
    // A server can override who sees a command, so its default permission is no guard.
    if (!caller.isManager) return refuse(interaction, 'not-manager');
    switch (options.getSubcommand()) {
      case 'settings': {
        const changes = { ...choicesOf(interaction), pickSeconds: options.getInteger('pick_seconds') ?? undefined };
        const result = await changeSettings(app, place, changes);
        if (!result.ok) return refuse(interaction, result.reason);
        const { rules } = result.value;
        const settings = t('admin.settings', {
          ...result.value,
          ai: `${characterName(t, result.value.ai)} (${result.value.ai})`,
          pace: t(`paces.${result.value.pace ?? 'live'}`),
          rules: plain(rules),
        });
        return reply(interaction, notice(lines(settings, !isBuiltIn(rules) && t('admin.customDefault'))));
      }
      case 'new-season': {
        const season = await currentSeason(app, place);
        return reply(interaction, confirmView(t, t('admin.askSeason', { season }), buttons.newSeason.id(season)));
      }
      case 'remove-player': {
        const removed = !options.getBoolean('undo');
        const person = personNamed(interaction, context);
        const result = await setRemoved(app, place, person.id, removed);
        if (!result.ok) return refuseAbout(interaction, context, person, result.reason);
        return reply(
          interaction,
          notice(t(removed ? 'admin.removed' : 'admin.restored', { name: plain(person.name) })),
        );
      }
      case 'edit-rules': {
        const draft = await rulesToEdit(app, place, options.getString('rules', true));
        if (!draft.ok) return refuse(interaction, draft.reason);
        return showModal(
          interaction,
          rulesModal(t, draft.value, buttons.editedRulesForm.id(rulesetId(draft.value.name))),
        );
      }
      case 'add-rules':
        return showModal(interaction, rulesModal(t));
      case 'remove-rules': {
        const result = await removeRules(app, place, options.getString('rules', true));
        if (!result.ok) return refuse(interaction, result.reason);
        const { name, wasDefault } = result.value;
        return reply(
          interaction,
          notice(lines(t('admin.rulesRemoved', { name: plain(name) }), wasDefault && t('admin.defaultReset'))),
        );
      }
      default:
        return refuse(interaction, 'unknown-control');
    }
  },

  autocomplete: (interaction, context) =>
    suggestRules(
      interaction,
      context,
      (name) => interaction.options.getSubcommand() === 'settings' || !isBuiltIn(name),
    ),
  components: Object.values(buttons),
};
