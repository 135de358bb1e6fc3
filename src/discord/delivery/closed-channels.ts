import { LRUCache } from 'lru-cache';
import type { Clock } from '../../app/clock.js';

/** Discord bans an address that is refused too often. */
export const TRY_CLOSED_EVERY_MS = 60 * 60_000;

/** A channel may take one and refuse the other, as an archived thread does. */
type Call = 'post' | 'edit';

/** The channels that have refused the bot, and what is waiting for them. Forgetting one only costs a call or an hour. */
export class ClosedChannels {
  private readonly refusals = new LRUCache<string, number>({ max: 10_000 });
  private readonly waiting = new LRUCache<string, Map<string, () => void>>({ max: 10_000 });

  constructor(private readonly clock: Clock) {}

  /** When to try again, if that is not now. */
  until(channelId: string, call: Call): number | undefined {
    const until = this.refusals.get(`${channelId} ${call}`) ?? 0;
    return until > this.clock.now() ? until : undefined;
  }

  noteRefused(channelId: string, call: Call): number {
    const until = this.clock.now() + TRY_CLOSED_EVERY_MS;
    this.refusals.set(`${channelId} ${call}`, until);
    return until;
  }

  /** `wake` is called once, at the next click or post in the channel. */
  waitFor(channelId: string, name: string, wake: () => void): void {
    this.waiting.set(channelId, (this.waiting.get(channelId) ?? new Map()).set(name, wake));
  }

  /** After a click or a post there, the bot tries again. A post also reopens an archived thread. */
  reopen(channelId: string): void {
    for (const call of ['post', 'edit']) this.refusals.delete(`${channelId} ${call}`);
    const waiting = this.waiting.get(channelId);
    this.waiting.delete(channelId);
    for (const wake of waiting?.values() ?? []) wake();
  }
}
