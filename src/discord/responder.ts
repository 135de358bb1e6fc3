import {
  type APIApplicationCommandOptionChoice,
  type APIMessage,
  type APIModalInteractionResponseCallbackData,
  type Interaction,
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
} from 'discord.js';
import type { TokenRoute } from '../app/matches/active-games.js';
import type { Api, Ready, Visibility } from './api.js';
import { words } from './catalogue/index.js';
import { isAlreadyAnswered, isFinal, isTooLate } from './errors.js';
import { type Message, notice } from './message.js';

/** Discord allows 3 s, and the rest is left for the network. */
const DEFER_AFTER_MS = 1800;
/** A token lasts 15 minutes. */
const TOKEN_MS = 14 * 60_000;

type Answered = 'loading' | 'acknowledged';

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
  private state: 'fresh' | Answered | 'lost' = 'fresh';
  /** The state that we are in if a callback whose answer was lost did land. */
  private perhaps: Answered | undefined;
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
      if (this.perhaps) await this.defer();
      if (this.state === 'lost') return undefined;
      if (this.state === 'loading') return this.replaceLoading(ready, visibility);
      if (this.state === 'acknowledged')
        return this.sent(await api.followUp(interaction.token, ready, visibility), false);
      const replied = await this.callback('acknowledged', () => api.reply(interaction, ready, visibility));
      if (this.isLost) return undefined;
      const original = this.sent(replied ?? (await api.original(RequestMethod.Get, interaction.token)), true);
      // Another process answered first, in public. That message must never be taken for a private one.
      const isSomeoneElses = !replied && visibility === 'private' && !original.isPrivate;
      return isSomeoneElses ? this.sent(await api.followUp(interaction.token, ready, visibility), false) : original;
    });
  }

  /** Changes the message that was clicked. */
  async update(message: Message): Promise<Sent | undefined> {
    const { api, interaction, clicked } = this;
    if (!clicked) return this.reply(message);
    const ready = await api.prepare(message);
    const route = this.sent(clicked, true);
    return this.inTurn(async () => {
      if (this.perhaps) await this.defer();
      if (this.state === 'fresh') await this.callback('acknowledged', () => api.update(interaction, ready));
      else if (this.state === 'acknowledged') await api.edit(route, ready);
      return this.isLost ? undefined : route;
    });
  }

  /** A modal can only be the callback itself, so this returns false once we have had to defer. */
  showModal(modal: APIModalInteractionResponseCallbackData): Promise<boolean> {
    return this.inTurn(() => this.ifFresh('acknowledged', InteractionResponseType.Modal, modal));
  }

  async suggest(choices: APIApplicationCommandOptionChoice<string>[]): Promise<void> {
    await this.inTurn(() =>
      this.ifFresh('acknowledged', InteractionResponseType.ApplicationCommandAutocompleteResult, { choices }),
    );
  }

  async finish(): Promise<void> {
    clearTimeout(this.watchdog);
    if (this.state === 'fresh') await this.acknowledge();
  }

  /** Tells Discord that we are working, unless it has already heard from us. */
  private async acknowledge(): Promise<void> {
    await (this.interaction.isAutocomplete() ? this.suggest([]) : this.inTurn(() => this.defer()));
  }

  private defer(): Promise<boolean> {
    if (this.clicked) return this.ifFresh('acknowledged', InteractionResponseType.DeferredMessageUpdate);
    // We cannot yet know that the answer is fit for everyone, and a message's visibility never changes.
    return this.ifFresh('loading', InteractionResponseType.DeferredChannelMessageWithSource, {
      flags: MessageFlags.Ephemeral,
    });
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

  private async ifFresh(next: Answered, type: InteractionResponseType, data?: object): Promise<boolean> {
    if (this.state !== 'fresh') return false;
    await this.callback(next, () => this.api.callback(this.interaction, type, data));
    return true;
  }

  private async callback<T>(next: Answered, send: () => Promise<T>): Promise<T | undefined> {
    let answer: T | undefined;
    try {
      answer = await send();
      this.state = next;
    } catch (error) {
      if (isTooLate(error)) {
        this.state = 'lost';
        this.events.onError(error);
        return undefined;
      }
      if (!isFinal(error)) this.perhaps ??= next;
      // discord.js resends after a 5xx, and an earlier try may have landed.
      if (!isAlreadyAnswered(error)) throw error;
      this.state = this.perhaps ?? next;
    }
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
