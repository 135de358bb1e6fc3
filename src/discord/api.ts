import {
  type APIMessage,
  InteractionResponseType,
  MessageFlags,
  REST,
  type RESTPostAPIInteractionCallbackWithResponseResult,
  type RequestData,
  RequestMethod,
  type RouteLike,
  Routes,
} from 'discord.js';
import type { TokenRoute } from '../app/matches/active-games.js';
import { isCensored, mayBeThePicture } from './errors.js';
import type { Studio } from './images/studio.js';
import type { Attachment, Message } from './message.js';
import { withoutUserText, withUserText } from './plain.js';
import { watchRateLimits } from './rate-limits.js';
import { leanTransport } from './transport.js';

export type Visibility = 'public' | 'private';

export interface InteractionAddress {
  id: string;
  token: string;
}

const WITH_RESPONSE = new URLSearchParams({ with_response: 'true' });
/** Discord takes at most this many ids in `allowed_mentions.users`. */
const MAX_PING_LIST = 100;

/** A message with its picture drawn. */
export interface Ready extends Omit<Message, 'picture'> {
  files: Attachment[];
  textForm?: Ready;
}

function bodyOf({ components, ping = [], files }: Ready, visibility?: Visibility): object {
  return {
    flags: MessageFlags.IsComponentsV2 | (visibility === 'private' ? MessageFlags.Ephemeral : 0),
    components,
    // Users' text cannot hold a mention, so past the list's limit the only mentions to parse are our own.
    allowed_mentions: ping.length > MAX_PING_LIST ? { parse: ['users'] } : { parse: [], users: ping },
    attachments: files.map(({ name, description }, index) => ({ id: `${index}`, filename: name, description })),
  };
}

/** The calls that send and edit messages. Each is tried once more without users' words if AutoMod blocks it. */
export class Api {
  /** Discord exempts token routes from the 50 requests a second, and discord.js does not, so they get their own queue. */
  private readonly tokenRest: REST;

  constructor(
    private readonly botRest: REST,
    private readonly studio: Studio | undefined,
    private readonly applicationId: string,
    private readonly events: { onLongWait(secondsLeft: number): void; onError(error: unknown): void },
  ) {
    // Each token leaves a handler behind, so sweep them often.
    this.tokenRest = new REST({
      api: botRest.options.api,
      globalRequestsPerSecond: Infinity,
      handlerSweepInterval: 5000,
      makeRequest: watchRateLimits(leanTransport(botRest.options.api), events.onLongWait),
    });
  }

  async prepare({ picture, ...message }: Message): Promise<Ready> {
    const files = message.files ?? [];
    if (!picture) return { ...message, files };
    const textForm = { ...message, files, components: picture.textForm };
    const data = await this.studio?.draw(picture.drawing).catch(this.events.onError);
    if (!data) return textForm;
    return { ...message, files: [...files, { name: picture.name, description: picture.alt, data }], textForm };
  }

  async callback({ id, token }: InteractionAddress, type: InteractionResponseType, data?: object): Promise<void> {
    await this.send(RequestMethod.Post, Routes.interactionCallback(id, token), { type, data });
  }

  async reply(
    { id, token }: InteractionAddress,
    message: Ready,
    visibility: Visibility,
  ): Promise<Pick<APIMessage, 'id' | 'flags'>> {
    const body = (ready: Ready): object => ({
      type: InteractionResponseType.ChannelMessageWithSource,
      data: bodyOf(ready, visibility),
    });
    const answer = await this.sendMessage(RequestMethod.Post, Routes.interactionCallback(id, token), body, message, {
      query: WITH_RESPONSE,
    });
    const { interaction, resource } = answer as RESTPostAPIInteractionCallbackWithResponseResult;
    return (
      resource?.message ?? {
        id: interaction.response_message_id ?? '',
        flags: interaction.response_message_ephemeral ? MessageFlags.Ephemeral : undefined,
      }
    );
  }

  async update({ id, token }: InteractionAddress, message: Ready): Promise<void> {
    const body = (ready: Ready): object => ({ type: InteractionResponseType.UpdateMessage, data: bodyOf(ready) });
    await this.sendMessage(RequestMethod.Post, Routes.interactionCallback(id, token), body, message);
  }

  followUp(token: string, message: Ready, visibility: Visibility): Promise<APIMessage> {
    return this.sendMessage(
      RequestMethod.Post,
      Routes.webhook(this.applicationId, token),
      (ready) => bodyOf(ready, visibility),
      message,
    ) as Promise<APIMessage>;
  }

  edit({ token, messageId, isOriginal }: Omit<TokenRoute, 'expiresAt'>, message: Ready): Promise<APIMessage> {
    const route = Routes.webhookMessage(this.applicationId, token, isOriginal ? '@original' : messageId);
    return this.sendMessage(RequestMethod.Patch, route, bodyOf, message) as Promise<APIMessage>;
  }

  original(method: RequestMethod.Get | RequestMethod.Delete, token: string): Promise<APIMessage> {
    const fullRoute = Routes.webhookMessage(this.applicationId, token);
    return this.tokenRest.request({ method, fullRoute, auth: false }) as Promise<APIMessage>;
  }

  /** Discord answers a repeat of a recent `nonce` with the first message, so a retry or a restart posts nothing twice. */
  post(channelId: string, message: Ready, nonce: string): Promise<APIMessage> {
    const body = (ready: Ready): object => ({ ...bodyOf(ready), nonce, enforce_nonce: true });
    return this.sendMessage(RequestMethod.Post, Routes.channelMessages(channelId), body, message, {
      auth: true,
    }) as Promise<APIMessage>;
  }

  async editInChannel(channelId: string, messageId: string, message: Ready): Promise<void> {
    await this.sendMessage(RequestMethod.Patch, Routes.channelMessage(channelId, messageId), bodyOf, message, {
      auth: true,
    });
  }

  async deleteInChannel(channelId: string, messageId: string): Promise<void> {
    await this.botRest.delete(Routes.channelMessage(channelId, messageId));
  }

  close(): void {
    this.tokenRest.clearHandlerSweeper();
    this.tokenRest.clearHashSweeper();
  }

  private async sendMessage(
    method: RequestMethod,
    route: RouteLike,
    body: (ready: Ready) => object,
    message: Ready,
    options?: RequestData,
  ): Promise<unknown> {
    try {
      return await this.send(method, route, body(message), message.files, options);
    } catch (error) {
      if (!message.textForm || !mayBeThePicture(error)) throw error;
      return this.sendMessage(method, route, body, message.textForm, options);
    }
  }

  private async send(
    method: RequestMethod,
    fullRoute: RouteLike,
    body: object,
    files: Attachment[] = [],
    options: RequestData = {},
  ): Promise<unknown> {
    // A 401 on a request that carries the bot's token makes discord.js forget that token, so token routes go without.
    const rest = options.auth ? this.botRest : this.tokenRest;
    const request = (json: string): Promise<unknown> =>
      rest.request({
        method,
        fullRoute,
        auth: false,
        ...options,
        ...(files.length > 0
          ? { files, body: JSON.parse(json) }
          : { body: json, passThroughBody: true, headers: { 'Content-Type': 'application/json' } }),
      });
    const json = JSON.stringify(body);
    try {
      return await request(withUserText(json));
    } catch (error) {
      if (!isCensored(error)) throw error;
      return request(withoutUserText(json));
    }
  }
}
