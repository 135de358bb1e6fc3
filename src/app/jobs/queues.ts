import pLimit, { type LimitFunction } from 'p-limit';

/** A queue for each key, such as a place or a channel, for as long as it has work. */
export class Queues {
  private readonly byKey = new Map<string, { inTurn: LimitFunction; tasks: number }>();

  constructor(private readonly atOnce = 1) {}

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const queue = this.byKey.get(key) ?? { inTurn: pLimit(this.atOnce), tasks: 0 };
    this.byKey.set(key, queue);
    queue.tasks++;
    try {
      return await queue.inTurn(work);
    } finally {
      if (--queue.tasks === 0) this.byKey.delete(key);
    }
  }
}
