import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type ActiveGame, refOf } from '../../app/active-games/games.js';
import { jsonOf, type View } from '../ui/view.js';

const digestOf = (view: View): string =>
  hash('sha1', jsonOf(view) + (view.picture ? JSON.stringify(view.picture) : ''), 'base64');

const versionOf = (game: ActiveGame): string => `${refOf(game).id}/${game.revision}`;

export const drawnFrom = (game: ActiveGame, view: View): View => Object.assign(view, { version: versionOf(game) });

/** What each of our messages shows, by its id, as far as this process knows. Forgetting one only costs an edit. */
export class MessageContents {
  private readonly known = new LRUCache<string, { digest: string; version?: string }>({
    maxSize: 50_000,
    sizeCalculation: () => 1,
  });
  private readonly sending = new Map<string, { count: number; hasOverlapped: boolean }>();

  shows(id: string, view: View): boolean {
    return this.known.get(id)?.digest === digestOf(view);
  }

  isDrawnFrom(id: string, game: ActiveGame): boolean {
    return this.known.get(id)?.version === versionOf(game);
  }

  isSending(id: string): boolean {
    return this.sending.has(id);
  }

  note(id: string, view: View): void {
    this.known.set(id, { digest: digestOf(view), version: view.version });
  }

  forget(id: string): void {
    this.known.delete(id);
  }

  /** `isShown` says, from what `send` gave, whether the message now shows the view. */
  async whileSending<T>(
    id: string,
    view: View | undefined,
    send: () => Promise<T>,
    isShown: (sent: T) => boolean = Boolean,
  ): Promise<T> {
    const sending = this.sending.get(id) ?? { count: 0, hasOverlapped: false };
    this.sending.set(id, sending);
    if (++sending.count > 1) sending.hasOverlapped = true;
    this.forget(id);
    const shown = view && { digest: digestOf(view), version: view.version };
    try {
      const sent = await send();
      // Of two edits that were on their way together, either may have landed last.
      if (isShown(sent) && shown && !sending.hasOverlapped) this.known.set(id, shown);
      return sent;
    } finally {
      if (--sending.count === 0) this.sending.delete(id);
    }
  }
}
