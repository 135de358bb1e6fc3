import { EventEmitter } from 'node:events';
import { MessageFlags, PermissionFlagsBits } from 'discord-api-types/v10';
import { ApiError } from './api-error.js';
import type { Command } from './command-rules.js';
import { type Guild, newGuild, type Role } from './guild.js';
import { type Content, EMPTY, edited, type MessageBody, pingsOf, textOf, type Upload } from './message-rules.js';

const DISCORD_EPOCH = 1_420_070_400_000;
const { ViewChannel, SendMessages, SendMessagesInThreads, AttachFiles, UseExternalApps } = PermissionFlagsBits;
export const MEMBER_PERMISSIONS = ViewChannel | SendMessages | SendMessagesInThreads | AttachFiles | UseExternalApps;

export interface User {
  id: string;
  name: string;
  username: string;
  isBot?: boolean;
  /** One of the playground's made-up crowd. */
  isInCrowd?: boolean;
  locale?: string;
  permissions: bigint;
}

export interface Channel {
  id: string;
  /** The bot is in a `server` and a `bot-dm`. Elsewhere only its users have installed it. */
  kind: 'server' | 'other-server' | 'bot-dm' | 'dm' | 'group-dm';
  guildId?: string;
  thread?: 'open' | 'archived';
  /**
   * Interactions look as they do in any server, but the bot's own requests are refused. That is so where the app was
   * added without the `bot` scope, and in a private thread that the bot has not been added to.
   */
  isClosedToBot?: boolean;
  botPermissions: bigint;
  /** By role id, what its override here allows. */
  roleOverrides?: Record<string, bigint>;
  /** Text that the server's AutoMod blocks. */
  blocked?: RegExp;
}

export interface Message extends Content {
  id: string;
  channel: Channel;
  author: User;
  /** Set on an ephemeral message. */
  onlyFor?: User;
  pings: string[];
  /** Who ran the command that it answers. */
  command?: { user: User; name: string };
  edits: number;
}

export interface Draft {
  body: MessageBody;
  uploads: Upload[];
}

export const hasBot = ({ kind }: Channel): boolean => kind === 'server' || kind === 'bot-dm';
export const isHidden = ({ botPermissions }: Channel): boolean => !(botPermissions & ViewChannel);
export const sendPermission = ({ thread }: Channel): bigint => (thread ? SendMessagesInThreads : SendMessages);

export type GuildEvent =
  | 'GUILD_CREATE'
  | 'GUILD_DELETE'
  | 'GUILD_ROLE_UPDATE'
  | 'GUILD_ROLE_DELETE'
  | 'GUILD_MEMBER_UPDATE'
  | 'CHANNEL_UPDATE';

/** Everything that the local Discord knows: its people, channels, messages and commands. */
export class World extends EventEmitter<{
  change: [message?: Message];
  guild: [event: GuildEvent, guild: Guild, about?: Role | Channel];
}> {
  readonly users = new Map<string, User>();
  readonly channels = new Map<string, Channel>();
  readonly guilds = new Map<string, Guild>();
  readonly messages = new Map<string, Message>();
  readonly bot: User = { id: '900000000000000001', name: 'rps-bot', username: 'rps-bot', isBot: true, permissions: 0n };
  readonly application = {
    userInstall: true,
    interactionsEndpointUrl: null as string | null,
    /** What the "Add App" button asks for. */
    defaultScopes: ['applications.commands', 'bot'],
    requiresCodeGrant: false,
    isPublic: true,
    privacyPolicyUrl: undefined as string | undefined,
    termsOfServiceUrl: undefined as string | undefined,
  };
  commands: Command[] = [];
  fileSizeLimit = 10 * 2 ** 20;
  private sequence = 0;

  constructor(readonly now: () => number) {
    super();
    this.users.set(this.bot.id, this.bot);
  }

  readonly newId = (): string => `${(BigInt(this.now() - DISCORD_EPOCH) << 22n) + BigInt(this.sequence++ % 2 ** 22)}`;

  /** Ids go by order of arrival, so that people keep their records from one run to the next. */
  addUser(name: string, more: Partial<User> = {}): User {
    const id = `${100_000_000_000_000_000n + BigInt(this.users.size)}`;
    const username = name.toLowerCase().replace(/[^a-z0-9]/g, '') || `user${this.users.size}`;
    const user = { id, name, username, permissions: MEMBER_PERMISSIONS, ...more };
    this.users.set(user.id, user);
    return user;
  }

  /** Each server is made on the next shard. */
  addChannel(kind: Channel['kind'] = 'server', more: Partial<Channel> = {}): Channel {
    const number = BigInt(this.channels.size);
    const guildId = kind.endsWith('server') ? `${(50_000_000_000n + number) << 22n}` : undefined;
    const channel = {
      id: `${300_000_000_000_000_000n + number}`,
      kind,
      guildId,
      botPermissions: MEMBER_PERMISSIONS,
      ...more,
    };
    this.channels.set(channel.id, channel);
    if (channel.guildId && !this.guilds.has(channel.guildId)) {
      const guild = newGuild(channel.guildId, this.bot.id);
      this.guilds.set(guild.id, guild);
      if (this.hasBotIn(guild)) this.emit('guild', 'GUILD_CREATE', guild);
    }
    return channel;
  }

  channelsOf({ id }: Guild): Channel[] {
    return [...this.channels.values()].filter(({ guildId }) => guildId === id);
  }

  hasBotIn(guild: Guild): boolean {
    return this.channelsOf(guild).some(hasBot);
  }

  /** Adds the bot to a server, or removes it. Its members keep their own installs of the app. */
  setBotIn(guild: Guild, isIn: boolean): void {
    for (const channel of this.channelsOf(guild)) channel.kind = isIn ? 'server' : 'other-server';
    if (isIn) guild.joinedAt = this.now();
    this.emit('guild', isIn ? 'GUILD_CREATE' : 'GUILD_DELETE', guild);
  }

  setUnavailable(guild: Guild, isUnavailable: boolean): void {
    guild.isUnavailable = isUnavailable;
    this.emit('guild', isUnavailable ? 'GUILD_DELETE' : 'GUILD_CREATE', guild);
  }

  addRole(guild: Guild, name: string, more: Partial<Role> = {}): Role {
    const { length } = guild.roles;
    const role = { id: `${BigInt(guild.id) + BigInt(length)}`, name, position: 1, permissions: 0n, ...more };
    guild.roles.push(role);
    return role;
  }

  editRole(guild: Guild, role: Role, changes: Partial<Role>): void {
    Object.assign(role, changes);
    if (this.hasBotIn(guild)) this.emit('guild', 'GUILD_ROLE_UPDATE', guild, role);
  }

  setBotRoles(guild: Guild, roles: Role[]): void {
    guild.memberRoles.set(
      this.bot.id,
      [guild.roles[1], ...roles].map(({ id }) => id),
    );
    this.emit('guild', 'GUILD_MEMBER_UPDATE', guild);
  }

  overrideRole(guild: Guild, channel: Channel, role: Role, allowed: bigint): void {
    channel.roleOverrides = { ...channel.roleOverrides, [role.id]: allowed };
    this.emit('guild', 'CHANNEL_UPDATE', guild, channel);
  }

  deleteRole(guild: Guild, role: Role): void {
    guild.roles.splice(guild.roles.indexOf(role), 1);
    for (const [userId, held] of guild.memberRoles)
      guild.memberRoles.set(
        userId,
        held.filter((id) => id !== role.id),
      );
    if (this.hasBotIn(guild)) this.emit('guild', 'GUILD_ROLE_DELETE', guild, role);
  }

  post(
    channel: Channel,
    draft: Draft,
    more: Pick<Message, 'onlyFor' | 'command'> & { isBotMessage?: boolean },
  ): Message {
    const content = this.accept(channel, { ...EMPTY, flags: more.onlyFor ? MessageFlags.Ephemeral : 0 }, draft);
    const pings = pingsOf(content, draft.body, more.isBotMessage ?? false);
    return this.add({ ...content, channel, author: this.bot, onlyFor: more.onlyFor, command: more.command, pings });
  }

  add(made: Omit<Message, 'id' | 'edits'>): Message {
    const message = { ...made, id: this.newId(), edits: 0 };
    this.messages.set(message.id, message);
    this.emit('change', message);
    return message;
  }

  /** An edit never pings. */
  edit(message: Message, draft: Draft): Message {
    Object.assign(message, this.accept(message.channel, message, draft), { edits: message.edits + 1 });
    this.emit('change', message);
    return message;
  }

  remove(message: Message): void {
    this.messages.delete(message.id);
    this.emit('change');
  }

  private accept(channel: Channel, old: Content, { body, uploads }: Draft): Content {
    if (uploads.length > 0 && !(channel.botPermissions & AttachFiles)) throw new ApiError('missingPermissions');
    if (uploads.some(({ data }) => data.length > this.fileSizeLimit)) throw new ApiError('tooLarge');
    const content = edited(old, body, uploads, this.newId);
    if (channel.blocked?.test(textOf(content))) throw new ApiError('autoMod');
    return content;
  }
}
