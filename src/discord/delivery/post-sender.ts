import {
  type ActiveGame,
  changeGames,
  type DeliveryChange,
  isGameRef,
  isMatch,
  type PublicMessage,
  readGame,
  readIfNewer,
} from '../../app/active-games/games.js';
import { type Claimed, claimPost, noteOutcome, waitingOutboxes, wakeOutbox } from '../../app/active-games/outbox.js';
import { type Outcome, valuesOf } from '../../app/active-games/posts.js';
import type { Ref } from '../../app/discord.js';
import { backOffMs } from '../../app/jobs/scheduler.js';
import { isDamage, ok } from '../../app/result.js';
import { settingsOf } from '../../app/settings/settings.js';
import { readAnswer } from '../errors.js';
import { translatorFor } from '../translator.js';
import { notice, type View } from '../ui/view.js';
import { TRY_CLOSED_EVERY_MS } from './closed-channels.js';
import type { MessageSync } from './message-sync.js';
import { allOf, rememberAccess, rememberCard, rememberPost } from './remember.js';

const LONGEST_RETRY_MS = 2 * 60_000;
/** Discord's docs say only that it remembers a nonce for a few minutes. */
const NONCE_KNOWN_MS = 5 * 60_000;

/** Sends what the outboxes hold: through the channel, or else as the followup of a recent click. */
export class PostSender {
  private readonly sending = new Set<string>();

  constructor(private readonly sync: MessageSync) {}

  async sendNext(ref: Ref): Promise<void> {
    const { app } = this.sync;
    const name = `${ref.place}/${ref.id}`;
    const claim = await changeGames(app, ref.place, async (tx) => ok(await claimPost(tx, ref, this.sending.has(name))));
    if (!claim.ok) return;
    this.sync.update(claim.changed);
    const claimed = claim.value;
    if (!claimed) return;
    this.sending.add(name);
    try {
      const { outcome, remember } = await this.send(claimed).catch((error: unknown) => this.failed(claimed, error));
      const noted = await changeGames(app, ref.place, async (tx) =>
        ok(await noteOutcome(tx, claimed, outcome, remember)),
      );
      if (noted.ok) this.sync.update(noted.changed);
    } finally {
      this.sending.delete(name);
    }
  }

  /** After a restart, the next click in its channel must still wake each outbox that is waiting for one. */
  async resume(covers: (place: string) => boolean): Promise<void> {
    for (const address of await waitingOutboxes(this.sync.app, covers)) this.waitForClick(address);
  }

  private waitForClick({ place, id, channelId }: Ref & { channelId: string }): void {
    const { app, closed } = this.sync;
    const wake = (): void =>
      this.sync.track(changeGames(app, place, async (tx) => ok(await wakeOutbox(tx, { place, id }))));
    closed.waitFor(channelId, `posts of ${id}`, wake);
  }

  private failed({ post }: Claimed, error: unknown): { outcome: Outcome; remember?: DeliveryChange } {
    const answer = readAnswer(error);
    if (answer !== 'gone') this.sync.onError(error, `post ${post.name}`);
    const againAt = this.sync.app.clock.now() + Math.min(Math.ceil(backOffMs(post.tries)), LONGEST_RETRY_MS);
    return { outcome: answer === 'passing' && !isDamage(error) ? { answer, againAt } : { answer: 'gone' } };
  }

  private async send(claimed: Claimed): Promise<{ outcome: Outcome; remember?: DeliveryChange }> {
    const { app, views, contents, closed } = this.sync;
    const { place, channelId, post, language } = claimed;
    const postView = views.posts.find(({ kind }) => kind.name === post.name);
    const isOfGame = isGameRef(claimed);
    const game = isOfGame ? await readGame(app, claimed) : undefined;
    if (!postView || (isOfGame && !game)) return { outcome: { answer: 'needless' } };
    const now = app.clock.now();
    // A game keeps the language that it began in. Other posts follow the server's setting.
    const chosen = game ? undefined : (await settingsOf(app.store, place)).language;
    const posting = { app, place, t: translatorFor(chosen ?? language), now, users: post.users };
    const view = await postView.render(posting, game, ...valuesOf(postView.kind, post));
    if (!view) {
      if (postView.follow) await this.deleteIfLanded(claimed);
      return { outcome: { answer: 'needless' } };
    }

    const message = (await this.inChannel(claimed, game, view)) ?? (game && (await this.asFollowUp(game, view)));
    const canPost = !!message && !message.token;
    const access = game && canPost !== game.delivery.canPost ? rememberAccess({ canPost }) : undefined;
    if (!message) {
      this.waitForClick(claimed);
      // A click may have brought a token since we read the game.
      const hasNews = game && (await readIfNewer(app, game));
      const againAt = hasNews ? now : (closed.until(channelId, 'post') ?? now + TRY_CLOSED_EVERY_MS);
      return { outcome: { answer: 'closed', againAt }, remember: access };
    }
    contents.note(message.messageId, view);
    let where: DeliveryChange | undefined;
    if (postView.isCard) where = rememberCard(message);
    else if (postView.follow) where = rememberPost({ ...message, name: post.name, values: post.values });
    return {
      outcome: { answer: 'posted', pinged: view.ping ?? [], drawnAt: now },
      remember: game && allOf(access, where),
    };
  }

  /**
   * For a post that is no longer needed, and whose last try may have landed unseen. Repeating its nonce gives us that
   * message's id. If there was none, it makes a silent message, and either is deleted.
   */
  private async deleteIfLanded(claimed: Claimed): Promise<void> {
    const { app, routes } = this.sync;
    const { triedAt, nonce } = claimed.post;
    if (triedAt === undefined || app.clock.now() - triedAt > NONCE_KNOWN_MS) return;
    try {
      const { id } = await routes.post(claimed, { ...notice('…'), isSilent: true }, nonce);
      await routes.changeInChannel(claimed, id, undefined);
    } catch (error) {
      if (readAnswer(error) !== 'closed') throw error;
    }
  }

  private async inChannel(
    claimed: Claimed,
    game: ActiveGame | undefined,
    view: View,
  ): Promise<PublicMessage | undefined> {
    const { routes, closed } = this.sync;
    const { channelId, post } = claimed;
    if (game?.delivery.hasBot === false || closed.until(channelId, 'post')) return undefined;
    try {
      const { id } = await routes.post(game ?? claimed, view, post.nonce);
      closed.reopen(channelId);
      return { messageId: id };
    } catch (error) {
      if (readAnswer(error) !== 'closed') throw error;
      closed.noteRefused(channelId, 'post');
      return undefined;
    }
  }

  /** A followup takes no nonce, so a tournament, whose posts must keep their order for days, never uses one. */
  private async asFollowUp(game: ActiveGame, view: View): Promise<PublicMessage | undefined> {
    const { pickers, card, lastClick, posts } = game.delivery;
    const tokens = isMatch(game)
      ? [...Object.values(pickers), card?.token, lastClick, ...posts.map(({ token }) => token)]
      : [];
    for (const route of tokens.filter((token) => token !== undefined).sort((a, b) => b.expiresAt - a.expiresAt)) {
      const messageId = await this.sync.routes.followUp(game, route, view);
      if (messageId)
        return { messageId, token: { token: route.token, expiresAt: route.expiresAt, messageId, isOriginal: false } };
    }
    return undefined;
  }
}
