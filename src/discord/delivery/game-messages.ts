/** The messages that follow a game, as its record lists them. */

import { type ActiveGame, isMatch, type MessageToken } from '../../app/active-games/games.js';
import { valuesOf } from '../../app/active-games/posts.js';
import { translatorFor } from '../translator.js';
import { notice } from '../ui/view.js';
import type { Followed, GameViews, PostView } from './views.js';

export interface SyncedMessage {
  id: string;
  /** In the order to try them. */
  tokens: (MessageToken | undefined)[];
  /** Only a public message can be reached through the channel. */
  isPublic?: boolean;
  /** What makes a new one, if this one is deleted. */
  post?: PostView;
  draw(): Followed;
}

export function messagesOf(game: ActiveGame, views: GameViews): SyncedMessage[] {
  const { card, pickers, oldPickers, posts } = game.delivery;
  const messages: SyncedMessage[] = [];
  const add = (message: Omit<SyncedMessage, 'draw'>, render: () => Followed['view'], isLast?: boolean): number =>
    messages.push({ ...message, draw: () => ({ view: render(), isLast }) });

  if (card) {
    const post = views.posts.find(({ isCard }) => isCard);
    add({ id: card.messageId, tokens: [card.token], isPublic: true, post }, () =>
      post?.isSpent?.(game) ? 'deleted' : views.cardOf(game),
    );
  }
  if (isMatch(game))
    for (const [userId, token] of Object.entries(pickers))
      add({ id: token.messageId, tokens: [token, token.previous] }, () =>
        views.pickerOf(translatorFor(token.language), game, userId),
      );
  for (const token of oldPickers)
    add({ id: token.messageId, tokens: [token] }, () => notice(translatorFor(token.language)('match.moved')), true);
  for (const [index, sent] of posts.entries()) {
    const post = views.posts.find(({ kind }) => kind.name === sent.name);
    if (!post) continue;
    const draw = (): Followed => {
      const later = posts
        .slice(index + 1)
        .flatMap((other) => (other.name === sent.name ? valuesOf(post.kind, other) : []));
      return (
        post.follow?.(translatorFor(game.language), game, valuesOf(post.kind, sent), later) ?? { view: 'unchanged' }
      );
    };
    messages.push({ id: sent.messageId, tokens: [sent.token], isPublic: true, post, draw });
  }
  return messages;
}
