/** Where a game's messages are. Saving the tokens lets any process edit them later, also after a restart. */
import { seatOf } from '../../game/seat.js';
import type { App } from '../app.js';
import { type ActiveGame, editGame, isMatch, type MessageToken, type StoredMatch } from './active-games.js';

const isNewer = (token: MessageToken | undefined, old: MessageToken | undefined): token is MessageToken =>
  token !== undefined && token.expiresAt >= (old?.expiresAt ?? 0);

/** `token` may not work yet, so the one that it replaces stays behind it. */
export function withPicker(stored: StoredMatch, userId: string, token: MessageToken | undefined): StoredMatch {
  const old = stored.pickers[userId];
  // Whoever has just erased their data has no seat, and must not be written back.
  if (!isNewer(token, old) || seatOf(stored.match.seats, userId) < 0) return stored;
  const previous = old?.messageId === token.messageId ? { ...old, previous: undefined } : undefined;
  return { ...stored, pickers: { ...stored.pickers, [userId]: { ...token, previous } } };
}

export interface SentMessages {
  card?: { token: MessageToken | undefined; viaChannel: boolean };
  picker?: { token: MessageToken | undefined; userId: string };
}

function withTokens(game: ActiveGame, { card, picker }: SentMessages): ActiveGame {
  const next = picker && isMatch(game) ? withPicker(game, picker.userId, picker.token) : game;
  if (!card || !isNewer(card.token, game.card?.route)) return next;
  return { ...next, card: { messageId: card.token.messageId, route: card.token, viaChannel: card.viaChannel } };
}

/** Returns the game as it is stored now. */
export async function saveTokens(app: App, game: ActiveGame, sent: SentMessages): Promise<ActiveGame> {
  // An ending is never drawn again, so it needs no token.
  if (game.clearAt !== undefined) return game;
  return (await editGame(app, game, (stored) => withTokens(stored, sent))) ?? game;
}
