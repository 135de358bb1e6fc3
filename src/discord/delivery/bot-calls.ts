import type { REST } from 'discord.js';
import pLimit from 'p-limit';
import { Queues } from '../../app/jobs/queues.js';

/**
 * Discord allows the bot's own token 50 calls a second, and counts them as they arrive. So they leave a few at a time,
 * 45 a second, and discord.js's retries have the rest.
 */
const PACE = { calls: 3, everyMs: 67 };
/** When the bot stops, a backlog gets this long. What is left of it is in the store. */
const LAST_CALLS_MS = 2000;

export class Stopping extends Error {}

/** The calls that carry the bot's own token. Channels take turns within a place, and places with each other. */
export class BotCalls {
  private readonly channels = new Queues();
  private readonly places = new Queues();
  private readonly slots = pLimit(PACE.calls);
  private stopAt = Infinity;

  constructor(private readonly rest: REST) {}

  /** Calls with the same `route` share one of Discord's limits, so only the first of them waits for a slot. */
  make<T>(place: string, route: string, call: (rest: REST) => Promise<T>): Promise<T> {
    return this.channels.run(`${place} ${route}`, async () => {
      await this.places.run(place, () => this.takeSlot());
      return call(this.rest);
    });
  }

  stop(): void {
    this.stopAt = performance.now() + LAST_CALLS_MS;
  }

  /** A slot is free again soon after its call began, however long the call takes. */
  private takeSlot(): Promise<void> {
    return new Promise((start, refuse) => {
      void this.slots(async () => {
        if (performance.now() > this.stopAt) return refuse(new Stopping());
        start();
        await new Promise<void>((free) => setTimeout(free, PACE.everyMs));
      });
    });
  }
}
