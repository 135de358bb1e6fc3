/** Changes to where a game's messages are. Saving the tokens lets any process edit them later, also after a restart. */

import {
  type DeliveryChange,
  isMatch,
  type MessageToken,
  type PublicMessage,
  type SentPost,
} from '../../app/active-games/games.js';
import { seatOf } from '../../game/match/seat.js';

/** Pressing Pick again and again must not grow the record. */
const OLD_PICKERS_KEPT = 30;

const isNewer = (token: MessageToken | undefined, old: MessageToken | undefined): token is MessageToken =>
  token !== undefined && token.expiresAt >= (old?.expiresAt ?? 0);

export const allOf =
  (...changes: (DeliveryChange | false | undefined)[]): DeliveryChange =>
  (game) =>
    changes.reduce((delivery, remember) => (remember ? remember({ ...game, delivery }) : delivery), game.delivery);

/**
 * Makes a message the user's picker. A pick saves its token before Discord has accepted our answer, so the earlier
 * token for the same message is kept in case that fails. A different message is kept until its buttons are taken off.
 */
export const rememberPicker =
  (userId: string, token: MessageToken): DeliveryChange =>
  (game) => {
    const { delivery } = game;
    const old = delivery.pickers[userId];
    // Whoever has just erased their data has no seat, and must not be written back.
    if (
      !isMatch(game) ||
      seatOf(game.match.seats, userId) < 0 ||
      (old?.token === token.token && old.messageId === token.messageId)
    )
      return delivery;
    const [newer, older] = !old || isNewer(token, old) ? [token, old] : [old, token];
    const spare = older && { ...older, previous: undefined };
    const isSame = spare?.messageId === newer.messageId;
    const oldPickers = [...delivery.oldPickers, ...(spare && !isSame ? [spare] : [])]
      .filter(({ messageId }) => messageId !== newer.messageId)
      .slice(-OLD_PICKERS_KEPT);
    const pickers = { ...delivery.pickers, [userId]: { ...newer, previous: isSame ? spare : newer.previous } };
    return { ...delivery, oldPickers, pickers };
  };

/** For a match whose message another has taken over. */
export const releasePickers: DeliveryChange = ({ delivery }) => ({ ...delivery, pickers: {} });

export const rememberLastClick =
  (lastClick: MessageToken): DeliveryChange =>
  ({ delivery }) => ({ ...delivery, lastClick });

export const rememberCard =
  (card: PublicMessage): DeliveryChange =>
  ({ delivery }) =>
    !delivery.card || isNewer(card.token, delivery.card.token) ? { ...delivery, card } : delivery;

export const rememberPost =
  (post: SentPost): DeliveryChange =>
  ({ delivery }) => ({
    ...delivery,
    posts: [...delivery.posts.filter(({ messageId }) => messageId !== post.messageId), post],
  });

/** A click on a post brings a token for it. */
export const renewPost =
  (token: MessageToken): DeliveryChange =>
  ({ delivery }) => ({
    ...delivery,
    posts: delivery.posts.map((post) => (post.messageId === token.messageId ? { ...post, token } : post)),
  });

export const rememberAccess =
  (access: { hasBot?: boolean; canPost: boolean }): DeliveryChange =>
  ({ delivery }) => ({ ...delivery, ...access });

/** For a message that has been deleted, or has had its last edit. */
export const forgetMessage =
  (id: string): DeliveryChange =>
  ({ delivery }) => {
    const isOther = ({ messageId }: { messageId: string }): boolean => messageId !== id;
    const { card, posts, oldPickers } = delivery;
    return {
      ...delivery,
      card: card && isOther(card) ? card : undefined,
      posts: posts.filter(isOther),
      oldPickers: oldPickers.filter(isOther),
    };
  };
