/** The world's things in the shapes that Discord sends. */

import {
  ChannelFlags,
  ChannelType,
  InteractionContextType,
  OverwriteType,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import type { Guild, Role } from './guild.js';
import type { Interaction } from './interactions.js';
import {
  type Channel,
  type GuildEvent,
  hasBot,
  isHidden,
  MEMBER_PERMISSIONS,
  type Message,
  type User,
  type World,
} from './world.js';

const LONG_AGO = '2020-01-01T00:00:00.000Z';

export const userPayload = ({ id, name, username, isBot }: User): object => ({
  id,
  username,
  global_name: name,
  discriminator: '0',
  avatar: null,
  bot: isBot,
});

export const memberPayload = ({ id, permissions }: User, guild?: Guild): object => ({
  nick: null,
  roles: guild?.memberRoles.get(id) ?? [],
  flags: 0,
  joined_at: LONG_AGO,
  permissions: `${permissions}`,
});

export const rolePayload = ({ permissions, managed = false, ...role }: Role): object => ({
  ...role,
  permissions: `${permissions}`,
  managed,
  color: 0,
  colors: { primary_color: 0, secondary_color: null, tertiary_color: null },
  hoist: false,
  mentionable: false,
  flags: 0,
});

/** What the bot may do in a channel is set by an override of its own. */
export const channelPayload = (channel: Channel, { bot }: World): object => ({
  id: channel.id,
  type: channelTypeOf(channel),
  guild_id: channel.guildId,
  name: 'general',
  flags: 0,
  position: Number(BigInt(channel.id) % 1_000_000n),
  permission_overwrites: [
    ...Object.entries(channel.roleOverrides ?? {}).map(([id, allow]) => ({
      id,
      type: OverwriteType.Role,
      allow: `${allow}`,
      deny: '0',
    })),
    {
      id: bot.id,
      type: OverwriteType.Member,
      allow: `${channel.botPermissions}`,
      deny: `${MEMBER_PERMISSIONS & ~channel.botPermissions}`,
    },
  ],
});

/** The gateway still tells of a channel that the bot cannot view, but only its id, type and position are real. */
const gatewayChannelPayload = (channel: Channel, world: World): object => ({
  ...channelPayload(channel, world),
  ...(isHidden(channel) && {
    name: 'hidden',
    flags: ChannelFlags.ChannelObfuscated,
    permission_overwrites: [
      { id: channel.guildId, type: OverwriteType.Role, allow: '0', deny: `${PermissionFlagsBits.ViewChannel}` },
    ],
  }),
});

export const guildPayload = ({ id, ownerId, roles }: Guild): object => ({
  id,
  name: 'Local server',
  owner_id: ownerId,
  roles: roles.map(rolePayload),
  emojis: [],
  stickers: [],
  features: [],
});

export function guildEventPayload(world: World, event: GuildEvent, guild: Guild, about?: Role | Channel): object {
  const { id, isUnavailable } = guild;
  if (event === 'GUILD_MEMBER_UPDATE')
    return { guild_id: id, ...memberPayload(world.bot, guild), user: userPayload(world.bot) };
  if (about && 'kind' in about) return gatewayChannelPayload(about, world);
  if (about)
    return event === 'GUILD_ROLE_UPDATE'
      ? { guild_id: id, role: rolePayload(about) }
      : { guild_id: id, role_id: about.id };
  if (event === 'GUILD_DELETE') return { id, unavailable: isUnavailable || undefined };
  return {
    ...guildPayload(guild),
    unavailable: false,
    joined_at: guild.joinedAt ? new Date(guild.joinedAt).toISOString() : LONG_AGO,
    system_channel_id: guild.systemChannelId ?? null,
    preferred_locale: guild.locale ?? 'en-US',
    members: [{ ...memberPayload(world.bot, guild), user: userPayload(world.bot) }],
    channels: world
      .channelsOf(guild)
      .filter(({ thread }) => !thread)
      .map((channel) => gatewayChannelPayload(channel, world)),
  };
}

export const messagePayload = ({ id, channel, author, flags, content, components, files }: Message): object => ({
  id,
  type: 0,
  channel_id: channel.id,
  author: userPayload(author),
  flags,
  content,
  components,
  attachments: files.map((file) => ({
    id: file.id,
    filename: file.name,
    size: file.data.length,
    description: file.description,
  })),
  embeds: [],
  mentions: [],
  mention_roles: [],
  mention_everyone: false,
  pinned: false,
  tts: false,
  timestamp: LONG_AGO,
  edited_timestamp: null,
});

export const applicationPayload = ({ bot, application }: World): object => ({
  id: bot.id,
  name: bot.name,
  flags: 0,
  integration_types_config: {
    0: { oauth2_install_params: { scopes: application.defaultScopes, permissions: '0' } },
    ...(application.userInstall && { 1: {} }),
  },
  bot_public: application.isPublic,
  privacy_policy_url: application.privacyPolicyUrl,
  terms_of_service_url: application.termsOfServiceUrl,
  bot_require_code_grant: application.requiresCodeGrant,
  interactions_endpoint_url: application.interactionsEndpointUrl,
});

export function contextOf({ kind, guildId }: Channel): InteractionContextType {
  if (guildId) return InteractionContextType.Guild;
  return kind === 'bot-dm' ? InteractionContextType.BotDM : InteractionContextType.PrivateChannel;
}

export function channelTypeOf({ kind, guildId, thread }: Channel): ChannelType {
  if (guildId) return thread ? ChannelType.PublicThread : ChannelType.GuildText;
  return kind === 'group-dm' ? ChannelType.GroupDM : ChannelType.DM;
}

export function interactionPayload(
  world: World,
  { id, token, type, user, channel, clicked }: Interaction,
  data: object,
): object {
  const { guildId } = channel;
  return {
    id,
    token,
    type,
    data,
    version: 1,
    application_id: world.bot.id,
    context: contextOf(channel),
    channel_id: channel.id,
    channel: { id: channel.id, type: channelTypeOf(channel), guild_id: guildId },
    ...(guildId
      ? { guild_id: guildId, member: { ...memberPayload(user, world.guilds.get(guildId)), user: userPayload(user) } }
      : { user: userPayload(user) }),
    message: clicked && messagePayload(clicked),
    app_permissions: `${channel.botPermissions}`,
    authorizing_integration_owners: hasBot(channel) ? { 0: guildId ?? '0' } : { 1: user.id },
    attachment_size_limit: world.fileSizeLimit,
    entitlements: [],
    locale: user.locale ?? 'en-GB',
    guild_locale: guildId && (world.guilds.get(guildId)?.locale ?? 'en-US'),
  };
}
