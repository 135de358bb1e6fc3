import { EventEmitter } from 'node:events';
import { MessageFlags, PermissionFlagsBits } from 'discord-api-types/v10';
import { ApiError } from './api-error.js';
import type { Command } from './command-rules.js';
import { type Content, EMPTY, edited, type MessageBody, pingsOf, textOf, type Upload } from './message-rules.js';

const DISCORD_EPOCH = 1_420_070_400_000;
const { ViewChannel, SendMessages, SendMessagesInThreads, AttachFiles, UseExternalApps } = PermissionFlagsBits;
export const MEMBER_PERMISSIONS = ViewChannel | SendMessages | SendMessagesInThreads | AttachFiles | UseExternalApps;

export interface User {
  id: string;
  name: string;
  username: string;
  isBot?: boolean;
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
export const sendPermission = ({ thread }: Channel): bigint => (thread ? SendMessagesInThreads : SendMessages);

/** Everything that the local Discord knows: its people, channels, messages and commands. */
export class World extends EventEmitter<{ change: [message?: Message] }> {
  readonly users = new Map<string, User>();
  readonly channels = new Map<string, Channel>();
  readonly messages = new Map<string, Message>();
  readonly bot: User = { id: '900000000000000001', name: 'rps-bot', username: 'rps-bot', isBot: true, permissions: 0n };
  readonly application = {
    userInstall: true,
    interactionsEndpointUrl: null as string | null,
    /** What the "Add App" button asks for. */
    defaultScopes: ['applications.commands', 'bot'],
    requiresCodeGrant: false,
    isPublic: true,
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
    return channel;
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
