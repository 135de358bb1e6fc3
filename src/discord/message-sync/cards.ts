/** A game's public card, as a message for `MessageSync`. */
import { type ActiveGame, type Card, editGame, isMatch, type StoredMatch } from '../../app/matches/active-games.js';
import { isDeadToken, isFinal, isGone, succeeds } from '../errors.js';
import type { View } from '../ui/view.js';
import type { MessageSync, SyncedMessage } from './message-sync.js';
import { isLive, liveTokens } from './posts.js';

/** Changes where the card is, unless a click has brought a newer token meanwhile. */
const replaceCard = (sync: MessageSync, game: ActiveGame, next: Card | undefined): Promise<ActiveGame | undefined> =>
  editGame(sync.app, game, (stored) =>
    stored.card && stored.card.route?.token === game.card?.route?.token ? { ...stored, card: next } : undefined,
  );

/** For a card that cannot be edited any more, the result follows the latest pick as a new message. */
async function postResult(sync: MessageSync, stored: StoredMatch, { messageId }: Card, view: View): Promise<void> {
  // Only one process can take the card off the record, and only that one posts.
  if (!(await replaceCard(sync, stored, undefined))) return;
  const [newest] = liveTokens(sync, { ...stored, card: undefined });
  try {
    if (newest) await sync.routes.followUp(stored, newest.token, view);
  } catch (error) {
    // With the card back on the record, the next try comes here again.
    if (!isFinal(error))
      await editGame(sync.app, stored, (latest) => ({ ...latest, card: { messageId, viaChannel: false } }));
    throw error;
  }
}

/** By its token, or else through the channel. A way that fails for good is forgotten, and never tried again. */
async function editCard(sync: MessageSync, game: ActiveGame, card: Card, view: View): Promise<void> {
  const { routes } = sync;
  const token = card.route;
  const isShutOut = (error: unknown): boolean => isFinal(error) && !isGone(error);
  try {
    if (isLive(sync, token) && (await succeeds(routes.editByToken(game, token, view), isDeadToken))) return;
    const viaChannel = card.viaChannel && (await succeeds(routes.editInChannel(game, card.messageId, view), isShutOut));
    if (!viaChannel && isMatch(game) && game.settlement && game.isEndingDue === undefined)
      await postResult(sync, game, card, view);
    else if (token || viaChannel !== card.viaChannel)
      await replaceCard(sync, game, { messageId: card.messageId, viaChannel });
  } catch (error) {
    if (!isGone(error)) throw error;
    await replaceCard(sync, game, undefined);
  }
}

export function syncedCard(sync: MessageSync, game: ActiveGame, render: () => View): SyncedMessage[] {
  const { card } = game;
  return card ? [{ id: card.messageId, render, send: (view) => editCard(sync, game, card, view) }] : [];
}
