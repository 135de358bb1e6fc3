import { ApplicationCommandType, InteractionResponseType, PermissionFlagsBits } from 'discord-api-types/v10';
import { ApiError, checked, invalid } from './api-error.js';
import { commandList } from './command-rules.js';
import type { Gateway } from './gateway.js';
import { type Guild, setRoleAsBot } from './guild.js';
import type { Interactions } from './interactions.js';
import { parseMessageBody, type Upload } from './message-rules.js';
import {
  applicationPayload,
  channelPayload,
  guildPayload,
  memberPayload,
  messagePayload,
  userPayload,
} from './payloads.js';
import {
  type Channel,
  type Draft,
  hasBot,
  isHidden,
  type Message,
  sendPermission,
  type User,
  type World,
} from './world.js';

export interface ApiRequest {
  method: string;
  /** Without `/api/v10`. */
  path: string;
  query: URLSearchParams;
  authorization?: string;
  /** For the audit log. */
  reason?: string;
  body: unknown;
  uploads: Upload[];
}

/** Returns the response's body, or undefined for a 204. */
type Handler = (request: ApiRequest, ...parameters: string[]) => unknown;

const draftOf = ({ body, uploads }: ApiRequest): Draft => ({ body: parseMessageBody(body), uploads });

/** The REST routes that a bot needs for commands, messages and roles. */
export function restRoutes(
  world: World,
  interactions: Interactions,
  gateway: Gateway,
): (request: ApiRequest) => unknown {
  const byNonce = new Map<string, Message>();

  function channelFor(id: string, needed: (channel: Channel) => bigint): Channel {
    const channel = world.channels.get(id);
    if (!channel) throw new ApiError('unknownChannel');
    if (!hasBot(channel) || channel.isClosedToBot || isHidden(channel)) throw new ApiError('missingAccess');
    if ((channel.botPermissions & needed(channel)) !== needed(channel)) throw new ApiError('missingPermissions');
    return channel;
  }

  function overwriteCommands({ body }: ApiRequest): unknown {
    const list = checked(commandList, body);
    const isEntryPoint = ({ type }: { type: number }): boolean => type === ApplicationCommandType.PrimaryEntryPoint;
    if (world.commands.some(isEntryPoint) && !list.some(isEntryPoint)) throw new ApiError('entryPointRemoved');
    if (!world.application.userInstall && list.some(({ integration_types }) => integration_types?.includes(1))) {
      throw invalid(['integration_types'], 'User install is not enabled');
    }
    const added = {
      application_id: world.bot.id,
      version: world.newId(),
      default_member_permissions: null,
      nsfw: false,
    };
    world.commands = list.map((command) => ({ ...added, ...command, id: world.newId() }));
    world.emit('change');
    return world.commands;
  }

  function callBack({ body, uploads, query }: ApiRequest, id: string, token: string): unknown {
    const { type, callback, original } = interactions.callBack(id, token, body, uploads);
    if (query.get('with_response') !== 'true') return undefined;
    const hasMessage =
      callback === InteractionResponseType.ChannelMessageWithSource ||
      callback === InteractionResponseType.UpdateMessage;
    return {
      interaction: {
        id,
        type,
        response_message_id: original?.id,
        response_message_ephemeral: original?.onlyFor !== undefined,
      },
      resource: { type: callback, message: hasMessage && original ? messagePayload(original) : undefined },
    };
  }

  function post(request: ApiRequest, channelId: string): unknown {
    const channel = channelFor(channelId, sendPermission);
    const draft = draftOf(request);
    const { nonce, enforce_nonce } = draft.body;
    const message =
      (enforce_nonce && nonce && byNonce.get(nonce)) || world.post(channel, draft, { isBotMessage: true });
    if (nonce) byNonce.set(nonce, message);
    channel.thread &&= 'open';
    return messagePayload(message);
  }

  function messageInChannel(channelId: string, id: string): Message {
    const channel = channelFor(channelId, () => 0n);
    const message = world.messages.get(id);
    if (message?.channel !== channel || message.onlyFor) throw new ApiError('unknownMessage');
    if (channel.thread === 'archived') throw new ApiError('threadArchived');
    return message;
  }

  function guildFor(id: string): Guild {
    const guild = world.guilds.get(id);
    if (!guild || !world.hasBotIn(guild) || world.channelsOf(guild).every(({ isClosedToBot }) => isClosedToBot))
      throw new ApiError('unknownGuild');
    return guild;
  }

  function memberOf(guild: Guild, userId: string): User {
    const user = world.users.get(userId);
    if (!user || guild.left.has(userId)) throw new ApiError('unknownMember');
    return user;
  }

  const setRole: Handler = ({ method, reason }, guildId, userId, roleId) => {
    setRoleAsBot(guildFor(guildId), memberOf(guildFor(guildId), userId).id, roleId, method === 'PUT');
    guildFor(guildId).auditLog?.push(reason);
    world.emit('change');
  };

  const app = world.bot.id;
  const withBotToken: Record<string, Handler> = {
    'GET /gateway/bot': () => gateway.description,
    'GET /users/@me': () => userPayload(world.bot),
    'DELETE /users/@me/guilds/*': (_, id) => world.setBotIn(guildFor(id), false),
    'GET /applications/@me': () => applicationPayload(world),
    [`GET /applications/${app}/commands`]: ({ query }) =>
      query.get('with_localizations') === 'true'
        ? world.commands
        : JSON.parse(
            JSON.stringify(world.commands, (key, value) => (key.endsWith('_localizations') ? undefined : value)),
          ),
    [`PUT /applications/${app}/commands`]: overwriteCommands,
    'GET /guilds/*': (_, id) => guildPayload(guildFor(id)),
    'GET /guilds/*/channels': (_, id) =>
      world
        .channelsOf(guildFor(id))
        .filter((channel) => !channel.thread && !isHidden(channel))
        .map((channel) => channelPayload(channel, world)),
    'GET /guilds/*/members/*': (_, id, userId) => memberPayload(memberOf(guildFor(id), userId), guildFor(id)),
    'PUT /guilds/*/members/*/roles/*': setRole,
    'DELETE /guilds/*/members/*/roles/*': setRole,
    'GET /channels/*': (_, id) =>
      channelPayload(
        channelFor(id, () => 0n),
        world,
      ),
    'POST /channels/*/messages': post,
    'GET /channels/*/messages/*': (_, channelId, id) => {
      const channel = channelFor(channelId, () => PermissionFlagsBits.ReadMessageHistory);
      const message = world.messages.get(id);
      if (message?.channel !== channel || message.onlyFor) throw new ApiError('unknownMessage');
      return messagePayload(message);
    },
    'PATCH /channels/*/messages/*': (request, channelId, id) =>
      messagePayload(world.edit(messageInChannel(channelId, id), draftOf(request))),
    'DELETE /channels/*/messages/*': (_, channelId, id) => world.remove(messageInChannel(channelId, id)),
  };
  const withInteractionToken: Record<string, Handler> = {
    'POST /interactions/*/*/callback': callBack,
    [`POST /webhooks/${app}/*`]: (request, token) => messagePayload(interactions.followUp(token, draftOf(request))),
    [`GET /webhooks/${app}/*/messages/*`]: (_, token, id) => messagePayload(interactions.messageOf(token, id)),
    [`PATCH /webhooks/${app}/*/messages/*`]: (request, token, id) =>
      messagePayload(world.edit(interactions.messageOf(token, id), draftOf(request))),
    [`DELETE /webhooks/${app}/*/messages/*`]: (_, token, id) => world.remove(interactions.messageOf(token, id)),
  };
  const routes = Object.entries({ ...withInteractionToken, ...withBotToken }).map(([route, handler]) => ({
    pattern: new RegExp(`^${route.replaceAll('*', '([^/]+)')}$`),
    needsBotToken: route in withBotToken,
    handler,
  }));

  return (request) => {
    for (const { pattern, needsBotToken, handler } of routes) {
      const match = pattern.exec(`${request.method} ${request.path}`);
      if (!match) continue;
      if (needsBotToken && request.authorization !== `Bot ${gateway.token}`) throw new ApiError('unauthorized');
      return handler(request, ...match.slice(1));
    }
    throw new ApiError('notFound');
  };
}
