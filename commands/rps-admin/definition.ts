import {
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
  SlashCommandBuilder,
  type SlashCommandSubcommandBuilder,
  type SlashCommandUserOption,
} from 'discord.js';
import { MAX_BAN_DAYS } from '../../src/app/moderation/bans.js';
import { PICK_SECONDS } from '../../src/app/settings/settings.js';
import { english as en, type MessageKey } from '../../src/discord/translator.js';
import { BOARDS } from '../../src/game/ratings/season-stats.js';
import { RANKS } from '../../src/game/ratings/tiers.js';
import { PERIODS, SEASON_LENGTHS } from '../../src/game/time/calendar.js';
import { aiOption, firstToOption, languageOption, namedChoices, paceOption, rulesOption } from '../options.js';

const MAX_ACCOUNT_DAYS = 3650;

const named = (
  command: SlashCommandSubcommandBuilder,
  name: string,
  description: MessageKey,
): SlashCommandSubcommandBuilder => command.setName(name).setDescription(en(description));

const whoOption = (option: SlashCommandUserOption): SlashCommandUserOption =>
  option.setName('user').setDescription(en('commands.admin.user')).setRequired(true);

export const data = new SlashCommandBuilder()
  .setName('rps-admin')
  .setDescription(en('commands.admin.description'))
  .setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild)
  .setContexts(InteractionContextType.Guild)
  .addSubcommand((command) =>
    named(command, 'settings', 'commands.admin.settings')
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
      .addStringOption(paceOption(en('commands.admin.pace')))
      .addStringOption((option) =>
        option.setName('seasons').setDescription(en('commands.admin.seasons')).addChoices(namedChoices(SEASON_LENGTHS)),
      )
      .addStringOption(languageOption(en('commands.admin.language')))
      .addChannelOption((option) =>
        option
          .setName('channel')
          .setDescription(en('commands.admin.channel'))
          .addChannelTypes(ChannelType.GuildText, ChannelType.GuildAnnouncement),
      )
      .addIntegerOption((option) =>
        option
          .setName('min_account_days')
          .setDescription(en('commands.admin.minAccountDays'))
          .setMinValue(0)
          .setMaxValue(MAX_ACCOUNT_DAYS),
      )
      .addBooleanOption((option) => option.setName('daily_post').setDescription(en('commands.admin.dailyPost')))
      .addStringOption((option) =>
        option
          .setName('time_zone')
          .setDescription(en('commands.admin.timeZone'))
          .setAutocomplete(true)
          .setMaxLength(60),
      ),
  )
  .addSubcommand((command) => named(command, 'new-season', 'commands.admin.newSeason'))
  .addSubcommand((command) =>
    named(command, 'standings', 'commands.admin.standings').addIntegerOption((option) =>
      option.setName('season').setDescription(en('commands.admin.season')).setMinValue(1),
    ),
  )
  .addSubcommand((command) =>
    named(command, 'live-board', 'commands.admin.liveBoard')
      .addStringOption((option) =>
        option.setName('board').setDescription(en('commands.leaderboard.board')).addChoices(namedChoices(BOARDS)),
      )
      .addStringOption((option) =>
        option.setName('period').setDescription(en('commands.leaderboard.period')).addChoices(namedChoices(PERIODS)),
      )
      .addBooleanOption((option) => option.setName('stop').setDescription(en('commands.admin.stop'))),
  )
  .addSubcommand((command) =>
    named(command, 'roles', 'commands.admin.roles')
      .addStringOption((option) =>
        option
          .setName('tier')
          .setDescription(en('commands.admin.tier'))
          .addChoices(RANKS.map((value) => ({ name: en(`tiers.${value}`), value }))),
      )
      .addRoleOption((option) => option.setName('role').setDescription(en('commands.admin.role'))),
  )
  .addSubcommand((command) =>
    named(command, 'remove-player', 'commands.admin.removePlayer')
      .addUserOption(whoOption)
      .addBooleanOption((option) => option.setName('undo').setDescription(en('commands.admin.undo'))),
  )
  .addSubcommand((command) =>
    named(command, 'ban', 'commands.admin.ban')
      .addUserOption(whoOption)
      .addIntegerOption((option) =>
        option.setName('days').setDescription(en('commands.admin.days')).setMinValue(1).setMaxValue(MAX_BAN_DAYS),
      )
      .addBooleanOption((option) => option.setName('refund').setDescription(en('commands.admin.refund'))),
  )
  .addSubcommand((command) => named(command, 'unban', 'commands.admin.unban').addUserOption(whoOption))
  .addSubcommand((command) => named(command, 'bans', 'commands.admin.bans'))
  .addSubcommand((command) => named(command, 'add-rules', 'commands.admin.addRules'))
  .addSubcommand((command) =>
    named(command, 'edit-rules', 'commands.admin.editRules').addStringOption((option) =>
      rulesOption(option).setRequired(true),
    ),
  )
  .addSubcommand((command) =>
    named(command, 'remove-rules', 'commands.admin.removeRules').addStringOption((option) =>
      rulesOption(option).setRequired(true),
    ),
  );
