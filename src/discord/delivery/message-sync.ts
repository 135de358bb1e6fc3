import { LRUCache } from 'lru-cache';
import {
  type ActiveGame,
  editGame,
  noteDrawn,
  readGame,
  readIfNewer,
  refOf,
  saveGame,
  withDelivery,
} from '../../app/active-games/games.js';
import { addPost, addressOf } from '../../app/active-games/outbox.js';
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

/** When a message that is still out of date can be edited. Undefined if there is no more to do for it. */
type NextEditAt = number | undefined;

/** What became of an edit. With no route, every token for the message has expired and the bot is not in its channel. */
type EditResult = { outcome: 'edited' | 'gone' | 'no-route' } | { outcome: 'channel-closed'; until: number };

/** How the last update of a game's messages ended. */
interface LastUpdate {
  ref: Ref;
  revision: number;
  redrawAt?: number;
  nextEditAt: NextEditAt;
}

/** Keeps a game's messages equal to what is stored: one edit at a time for each, and none if it is right already. */
export class MessageSync {
  readonly contents = new MessageContents();
  readonly closed: ClosedChannels;
  private readonly newest = new LRUCache<string, ActiveGame>({ max: 500 });
  private readonly lastUpdates = new LRUCache<string, LastUpdate>({ maxSize: 20_000, sizeCalculation: () => 1 });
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

  /** Starts to edit whichever messages of these games are out of date. After a failure, the game's job takes over. */
  update(games: readonly ActiveGame[]): void {
    for (const game of this.isClosed ? [] : games)
      this.track(this.sync(game).catch((error) => this.retry(refOf(game), error)));
  }

  /** For the game's job. It throws if an edit failed. */
  async catchUp(ref: Ref): Promise<void> {
    const game = await readGame(this.app, ref);
    if (game) await this.sync(game);
  }

  /** It is 0 unless this process has tried to draw that very revision. */
  nextEditAt(game: ActiveGame): NextEditAt {
    const last = this.lastUpdates.get(refOf(game).id);
    return last?.revision === game.revision ? last.nextEditAt : 0;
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

  /** Finishes the edits that have begun. The rest are left to their games' jobs. */
  async close(): Promise<void> {
    this.isClosed = true;
    while (!this.isIdle) await Promise.all(this.inFlight);
  }

  /** For a process that is stopping: the next one then need not redraw the games that are right already. */
  async noteWhatIsDrawn(): Promise<void> {
    const now = this.app.clock.now();
    const drawn = [...this.lastUpdates.values()].filter(
      ({ nextEditAt, redrawAt = 0 }) => nextEditAt === undefined && redrawAt > now,
    );
    // A failure costs only the edits that this would have saved.
    await Promise.allSettled(drawn.map(({ ref, revision }) => noteDrawn(this.app, ref, revision)));
  }

  private async retry(ref: Ref, error: unknown): Promise<void> {
    this.onError(error);
    await editGame(this.app, ref, (tx, stored) => saveGame(tx, stored, tx.now + RETRY_MS));
  }

  /** Clicks are answered in any order, so the copy of a game that one brings may not be the newest. */
  private newestOf(game: ActiveGame): ActiveGame {
    const { id } = refOf(game);
    const known = this.newest.get(id);
    if (known && known.revision >= game.revision) return known;
    this.newest.set(id, game);
    return game;
  }

  private async sync(given: ActiveGame): Promise<void> {
    const game = this.newestOf(given);
    const ref = refOf(game);
    this.lastUpdates.delete(ref.id);
    let times = await this.editAll(game);
    // A message that was being edited by someone else may be right by now.
    if (times.length > 0) times = await this.editAll(this.newestOf(game));

    // Another process may have saved and drawn something newer, which our answer or edits have just overwritten.
    // Whatever is still being sent is followed by an update of its own, which will ask.
    const isLastToAsk = !messagesOf(game, this.views).some(({ id }) => this.contents.isSending(id));
    const newer = isLastToAsk && game.clearAt === undefined ? await readIfNewer(this.app, game) : undefined;
    const newest = this.newestOf(newer ?? game);
    if (newest.revision > game.revision) return this.sync(newest);
    const nextEditAt = times.length > 0 ? Math.min(...times) : undefined;
    this.lastUpdates.set(ref.id, { ref, revision: game.revision, redrawAt: game.redraw?.at, nextEditAt });
  }

  private async editAll(game: ActiveGame): Promise<number[]> {
    const edits = messagesOf(game, this.views).map((message) => this.edit(game, message));
    // One that fails must not leave the others running unseen.
    await Promise.allSettled(edits);
    return (await Promise.all(edits)).filter((time) => time !== undefined);
  }

  /** Edits one message, or deletes it, unless it is right already or must wait. */
  private async edit(game: ActiveGame, message: SyncedMessage): Promise<NextEditAt> {
    const { id } = message;
    const soon = this.app.clock.now() + RETRY_MS;
    // An edit on its way, or the cooldown after one, checks the message again when it ends.
    if (this.contents.isSending(id)) return soon;
    if (this.contents.isDrawnFrom(id, game)) return undefined;

    const drawing = message.draw();
    if (drawing.view === 'unchanged') return undefined;
    if (drawing.gapMs && this.coolingDown.has(id)) return soon;
    const view = drawing.view === 'deleted' ? undefined : drawing.view;
    const isLastEdit = view === undefined || drawing.isLast === true;
    if (view && !isLastEdit && this.contents.shows(id, view)) return undefined;

    const result = await this.sendEdit(game, message, view, isLastEdit);
    if (result.outcome === 'channel-closed') return result.until;
    if (result.outcome !== 'edited' || isLastEdit) return undefined;
    if (drawing.gapMs) {
      this.coolDown(game, id, drawing.gapMs);
      return undefined;
    }
    // The game may have changed meanwhile, and a click's answer that was on its way too may have landed after ours.
    const newest = this.newestOf(game);
    const same = messagesOf(newest, this.views).find((other) => other.id === id);
    return same && this.edit(newest, same);
  }

  private coolDown(game: ActiveGame, messageId: string, gapMs: number): void {
    this.coolingDown.add(messageId);
    this.app.clock.after(gapMs, () => {
      this.coolingDown.delete(messageId);
      this.update([game]);
    });
  }

  private sendEdit(
    game: ActiveGame,
    message: SyncedMessage,
    view: View | undefined,
    isLastEdit: boolean,
  ): Promise<EditResult> {
    const send = async (): Promise<EditResult> => {
      const result = await this.tryRoutes(game, message, view);
      // Until the record has forgotten the message, another update would delete it or post it again.
      const isDoneWith = result.outcome === 'gone' || (isLastEdit && result.outcome !== 'channel-closed');
      if (isDoneWith) await this.forget(game, message);
      return result;
    };
    const isShown = ({ outcome }: EditResult): boolean => outcome === 'edited';
    return this.contents.whileSending(message.id, view && drawnFrom(game, view), send, isShown);
  }

  /** By one of the message's tokens, or else through the channel. */
  private async tryRoutes(game: ActiveGame, message: SyncedMessage, view: View | undefined): Promise<EditResult> {
    const { channelId, delivery } = game;
    try {
      for (const token of message.tokens)
        if (await this.routes.changeByToken(game, token, view)) return { outcome: 'edited' };
      if (!message.isPublic || !delivery.hasBot) return { outcome: 'no-route' };
      const closedUntil = this.closed.until(channelId, 'edit');
      if (closedUntil) return this.waitForChannel(game, closedUntil);
      await this.routes.changeInChannel(game, message.id, view);
    } catch (error) {
      const answer = readAnswer(error);
      if (answer === 'passing') throw error;
      if (answer === 'closed') return this.waitForChannel(game, this.closed.noteRefused(channelId, 'edit'));
      if (answer === 'gone' && message.isPublic) return { outcome: 'gone' };
      // Sending the same again would not help, so it counts as edited until the game moves on.
      if (answer === 'ours') this.onError(error);
    }
    return { outcome: 'edited' };
  }

  private waitForChannel(game: ActiveGame, until: number): EditResult {
    const ref = refOf(game);
    this.closed.waitFor(game.channelId, ref.id, () => this.track(this.catchUp(ref)));
    return { outcome: 'channel-closed', until };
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
}
