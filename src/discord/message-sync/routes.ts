import { type Client, InteractionWebhook, MessagePayload, type REST, type RequestData, Routes } from 'discord.js';
import { type ActiveGame, type MessageToken, refOf } from '../../app/matches/active-games.js';
import { channelProblem } from '../errors.js';
import { asEdit, type MessageOptions, type SendTools, send } from '../send.js';
import type { View } from '../ui/view.js';

/** A game, or just a channel. */
type Where = ActiveGame | Pick<ActiveGame, 'place' | 'channelId'>;

/** The ways to reach our messages without a click to answer: by a stored token, or through the channel. */
export class MessageRoutes {
  /** `botRest` carries the bot's own token, and keeps to Discord's 50 requests a second. */
  constructor(
    private readonly client: Client,
    readonly botRest: REST,
    readonly tools: SendTools,
  ) {}

  get botId(): string {
    return (this.client as Client<true>).user.id;
  }

  editByToken(where: Where, { token, messageId, isOriginal }: MessageToken, view: View): Promise<unknown> {
    return this.send(where, view, (options) =>
      this.webhook(token).editMessage(isOriginal ? '@original' : messageId, asEdit(options)),
    );
  }

  followUp(where: Where, token: string, view: View): Promise<{ id: string }> {
    return this.send(where, view, (options) => this.webhook(token).send(options));
  }

  /** Discord answers a repeat of a recent `nonce` with the first message, so a retry or a restart posts nothing twice. */
  post(where: Where, view: View, nonce: string): Promise<{ id: string }> {
    return this.send(where, view, async (options) => {
      const request = await this.requestFor({ ...options, nonce, enforceNonce: true });
      return (await this.botRest.post(Routes.channelMessages(where.channelId), request)) as { id: string };
    });
  }

  editInChannel(where: Where, messageId: string, view: View): Promise<unknown> {
    return this.send(where, view, async (options) =>
      this.botRest.patch(Routes.channelMessage(where.channelId, messageId), await this.requestFor(asEdit(options))),
    );
  }

  /** Asking takes Read Message History. Without that we cannot tell, and say no. */
  isDeleted(where: Where, messageId: string): Promise<boolean> {
    return this.botRest.get(Routes.channelMessage(where.channelId, messageId)).then(
      () => false,
      (error: unknown) => channelProblem(error) === 'deleted',
    );
  }

  deleteInChannel(where: Where, messageId: string): Promise<unknown> {
    return this.botRest.delete(Routes.channelMessage(where.channelId, messageId));
  }

  deleteByToken({ token, messageId }: MessageToken): Promise<unknown> {
    return this.webhook(token).deleteMessage(messageId);
  }

  private webhook(token: string): InteractionWebhook {
    const { application, rest, options } = this.client as Client<true>;
    // With no `channels`, as on a WebhookClient, discord.js does not build a Message from each answer.
    return new InteractionWebhook({ rest, options } as Client<true>, application.id, token);
  }

  /** `channel.send` needs a cached channel, and we cache none. */
  private async requestFor(options: MessageOptions & { nonce?: string; enforceNonce?: boolean }): Promise<RequestData> {
    const payload = MessagePayload.create((this.client as Client<true>).user, options);
    const { body, files } = await payload.resolveBody().resolveFiles();
    return { body, files: files ?? undefined };
  }

  private send<T>(where: Where, view: View, deliver: (options: MessageOptions) => Promise<T>): Promise<T> {
    return send(
      view,
      this.tools,
      { place: where.place, userId: 'revision' in where ? refOf(where).id : where.channelId },
      deliver,
    );
  }
}
