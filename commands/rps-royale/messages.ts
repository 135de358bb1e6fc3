/** Keeps one message in a royale's channel: it posts each new one, deletes the one before, and edits in the count. */

import { LRUCache } from 'lru-cache';
import { clearRoyale } from '../../src/app/royales/clear.js';
import { forgetOldMessages, noteDeleted, noteNotPosted, notePosted } from '../../src/app/royales/message-notes.js';
import type { StoredRoyale } from '../../src/app/royales/stored-royale.js';
import type { MessageSync } from '../../src/discord/delivery/message-sync.js';
import { isRefusal, readAnswer } from '../../src/discord/errors.js';
import type { View } from '../../src/discord/ui/view.js';
import type { RoyaleEnding } from '../../src/game/royale/royale.js';
import { endingView, winnersIn } from './ending.js';
import { postNewMessage, postRound, roundView } from './round.js';

/** However large the crowd, its picks share these edits. */
const EDIT_EVERY_MS = 3000;
/** Only an edit shows that a message has been deleted, so one is made this often, and at the deadline, in any case. */
const CHECK_EVERY_MS = 9000;
const RETRY_MS = 10_000;

/** Discord's failures that may pass are thrown, and the job then tries again. */
export class RoyaleMessages {
  /** By message id. */
  private readonly sentAt = new LRUCache<string, number>({ max: 1000 });

  constructor(private readonly messages: MessageSync) {}

  private get now(): number {
    return this.messages.app.clock.now();
  }

  /** Gives the time at which to look again, if there will be more to do. */
  async show(stored: StoredRoyale): Promise<number | undefined> {
    const { royale, messageId, clock } = stored;
    if (royale.ending) return this.showEnding(stored, royale.ending);
    if (!messageId || !clock) return this.post(stored);

    await Promise.all([this.edit(stored, messageId, clock.deadline), this.deleteOldMessages(stored)]);
    const next = this.now + EDIT_EVERY_MS;
    return this.now < clock.deadline ? Math.min(next, clock.deadline) : next;
  }

  private async post(stored: StoredRoyale): Promise<number> {
    try {
      this.sentAt.set(await postRound(this.messages, stored), this.now);
      return this.now;
    } catch (error) {
      await noteNotPosted(this.messages.app, stored);
      this.refusalOf(error);
      return this.now + RETRY_MS;
    }
  }

  private async edit(stored: StoredRoyale, messageId: string, deadline: number): Promise<void> {
    const { app, contents } = this.messages;
    const view = roundView(stored, deadline);
    const sentAt = this.sentAt.get(messageId) ?? 0;
    const checkAt = sentAt < deadline ? Math.min(sentAt + CHECK_EVERY_MS, deadline) : sentAt + CHECK_EVERY_MS;
    const dueAt = contents.shows(messageId, view) ? checkAt : Math.min(sentAt + EDIT_EVERY_MS, checkAt);
    if (this.now < dueAt) return;
    this.sentAt.set(messageId, this.now);
    const answer = await this.change(stored, messageId, view);
    if (answer === 'gone') await noteDeleted(app, stored);
    else contents.note(messageId, view);
  }

  /** Where the bot may not post, the last round's message becomes the ending. */
  private async showEnding(stored: StoredRoyale, ending: RoyaleEnding): Promise<number | undefined> {
    const { app } = this.messages;
    const view = endingView(stored, ending);
    if (stored.messageId) {
      // A message that pings has to be plain text at first.
      await Promise.all([this.change(stored, stored.messageId, view), this.deleteOldMessages(stored)]);
      return void (await clearRoyale(app, stored));
    }
    const winners = winnersIn(ending);
    try {
      await postNewMessage(this.messages, stored, { ...view, ...(winners.length > 0 && { ping: winners }) });
    } catch (error) {
      this.refusalOf(error);
      const last = stored.oldMessageIds.at(-1);
      if (!last) return void (await clearRoyale(app, stored));
      await notePosted(app, stored, last);
    }
    return this.now;
  }

  private async deleteOldMessages(stored: StoredRoyale): Promise<void> {
    if (stored.oldMessageIds.length === 0) return;
    await Promise.all(stored.oldMessageIds.map((id) => this.change(stored, id, undefined)));
    await forgetOldMessages(this.messages.app, stored);
  }

  /** Without a view, it deletes the message. */
  private change(stored: StoredRoyale, messageId: string, view: View | undefined): Promise<string> {
    return this.messages.routes.changeInChannel(stored, messageId, view).then(
      () => 'changed',
      (error: unknown) => this.refusalOf(error),
    );
  }

  private refusalOf(error: unknown): ReturnType<typeof readAnswer> {
    if (!isRefusal(error)) throw error;
    const answer = readAnswer(error);
    if (answer === 'ours') this.messages.onError(error, 'royale');
    return answer;
  }
}
