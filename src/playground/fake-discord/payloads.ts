/** The world's things in the shapes that Discord sends. */
import { ChannelType, InteractionContextType } from 'discord-api-types/v10';
import type { Interaction } from './interactions.js';
import { type Channel, hasBot, type Message, type User, type World } from './world.js';

const LONG_AGO = '2020-01-01T00:00:00.000Z';

export const userPayload = ({ id, name, username, isBot }: User): object => ({
  id,
  username,
  global_name: name,
  discriminator: '0',
  avatar: null,
  bot: isBot,
});

export const memberPayload = ({ permissions }: User): object => ({
  nick: null,
  roles: [],
  flags: 0,
  joined_at: LONG_AGO,
  permissions: `${permissions}`,
});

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
  bot_require_code_grant: application.requiresCodeGrant,
  interactions_endpoint_url: application.interactionsEndpointUrl,
});

export function contextOf({ kind, guildId }: Channel): InteractionContextType {
  if (guildId) return InteractionContextType.Guild;
  return kind === 'bot-dm' ? InteractionContextType.BotDM : InteractionContextType.PrivateChannel;
}

function channelTypeOf({ kind, guildId, thread }: Channel): ChannelType {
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
      ? { guild_id: guildId, member: { ...memberPayload(user), user: userPayload(user) } }
      : { user: userPayload(user) }),
    message: clicked && messagePayload(clicked),
    app_permissions: `${channel.botPermissions}`,
    authorizing_integration_owners: hasBot(channel) ? { 0: guildId ?? '0' } : { 1: user.id },
    attachment_size_limit: world.fileSizeLimit,
    entitlements: [],
    locale: 'en-GB',
  };
}
