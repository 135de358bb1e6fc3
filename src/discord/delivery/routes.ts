import { type Client, InteractionWebhook, MessageFlags, MessagePayload, type RequestData, Routes } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { type ActiveGame, type MessageToken, refOf } from '../../app/active-games/games.js';
import type { Clock } from '../../app/clock.js';
import { isDeadToken, readAnswer } from '../errors.js';
import { asEdit, type MessageOptions, type SendTools, send } from '../send.js';
import type { View } from '../ui/view.js';
import type { BotCalls } from './bot-calls.js';

/** A game, or just a channel. */
type Where = ActiveGame | Pick<ActiveGame, 'place' | 'channelId'>;

/** The calls that reach our messages without a click to answer: by a stored token, or through the channel. */
export class MessageRoutes {
  /** By token: settles once its click has been answered, before which Discord does not know the token. */
  readonly unanswered = new Map<string, Promise<unknown>>();
  private readonly spentTokens = new LRUCache<string, 'dead' | 'edits-only'>({ max: 5000 });

  constructor(
    private readonly client: Client,
    readonly asBot: BotCalls,
    readonly tools: SendTools,
    private readonly clock: Clock,
  ) {}

  get botId(): string {
    return (this.client as Client<true>).user.id;
  }

  /** The channels that the gateway has told of. Unlike a request for the list, it includes those hidden from the bot. */
  channelIdsIn(guildId: string): string[] | undefined {
    const channels = this.client.guilds.cache.get(guildId)?.channels.cache;
    return channels && [...channels.filter((channel) => !channel.isThread()).keys()];
  }

  isLive(token: MessageToken | undefined): token is MessageToken {
    return !!token && token.expiresAt > this.clock.now() && this.spentTokens.get(token.token) !== 'dead';
  }

  /** Without a view, it deletes the message. It gives false if the token is of no use. */
  async changeByToken(where: Where, route: MessageToken | undefined, view: View | undefined): Promise<boolean> {
    const id = route?.isOriginal ? '@original' : `${route?.messageId}`;
    const changed = await this.withToken(route, async (webhook) => {
      if (view) await this.send(where, view, (options) => webhook.editMessage(id, asEdit(options, view)));
      else await webhook.deleteMessage(id);
      return true;
    });
    return changed ?? false;
  }

  /** Gives the id of a message that everyone can see, or undefined if this token cannot make one. */
  async followUp(where: Where, route: MessageToken, view: View): Promise<string | undefined> {
    if (this.spentTokens.has(route.token)) return undefined;
    return this.withToken(route, async (webhook) => {
      const message = await this.send(where, view, (options) => webhook.send(options));
      if (!message.flags.has(MessageFlags.Ephemeral)) return message.id;
      // Discord makes it private if the token's user may not use outside apps here.
      this.spentTokens.set(route.token, 'edits-only');
      return webhook.deleteMessage(message.id).then(() => undefined);
    });
  }

  /** Discord answers a repeat of a recent `nonce` with the first message, so a retry or a restart posts nothing twice. */
  post(where: Where, view: View, nonce: string): Promise<{ id: string }> {
    return this.send(where, view, async (options) => {
      const request = await this.requestFor({ ...options, nonce, enforceNonce: true });
      const route = Routes.channelMessages(where.channelId);
      return (await this.asBot.make(where.place, route, (rest) => rest.post(route, request))) as { id: string };
    });
  }

  /** Without a view, it deletes the message. */
  changeInChannel(where: Where, messageId: string, view: View | undefined): Promise<unknown> {
    const { place, channelId } = where;
    const route = Routes.channelMessage(channelId, messageId);
    if (!view) return this.asBot.make(place, `delete ${channelId}`, (rest) => rest.delete(route));
    return this.send(where, view, async (options) => {
      const request = await this.requestFor(asEdit(options, view));
      return this.asBot.make(place, `edit ${channelId}`, (rest) => rest.patch(route, request));
    });
  }

  get(place: string, route: `/${string}`): Promise<unknown> {
    return this.asBot.make(place, route, (rest) => rest.get(route));
  }

  private async withToken<T>(
    route: MessageToken | undefined,
    call: (webhook: InteractionWebhook) => Promise<T>,
  ): Promise<T | undefined> {
    await this.unanswered.get(route?.token ?? '');
    if (!this.isLive(route)) return undefined;
    const client = this.client as Client<true>;
    try {
      return await call(new InteractionWebhook(client, client.application.id, route.token));
    } catch (error) {
      if (readAnswer(error) !== 'closed') throw error;
      this.spentTokens.set(route.token, isDeadToken(error) ? 'dead' : 'edits-only');
      return undefined;
    }
  }

  /** `channel.send` needs a cached channel, which a thread or a DM may not be. */
  private async requestFor(options: MessageOptions & { nonce?: string; enforceNonce?: boolean }): Promise<RequestData> {
    const payload = MessagePayload.create(this.client.user ?? (await this.client.users.fetch('@me')), options);
    const { body, files } = await payload.resolveBody().resolveFiles();
    return { body, files: files ?? undefined };
  }

  private send<T>(where: Where, view: View, deliver: (options: MessageOptions) => Promise<T>): Promise<T> {
    const by = { place: where.place, userId: 'revision' in where ? refOf(where).id : where.channelId };
    return send(view, this.tools, by, deliver);
  }
}
