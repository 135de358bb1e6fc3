/** Where a game's messages are. Saving the tokens lets any process edit them later, also after a restart. */
import { seatOf } from '../../game/seat.js';
import type { App } from '../app.js';
import { type ActiveGame, editGame, isMatch, type MessageToken, type StoredMatch } from './active-games.js';
import { withDeadPickers, withTold } from './turns.js';

/** Pressing Pick again and again must not grow the record. */
const OLD_PICKERS_KEPT = 30;

const isNewer = (token: MessageToken | undefined, old: MessageToken | undefined): token is MessageToken =>
  token !== undefined && token.expiresAt >= (old?.expiresAt ?? 0);

function withPrevious(given: MessageToken, previous: MessageToken['previous']): MessageToken {
  const { language, token, expiresAt, messageId, isOriginal } = given;
  return { language, token, expiresAt, messageId, isOriginal, previous };
}

/**
 * Makes a message the user's picker. A pick saves its token before Discord has accepted our answer, so the earlier
 * token for the same message is kept in case that fails. A different message is kept until its buttons are taken off.
 */
export function withPicker(stored: StoredMatch, userId: string, token: MessageToken | undefined): StoredMatch {
  // Whoever has just erased their data has no seat, and must not be written back.
  if (!token || seatOf(stored.match.seats, userId) < 0) return stored;
  const old = stored.pickers[userId];
  const [kept, other] = !old || isNewer(token, old) ? [token, old] : [old, token];
  const spare = other && withPrevious(other, undefined);
  const isSame = spare?.messageId === kept.messageId;
  const oldPickers = [...(stored.oldPickers ?? []), ...(spare && !isSame ? [spare] : [])]
    .filter(({ messageId }) => messageId !== kept.messageId)
    .slice(-OLD_PICKERS_KEPT);
  return {
    ...stored,
    oldPickers,
    pickers: { ...stored.pickers, [userId]: withPrevious(kept, isSame ? spare : undefined) },
  };
}

export interface SentMessages {
  card?: { token?: MessageToken; messageId: string; viaChannel: boolean };
  /** With no token, the picker did not arrive. */
  picker?: { token?: MessageToken; userId: string };
}

function withTokens(game: ActiveGame, { card, picker }: SentMessages, now: number): ActiveGame {
  let next = game;
  if (picker && isMatch(next)) {
    const { token, userId } = picker;
    next = token
      ? withTold(withPicker(next, userId, token), [userId], now, next.match.pickMs)
      : withDeadPickers(next, [userId], now);
  }
  if (!card || (game.card && !isNewer(card.token, game.card.route))) return next;
  return {
    ...next,
    canPost: card.viaChannel,
    card: { messageId: card.messageId, route: card.token, viaChannel: card.viaChannel },
  };
}

/** Returns the game as it is stored now. */
export async function saveTokens(app: App, game: ActiveGame, sent: SentMessages): Promise<ActiveGame> {
  // An ending that the click has drawn on the card is never drawn again, so it needs no token.
  if (game.clearAt !== undefined && !sent.picker?.token) return game;
  return (await editGame(app, game, (stored) => withTokens(stored, sent, app.clock.now()))) ?? game;
}
