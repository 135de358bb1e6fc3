/** Gives every interaction its one callback in time: https://discord.com/developers/docs/interactions/receiving-and-responding */
import { type BaseInteraction, type Interaction, MessageFlags, type RepliableInteraction } from 'discord.js';
import { isAlreadyAnswered, isFinal, isTooLate } from './errors.js';

/** Discord allows 3 s, and the rest is left for the network. */
const DEFER_AFTER_MS = 1800;

export interface DeferralEvents {
  onAcknowledged(): void;
  onError(error: unknown): void;
}

export const isFromMessage = (interaction: BaseInteraction): boolean =>
  interaction.isMessageComponent() || (interaction.isModalSubmit() && interaction.isFromMessage());

/** Defers an interaction if its handler is slow, and copes with a callback whose answer never reaches us. */
export class Deferral {
  /** Discord has given up on the interaction, and its token is void. */
  isLost = false;
  private readonly timer = setTimeout(() => void this.defer(), DEFER_AFTER_MS);
  private deferring: Promise<unknown> | undefined;
  private isAnswered = false;

  constructor(
    private readonly interaction: Interaction,
    private readonly events: DeferralEvents,
  ) {}

  /**
   * Makes `call` the callback, unless there has been one. It gives `'deferred'` when the caller must use the token
   * instead, and `'landed'` when the call worked but its answer was lost.
   */
  async callback<T>(call: () => Promise<T>): Promise<T | 'deferred' | 'landed'> {
    clearTimeout(this.timer);
    await this.deferring;
    if (this.isAnswered) return 'deferred';
    try {
      const answer = await call();
      this.acknowledged();
      return answer;
    } catch (error) {
      if (isFinal(error) && !isAlreadyAnswered(error) && !isTooLate(error)) throw error;
      // discord.js resends after a 5xx, and one of its tries may have landed. A deferral finds out.
      const outcome = isFinal(error) ? error : await this.defer();
      if (isFinal(error)) this.failed(error);
      if (!isAlreadyAnswered(outcome)) return 'deferred';
      Object.assign(this.interaction, { deferred: false, replied: true });
      return 'landed';
    }
  }

  /** Tells Discord that we are working, unless it has already heard from us. Gives the error, if there is one. */
  defer(): Promise<unknown> {
    clearTimeout(this.timer);
    if (this.isAnswered) return Promise.resolve();
    this.deferring ??= this.sendDeferral().then(
      () => this.acknowledged(),
      (error: unknown) => {
        this.failed(error);
        // It may have landed, and the token is all that is left to try.
        (this.interaction as RepliableInteraction).deferred = true;
        return error;
      },
    );
    return this.deferring;
  }

  private sendDeferral(): Promise<unknown> {
    const { interaction } = this;
    if (interaction.isAutocomplete()) return interaction.respond([]);
    if ('deferUpdate' in interaction && isFromMessage(interaction)) return interaction.deferUpdate();
    // We cannot yet know that the answer is fit for everyone, and a message's visibility never changes.
    return interaction.deferReply({ flags: MessageFlags.Ephemeral });
  }

  private acknowledged(): void {
    this.isAnswered = true;
    this.events.onAcknowledged();
  }

  private failed(error: unknown): void {
    this.isAnswered = true;
    this.isLost = isTooLate(error);
    if (isAlreadyAnswered(error)) this.events.onAcknowledged();
    else this.events.onError(error);
  }
}
