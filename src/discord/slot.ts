import { hash } from 'node:crypto';
import type { Message } from './message.js';

const digestOf = ({ components, picture }: Message): string =>
  hash('sha1', JSON.stringify([components, picture]), 'base64');

/** What we know of one message on Discord. */
export class Slot {
  /** Clicks being answered, edits on their way and pauses. While there are any, no edit begins. */
  holds = 0;
  failures = 0;
  /** What the message shows, and the latest state of the game that is known to look like that. */
  private shown: { digest: string; state: string } | undefined;
  private writes = 0;
  private isContested = false;

  /** The message to send for a state of the game, or undefined if the right one is there already. */
  due(state: string, render: () => Message): Message | undefined {
    if (this.holds > 0 || this.shown?.state === state) return undefined;
    const message = render();
    if (this.shown?.digest !== digestOf(message)) return message;
    this.shown.state = state;
    return undefined;
  }

  /** `send` resolves to something truthy once the message is there. */
  async write<T>(state: string, message: Message, send: () => Promise<T>): Promise<T> {
    this.isContested = ++this.writes > 1;
    this.doubt();
    const sent = await send().finally(() => this.writes--);
    // Of two writes that were on their way together, either may have landed last.
    if (sent && !this.isContested) this.shown = { digest: digestOf(message), state };
    return sent;
  }

  doubt(): void {
    this.shown = undefined;
  }
}
