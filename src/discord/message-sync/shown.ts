import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { View } from '../ui/view.js';

const digests = new WeakMap<View, string>();

function digestOf(view: View): string {
  const digest = digests.get(view) ?? hash('sha1', JSON.stringify([view.components, view.picture]), 'base64');
  digests.set(view, digest);
  return digest;
}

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
    try {
      const sent = await send();
      // Of two edits that were on their way together, either may have landed last.
      if (sent && !sending.hasOverlapped) this.note(id, view);
      return sent;
    } finally {
      if (--sending.count === 0) this.sending.delete(id);
    }
  }
}
