import { LRUCache } from 'lru-cache';
import {
  type ActiveGame,
  editGame,
  readGame,
  readIfNewer,
  refOf,
  saveGame,
  withDelivery,
} from '../../app/active-games/games.js';
import { addPost, addressOf } from '../../app/active-games/outbox.js';
import { redraw } from '../../app/active-games/upkeep.js';
import type { App } from '../../app/app.js';
import type { Ref } from '../../app/discord.js';
import { readAnswer } from '../errors.js';
import type { View } from '../ui/view.js';
import { ClosedChannels } from './closed-channels.js';
import { messagesOf, type SyncedMessage } from './game-messages.js';
import { drawnFrom, MessageContents } from './message-contents.js';
import { forgetMessage } from './remember.js';
import type { MessageRoutes } from './routes.js';
import type { GameViews } from './views.js';

const RETRY_MS = 3000;

/** When to look at a message again, or undefined if there is no more to do for it. */
type LookAgain = number | undefined;

/** Keeps a game's messages equal to what is stored: one edit at a time for each, and none if it is right already. */
export class MessageSync {
  readonly contents = new MessageContents();
  readonly closed: ClosedChannels;
  private readonly newest = new LRUCache<string, ActiveGame>({ max: 500 });
  private readonly coolingDown = new Set<string>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    readonly app: App,
    readonly routes: MessageRoutes,
    readonly views: GameViews,
    readonly onError: (error: unknown, source?: string) => void,
  ) {
    this.closed = new ClosedChannels(app.clock);
  }

  get isIdle(): boolean {
    return this.inFlight.size === 0;
  }

  /** Starts to edit whichever messages of these games are out of date. After a failure, a job takes over. */
  update(games: readonly ActiveGame[]): void {
    for (const game of this.isClosed ? [] : games)
      this.track(this.sync(game).catch((error) => this.retry(refOf(game), error)));
  }

  /** For jobs. It throws if an edit failed. */
  async catchUp(ref: Ref): Promise<LookAgain> {
    const game = await readGame(this.app, ref);
    return game && this.sync(game);
  }

  /** Only an edit can tell us that a message has been deleted, so this makes one even if nothing has changed. */
  async check(ref: Ref): Promise<void> {
    const game = await readGame(this.app, ref);
    if (!game) return;
    for (const { id, post } of messagesOf(game, this.views)) if (post?.isNeeded?.(game)) this.contents.forget(id);
    await this.sync(game);
  }

  /** Has `close` wait for some work, and reports its failure. */
  track(work: Promise<unknown>): void {
    const tracked = work.catch(this.onError).finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
  }

  /** Finishes the edits that have begun. The rest are left to their `redraw` jobs. */
  async close(): Promise<void> {
    this.isClosed = true;
    while (!this.isIdle) await Promise.all(this.inFlight);
  }

  private async retry({ place, id }: Ref, error: unknown): Promise<void> {
    this.onError(error);
    const { store, jobs, clock } = this.app;
    const dueAt = Math.ceil(clock.now() / RETRY_MS + 1) * RETRY_MS;
    await store.transaction(place, async (tx) => jobs.schedule(tx, redraw.at(place, dueAt, { game: id })));
  }

  /** Clicks are answered in any order, so the copy of a game that one brings may not be the newest. */
  private newestOf(game: ActiveGame): ActiveGame {
    const { id } = refOf(game);
    const known = this.newest.get(id);
    if (known && known.revision >= game.revision) return known;
    this.newest.set(id, game);
    return game;
  }

  private async sync(given: ActiveGame): Promise<LookAgain> {
    const game = this.newestOf(given);
    const edits = messagesOf(game, this.views).map((message) => this.edit(game, message));
    // One that fails must not leave the others running unseen.
    await Promise.allSettled(edits);
    const times = (await Promise.all(edits)).filter((time) => time !== undefined);
    // Another process may have saved and drawn something newer, which our answer or edits have just overwritten.
    const newer = game.clearAt === undefined && (await readIfNewer(this.app, this.newestOf(game)));
    if (newer) return this.sync(newer);
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  private async edit(game: ActiveGame, message: SyncedMessage): Promise<LookAgain> {
    const { id } = message;
    const { clock } = this.app;
    // An edit on its way, or the cooldown after one, checks the message again when it ends.
    if (this.contents.isSending(id)) return clock.now() + RETRY_MS;
    if (this.contents.isDrawnFrom(id, game)) return undefined;
    const { view: drawn, isLast = drawn === 'deleted', gapMs } = message.draw();
    if (drawn === 'unchanged') return undefined;
    const view = drawn === 'deleted' ? undefined : drawn;
    if (gapMs && this.coolingDown.has(id)) return clock.now() + RETRY_MS;
    if (view && !isLast && this.contents.shows(id, view)) return undefined;

    let reached: Awaited<ReturnType<MessageSync['reach']>> | undefined;
    await this.contents.whileSending(id, view && drawnFrom(game, view), async () => {
      reached = await this.reach(game, message, view);
      // Until the record has forgotten it, another update would delete it or post it again.
      if (typeof reached !== 'number' && (isLast || reached === 'gone')) await this.forget(game, message);
      return reached === 'shown';
    });
    if (typeof reached === 'number') return reached;
    if (isLast || reached === 'gone') return undefined;
    if (!gapMs || reached === 'no-route') return this.lookAgain(game, id, reached === 'shown');
    this.coolingDown.add(id);
    clock.after(gapMs, () => {
      this.coolingDown.delete(id);
      this.update([game]);
    });
    return undefined;
  }

  /** By a token, or else through the channel. A number is the time at which a closed channel may be tried again. */
  private async reach(
    game: ActiveGame,
    { id, tokens, isPublic }: SyncedMessage,
    view: View | undefined,
  ): Promise<'shown' | 'gone' | 'no-route' | number> {
    const { channelId, delivery } = game;
    let until = this.closed.until(channelId, 'edit');
    try {
      for (const token of tokens) if (await this.routes.changeByToken(game, token, view)) return 'shown';
      if (!isPublic || !delivery.hasBot) return 'no-route';
      if (!until) await this.routes.changeInChannel(game, id, view);
    } catch (error) {
      const answer = readAnswer(error);
      if (answer === 'passing') throw error;
      if (answer === 'gone' && isPublic) return 'gone';
      // Sending the same again would not help, so it counts as shown until the game moves on.
      if (answer === 'ours') this.onError(error);
      until = answer === 'closed' ? this.closed.noteRefused(channelId, 'edit') : undefined;
    }
    const ref = refOf(game);
    if (until) this.closed.waitFor(channelId, ref.id, () => this.track(this.catchUp(ref)));
    return until ?? 'shown';
  }

  private async forget(game: ActiveGame, { id, post }: SyncedMessage): Promise<void> {
    const [saved] = await editGame(this.app, refOf(game), async (tx, stored) => {
      // Another process may have got here first.
      if (!messagesOf(stored, this.views).some((other) => other.id === id)) return;
      saveGame(tx, withDelivery(stored, forgetMessage(id)));
      if (post?.isNeeded?.(stored)) await addPost(tx, addressOf(stored), post.kind, {});
    });
    if (saved) this.newestOf(saved);
  }

  /** The game may have changed during an edit, and one that overlapped with a click's answer may have landed first. */
  private async lookAgain(game: ActiveGame, id: string, wasSent: boolean): Promise<LookAgain> {
    const newest = this.newestOf(game);
    const message = (wasSent || newest !== game) && messagesOf(newest, this.views).find((other) => other.id === id);
    return message ? this.edit(newest, message) : undefined;
  }
}
