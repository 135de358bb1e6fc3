import { setTimeout } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { App } from '../../app/app.js';
import { type ActiveGame, type GameRef, readGame, readIfNewer, refOf } from '../../app/matches/active-games.js';
import { isFinal } from '../errors.js';
import type { View } from '../ui/view.js';
import type { MessageRoutes } from './routes.js';
import { drawnFrom, ShownMessages } from './shown.js';

const RETRY_MS = 3000;
/** Once a backlog builds up, that makes at most 40 games a second, or 4 while players are waiting. */
const BACKGROUND = { atOnce: 4, backlog: 8, pauseMs: 100 };

/** One message that shows a match or tournament. */
export interface SyncedMessage {
  /** Discord's id for it, or any name for one that is yet to be posted. */
  id: string;
  /** It has yet to be posted, and that is tried again until the game no longer lists it. */
  isNew?: boolean;
  render(): View;
  send(view: View): Promise<unknown>;
  /** The least time between two edits. Changes in between are merged. */
  gapMs?: number;
  /** Its change is not worth an edit before this time. A later change or the game's `redraw` job brings it. */
  notBefore?: number;
}

export interface SyncSetup {
  app: App;
  routes: MessageRoutes;
  /** Asks each command's `messagesOf`. A match's is in `commands/rps/index.ts`. */
  messagesOf(game: ActiveGame): SyncedMessage[];
  /** Whether players are waiting for answers, which come before background edits. */
  isBusy(): boolean;
  onError(error: unknown): void;
}

/** Keeps a game's messages equal to what is stored: one edit at a time for each, and none if it is right already. */
export class MessageSync {
  readonly shown = new ShownMessages();
  readonly app: App;
  readonly routes: MessageRoutes;
  private readonly newest = new LRUCache<string, ActiveGame>({ max: 500 });
  private readonly coolingDown = new Set<string>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private readonly background = pLimit(BACKGROUND.atOnce);
  private isClosed = false;

  constructor(private readonly setup: SyncSetup) {
    ({ app: this.app, routes: this.routes } = setup);
  }

  get isIdle(): boolean {
    return this.inFlight.size === 0;
  }

  /** Edits whichever messages of these games are out of date. Call it after answering the click that changed them. */
  update(games: readonly ActiveGame[]): void {
    for (const game of games) this.track(refOf(game), this.sync(game));
  }

  /** The same for changes that no click caused. There can be thousands of those at once, so they are paced. */
  updateInBackground(games: readonly ActiveGame[]): void {
    for (const ref of games.map(refOf)) this.track(ref, this.inBackground(ref));
  }

  /** For jobs. It throws if an edit failed, and gives false if a message is not up to date yet. */
  async catchUp(ref: GameRef): Promise<boolean> {
    const game = await readGame(this.app, ref);
    if (!game) return true;
    const isShown = ({ id, render }: SyncedMessage): boolean =>
      this.shown.isDrawnFrom(id, game) || this.shown.shows(id, render());
    return this.setup.messagesOf(game).every(isShown) || this.inBackground(ref);
  }

  /** Lets go of what we know of a game that has been deleted. */
  forget(game: ActiveGame): void {
    this.newest.delete(refOf(game).id);
    for (const { id } of this.setup.messagesOf(game)) this.shown.forget(id);
  }

  /** Finishes the edits that clicks caused. Background edits are left to their `redraw` jobs. */
  async close(): Promise<void> {
    this.isClosed = true;
    while (!this.isIdle) await Promise.all(this.inFlight);
  }

  private inBackground(ref: GameRef): Promise<boolean> {
    return this.background(async () => {
      const hasBacklog = this.background.pendingCount > BACKGROUND.backlog;
      if (hasBacklog && !this.isClosed) await setTimeout(BACKGROUND.pauseMs * (this.setup.isBusy() ? 10 : 1));
      if (this.isClosed) return false;
      const game = await readGame(this.app, ref);
      return !game || this.sync(game);
    });
  }

  /** Clicks are answered in any order, so the copy of a game that one brings may not be the newest. */
  private newestOf(game: ActiveGame): ActiveGame {
    const { id } = refOf(game);
    const known = this.newest.get(id);
    if (known && known.revision >= game.revision) return known;
    this.newest.set(id, game);
    return game;
  }

  private async sync(given: ActiveGame): Promise<boolean> {
    const game = this.newestOf(given);
    const edits = this.setup.messagesOf(game).map((message) => this.edit(game, message));
    // One that fails must not leave the others running unseen.
    const shown = await Promise.all(edits).catch((error: unknown) =>
      Promise.allSettled(edits).then(() => Promise.reject(error)),
    );
    // Another process may have saved and drawn something newer, which our answer or edits have just overwritten.
    const newer = game.clearAt === undefined && (await readIfNewer(this.app, this.newestOf(game)));
    return newer ? this.sync(newer) : shown.every(Boolean);
  }

  private async edit(
    game: ActiveGame,
    { id, isNew, render, send, gapMs, notBefore = 0 }: SyncedMessage,
  ): Promise<boolean> {
    // An edit on its way, or the cooldown after one, checks the message again when it ends.
    if (this.shown.isSending(id) || (gapMs && this.coolingDown.has(id)) || notBefore > this.app.clock.now())
      return false;
    if (!isNew && this.shown.isDrawnFrom(id, game)) return true;
    const view = drawnFrom(game, render());
    if (isNew) {
      await this.shown.whileSending(id, view, async () => void (await send(view)));
      return this.lookAgain(game, id);
    }
    if (this.shown.shows(id, view)) return true;
    await this.shown.whileSending(id, view, async () => {
      await send(view).catch((error: unknown) => {
        if (!isFinal(error)) throw error;
        // Sending the same again would not help, so it counts as shown until the game moves on.
        this.setup.onError(error);
      });
      return true;
    });
    if (!gapMs) return this.shown.isDrawnFrom(id, this.newestOf(game)) || this.lookAgain(game, id);
    this.coolingDown.add(id);
    this.app.clock.after(gapMs, () => {
      this.coolingDown.delete(id);
      if (!this.isClosed) this.update([game]);
    });
    return true;
  }

  private async lookAgain(game: ActiveGame, id: string): Promise<boolean> {
    const newest = this.newestOf(game);
    const message = this.setup.messagesOf(newest).find((other) => other.id === id);
    // A game that has been deleted meanwhile has no newer copy, and must not have its message posted twice.
    return !message || (message.isNew && newest === game) || this.edit(newest, message);
  }

  /** After a failure, a job takes over. */
  private track(ref: GameRef, work: Promise<unknown>): void {
    const { store, jobs, clock } = this.app;
    const tracked = work
      .catch(async (error: unknown) => {
        this.setup.onError(error);
        const dueAt = Math.ceil(clock.now() / RETRY_MS + 1) * RETRY_MS;
        await store.transaction(ref.place, async (tx) => jobs.schedule(tx, { ...ref, kind: 'redraw', dueAt }));
      })
      .catch(this.setup.onError)
      .finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
  }
}
