import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { jsonOf, type View } from '../ui/view.js';

const digestOf = (view: View): string =>
  hash('sha1', jsonOf(view) + (view.picture ? JSON.stringify(view.picture) : ''), 'base64');

/** What each of our messages shows, by its id, as far as this process knows. Forgetting one only costs an edit. */
export class ShownMessages {
  private readonly digests = new LRUCache<string, string>({ maxSize: 50_000, sizeCalculation: () => 1 });
  private readonly sending = new Map<string, { count: number; hasOverlapped: boolean }>();

  shows(id: string, view: View): boolean {
    return this.digests.get(id) === digestOf(view);
  }

  isSending(id: string): boolean {
    return this.sending.has(id);
  }

  note(id: string, view: View): void {
    this.digests.set(id, digestOf(view));
  }

  forget(id: string): void {
    this.digests.delete(id);
  }

  /** `send` gives something truthy once the message shows the view. */
  async whileSending<T>(id: string, view: View, send: () => Promise<T>): Promise<T> {
    const sending = this.sending.get(id) ?? { count: 0, hasOverlapped: false };
    this.sending.set(id, sending);
    if (++sending.count > 1) sending.hasOverlapped = true;
    this.forget(id);
    const digest = digestOf(view);
    try {
      const sent = await send();
      // Of two edits that were on their way together, either may have landed last.
      if (sent && !sending.hasOverlapped) this.digests.set(id, digest);
      return sent;
    } finally {
      if (--sending.count === 0) this.sending.delete(id);
    }
  }
}
