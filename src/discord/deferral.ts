/** Gives every interaction its one callback in time: https://discord.com/developers/docs/interactions/receiving-and-responding */

import { type BaseInteraction, type Interaction, MessageFlags, type RepliableInteraction } from 'discord.js';
import { isAlreadyAnswered, isRefusal, isTooLate } from './errors.js';

/** Discord allows 3 s, and the rest is left for the network. */
const DEFER_AFTER_MS = 1800;

export interface DeferralEvents {
  onAcknowledged(): void;
  onError(error: unknown): void;
}

export const isFromMessage = (interaction: BaseInteraction): boolean =>
  interaction.isMessageComponent() || (interaction.isModalSubmit() && interaction.isFromMessage());

/** Defers an interaction if its handler is slow, and copes with a callback that we did not hear of. */
export class Deferral {
  /** Discord has given up on the interaction, and its token is void. */
  isLost = false;
  private settle = (): void => {};
  /** Settles once Discord has had its one callback, or never will. */
  readonly settled = new Promise<void>((resolve) => {
    this.settle = resolve;
  });
  private readonly timer = setTimeout(() => void this.defer(), DEFER_AFTER_MS);
  private deferring: Promise<void> | undefined;
  private isAnswered = false;
  private hasUnknownAnswer = false;

  constructor(
    private readonly interaction: Interaction,
    private readonly events: DeferralEvents,
    /** Discord rations followups, so a crowd's clicks are deferred as replies, which are filled in by an edit. */
    private defersAsReply = false,
  ) {}

  /**
   * Makes `call` the callback, unless there has been one. Then it gives `'answered'` if that was ours, and
   * `'unknown'` if it was another process's or a try of ours whose reply got lost (error 40060).
   */
  async callback<T>(call: () => Promise<T>): Promise<T | 'answered' | 'unknown'> {
    clearTimeout(this.timer);
    await this.deferring;
    try {
      if (!this.isAnswered) {
        const answer = await call();
        this.acknowledged();
        return answer;
      }
    } catch (error) {
      // discord.js resends after a 5xx, and one of its tries may have landed. A deferral finds out.
      if (!isRefusal(error)) await this.defer();
      else if (isAlreadyAnswered(error) || isTooLate(error)) this.failed(error);
      else throw error;
    }
    const outcome = this.hasUnknownAnswer ? 'unknown' : 'answered';
    this.hasUnknownAnswer = false;
    return outcome;
  }

  /** Tells Discord that we are working, unless it has already heard from us. */
  async defer(isPublic = false): Promise<void> {
    clearTimeout(this.timer);
    if (this.isAnswered) return;
    this.deferring ??= this.sendDeferral(isPublic).then(
      () => this.acknowledged(),
      (error: unknown) => this.failed(error),
    );
    await this.deferring;
  }

  /** Defers a click that will get no message. */
  deferUpdate(): Promise<void> {
    this.defersAsReply = false;
    return this.defer();
  }

  private sendDeferral(isPublic: boolean): Promise<unknown> {
    const { interaction } = this;
    if (interaction.isAutocomplete()) return interaction.respond([]);
    if ('deferUpdate' in interaction && isFromMessage(interaction) && !this.defersAsReply)
      return interaction.deferUpdate();
    // A message's visibility never changes, so it is private unless we know that the answer is fit for everyone.
    return interaction.deferReply(isPublic ? {} : { flags: MessageFlags.Ephemeral });
  }

  private acknowledged(): void {
    this.isAnswered = true;
    this.settle();
    this.events.onAcknowledged();
  }

  private failed(error: unknown): void {
    this.isAnswered = true;
    this.settle();
    this.isLost = isTooLate(error);
    this.hasUnknownAnswer = !this.isLost;
    // Without this, discord.js refuses to use the token, which is all that is left to try.
    (this.interaction as RepliableInteraction).replied = true;
    if (isAlreadyAnswered(error)) this.events.onAcknowledged();
    else this.events.onError(error);
  }
}
