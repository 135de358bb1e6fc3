import {
  type APIApplicationCommandOptionChoice,
  type APIMessage,
  type APIModalInteractionResponseCallbackData,
  type Interaction,
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
} from 'discord.js';
import type { TokenRoute } from '../app/live.js';
import type { Api, Ready, Visibility } from './api.js';
import { words } from './catalogue/index.js';
import { isAlreadyAnswered, isTooLate } from './errors.js';
import { type Message, notice } from './message.js';

/** Discord allows 3 s, and the rest is left for the network. */
const DEFER_AFTER_MS = 1800;
/** A token lasts 15 minutes. */
const TOKEN_MS = 14 * 60_000;

/** A message that reached Discord. */
export interface Sent extends TokenRoute {
  /** Discord makes a public message private where the user may not use outside apps. */
  isPrivate: boolean;
}

/**
 * Gives an interaction its one callback in time, however slow the work is, and sends what follows by whichever
 * route is then open. Each method returns undefined if Discord has given up on the interaction.
 */
export class Responder {
  private state: 'fresh' | 'loading' | 'acknowledged' | 'lost' = 'fresh';
  private turn: Promise<unknown> = Promise.resolve();
  private readonly watchdog = setTimeout(() => void this.acknowledge().catch(this.events.onError), DEFER_AFTER_MS);
  private readonly expiresAt: number;

  constructor(
    private readonly api: Api,
    private readonly interaction: Interaction,
    now: number,
    private readonly events: { onAcknowledged(): void; onError(error: unknown): void },
  ) {
    this.expiresAt = now + TOKEN_MS;
  }

  /** A new message. */
  async reply(message: Message, visibility: Visibility = 'private'): Promise<Sent | undefined> {
    const { api, interaction } = this;
    const ready = await api.prepare(message);
    return this.inTurn(async () => {
      if (this.state === 'lost') return undefined;
      if (this.state === 'loading') return this.replaceLoading(ready, visibility);
      if (this.state === 'acknowledged')
        return this.sent(await api.followUp(interaction.token, ready, visibility), false);
      const replied = await this.callback('acknowledged', () => api.reply(interaction, ready, visibility));
      if (this.isLost) return undefined;
      return this.sent(replied ?? (await api.original(RequestMethod.Get, interaction.token)), true);
    });
  }

  /** Changes the message that was clicked. */
  async update(message: Message): Promise<Sent | undefined> {
    const { api, interaction, clicked } = this;
    if (!clicked) return this.reply(message);
    const ready = await api.prepare(message);
    const route = this.sent(clicked, true);
    return this.inTurn(async () => {
      if (this.state === 'fresh') await this.callback('acknowledged', () => api.update(interaction, ready));
      else if (this.state === 'acknowledged') await api.edit(route, ready);
      return this.isLost ? undefined : route;
    });
  }

  /** A modal can only be the callback itself, so this returns false once we have had to defer. */
  showModal(modal: APIModalInteractionResponseCallbackData): Promise<boolean> {
    return this.ifFresh('acknowledged', InteractionResponseType.Modal, modal);
  }

  async suggest(choices: APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    await this.ifFresh('acknowledged', InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  }

  /** Tells Discord that we are working, unless it has already heard from us. */
  async acknowledge(): Promise<void> {
    if (this.interaction.isAutocomplete()) await this.suggest([]);
    else if (this.clicked) await this.ifFresh('acknowledged', InteractionResponseType.DeferredMessageUpdate);
    // We cannot yet know that the answer is fit for everyone, and a message's visibility never changes.
    else
      await this.ifFresh('loading', InteractionResponseType.DeferredChannelMessageWithSource, {
        flags: MessageFlags.Ephemeral,
      });
  }

  async finish(): Promise<void> {
    clearTimeout(this.watchdog);
    if (this.state === 'fresh') await this.acknowledge();
  }

  private get isLost(): boolean {
    return this.state === 'lost';
  }

  private get clicked(): Pick<APIMessage, 'id' | 'flags'> | undefined {
    const message = 'message' in this.interaction ? this.interaction.message : null;
    return message ? { id: message.id, flags: message.flags.bitfield } : undefined;
  }

  private async replaceLoading(ready: Ready, visibility: Visibility): Promise<Sent> {
    const { api, interaction } = this;
    const original = { token: interaction.token, messageId: '', isOriginal: true };
    const filled = await api.edit(
      original,
      visibility === 'private' ? ready : await api.prepare(notice(words.posting)),
    );
    this.state = 'acknowledged';
    if (visibility === 'private') return this.sent(filled, true);
    // Only now is a followup a message of its own, which everyone can see and which can ping.
    const posted = await api.followUp(interaction.token, ready, visibility);
    await api.original(RequestMethod.Delete, interaction.token).catch(this.events.onError);
    return this.sent(posted, false);
  }

  private ifFresh(next: 'loading' | 'acknowledged', type: InteractionResponseType, data?: object): Promise<boolean> {
    return this.inTurn(async () => {
      if (this.state !== 'fresh') return false;
      await this.callback(next, () => this.api.callback(this.interaction, type, data));
      return true;
    });
  }

  private async callback<T>(next: 'loading' | 'acknowledged', send: () => Promise<T>): Promise<T | undefined> {
    let answer: T | undefined;
    try {
      answer = await send();
    } catch (error) {
      if (isTooLate(error)) {
        this.state = 'lost';
        this.events.onError(error);
        return undefined;
      }
      // discord.js resends after a 5xx, and the first try may have landed.
      if (!isAlreadyAnswered(error)) throw error;
    }
    this.state = next;
    this.events.onAcknowledged();
    return answer;
  }

  private sent({ id, flags = 0 as MessageFlags }: Pick<APIMessage, 'id' | 'flags'>, isOriginal: boolean): Sent {
    const { token } = this.interaction;
    return {
      token,
      expiresAt: this.expiresAt,
      messageId: id,
      isOriginal,
      isPrivate: (flags & MessageFlags.Ephemeral) !== 0,
    };
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => {});
    return result;
  }
}
