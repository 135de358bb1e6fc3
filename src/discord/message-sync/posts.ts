/** Extra messages of a game, such as pings. */
import { hash } from 'node:crypto';
import { type ActiveGame, editGame, type MessageToken, type StoredMatch } from '../../app/matches/active-games.js';
import { isFinal, succeeds } from '../errors.js';
import type { View } from '../ui/view.js';
import type { MessageSync } from './message-sync.js';

export const isLive = ({ app }: MessageSync, token: MessageToken | undefined): token is MessageToken =>
  token !== undefined && token.expiresAt > app.clock.now();

/** A message that followed a token, or without one, a post of the bot's own. */
export interface Posted {
  messageId: string;
  token?: MessageToken;
}

/** For a message that the game can do without. */
export async function editOrGiveUp(
  sync: MessageSync,
  game: ActiveGame,
  { messageId, token }: Posted,
  view: View,
): Promise<void> {
  if (!token) await succeeds(sync.routes.editInChannel(game, messageId, view), isFinal);
  else if (isLive(sync, token)) await succeeds(sync.routes.editByToken(game, token, view), isFinal);
}

/** For a message that is no longer needed. Without the bot, one whose token is dead has to stay. */
export async function deleteOrGiveUp(sync: MessageSync, game: ActiveGame, { messageId, token }: Posted): Promise<void> {
  if (!token) await succeeds(sync.routes.deleteInChannel(game, messageId), isFinal);
  else if (isLive(sync, token)) await succeeds(sync.routes.deleteByToken(token), isFinal);
}

/** The newest first. */
export const liveTokens = (sync: MessageSync, { pickers, card, lastClick }: StoredMatch): MessageToken[] =>
  [...Object.values(pickers), card?.route, lastClick]
    .filter((token) => isLive(sync, token))
    .sort((a, b) => b.expiresAt - a.expiresAt);

const mayPost = ({ canPost, card, bracket }: StoredMatch): boolean => canPost ?? card?.viaChannel ?? !!bracket;

export const hasWayToPost = (sync: MessageSync, stored: StoredMatch): boolean =>
  mayPost(stored) || liveTokens(sync, stored).length > 0;

export class NoWayToPost extends Error {}

/** Posts in the match's channel, or failing that as a followup of a recent click. It throws if no way is open. */
export async function postBesideGame(
  sync: MessageSync,
  stored: StoredMatch,
  view: View,
  name: string,
): Promise<Posted> {
  const orNothing = (error: unknown): undefined | Promise<never> =>
    isFinal(error) ? undefined : Promise.reject(error);
  const nonce = hash('sha1', `${stored.match.id} ${name}`).slice(0, 25);
  const post = mayPost(stored) && (await sync.routes.post(stored, view, nonce).catch(orNothing));
  if (post) return { messageId: post.id };
  // A slow match could go on being refused for a day. The next click on its card says whether to try again.
  if (mayPost(stored) && stored.match.pace) await editGame(sync.app, stored, (now) => ({ ...now, canPost: false }));
  for (const { token, expiresAt } of liveTokens(sync, stored)) {
    const followUp = await sync.routes.followUp(stored, token, view).catch(orNothing);
    if (followUp)
      return { messageId: followUp.id, token: { token, expiresAt, messageId: followUp.id, isOriginal: false } };
  }
  throw new NoWayToPost('There is no way to post in the channel until someone clicks.');
}
