/** Answers that show a game, and keep the tokens with which its messages can be edited later. */

import type { ButtonInteraction } from 'discord.js';
import {
  type ActiveGame,
  type DeliveryChange,
  deleteGame,
  editGame,
  type MessageToken,
  refOf,
  type StoredMatch,
  saveGame,
  withDelivery,
} from '../../src/app/active-games/games.js';
import { noteAnswer, onceTold } from '../../src/app/matches/turns.js';
import type { Context } from '../../src/discord/command.js';
import { allOf, rememberAccess, rememberCard, rememberPicker } from '../../src/discord/delivery/remember.js';
import { type Repliable, refuse, type Sent, update } from '../../src/discord/reply.js';
import type { View } from '../../src/discord/ui/view.js';

interface Answer {
  /** Set if it arrived, and shows the match. */
  sent?: Sent;
  /** Notes the tokens that the answer has brought. */
  remember?: DeliveryChange;
}

/**
 * The answer to a player's own click tells them of their turn, which starts their countdown. So `send` is given the
 * match as it will be once they know, and that is saved only after the answer has arrived.
 */
export async function answerPlayer(
  { app, caller, messages }: Context,
  stored: StoredMatch,
  send: (told: StoredMatch) => Promise<Answer>,
): Promise<Sent | undefined> {
  const userId = caller.person.id;
  const now = app.clock.now();
  const told = onceTold(stored, [userId], now);
  const { sent, remember } = await send(told);
  const hasToldThem = sent !== undefined && told !== stored;

  let saved: ActiveGame[] = [];
  try {
    const drawnAt = hasToldThem ? now : undefined;
    if (hasToldThem || remember) saved = await noteAnswer(app, stored, { userId, clickedAt: now, drawnAt, remember });
  } finally {
    // If the save failed, the message shows a countdown that the store does not have, and must be drawn again.
    if (hasToldThem && saved.length === 0) messages.contents.forget(sent.token.messageId);
    messages.update(saved.length > 0 ? saved : [stored]);
  }
  return sent;
}

/** A click in a game's channel says whether the bot is there, and whether it may post. */
export const rememberClick =
  ({ caller: { channelId, hasBot, canPost = false } }: Context): DeliveryChange =>
  (game) =>
    game.channelId === channelId ? rememberAccess({ hasBot, canPost })(game) : game.delivery;

export const rememberClickedCard = (context: Context, messageId: string, token?: MessageToken): DeliveryChange =>
  allOf(rememberCard({ messageId, token }), rememberClick(context));

/** Answers with the caller's picker: as a new message with `reply`, or in place of the clicked one with `update`. */
export function showPicker<Kind extends Repliable>(
  interaction: Kind,
  context: Context,
  stored: StoredMatch,
  how: (interaction: Kind, view: View) => Promise<Sent | undefined>,
  also?: DeliveryChange,
): Promise<Sent | undefined> {
  const { caller, t } = context;
  return answerPlayer(context, stored, async (told) => {
    const sent = await how(interaction, context.messages.views.pickerOf(t, told, caller.person.id));
    const rememberSent = sent ? rememberPicker(caller.person.id, sent.token) : undefined;
    return { sent, remember: allOf(also, rememberSent) };
  });
}

/** Answers a click on the card with the card. */
export const showCard = (interaction: ButtonInteraction, context: Context, stored: StoredMatch): Promise<unknown> =>
  answerPlayer(context, stored, async (told) => {
    const sent = await update(interaction, context.messages.views.cardOf(told));
    // An ending that is on the card is never drawn again, so it needs no token.
    if (!sent || stored.clearAt !== undefined) return { sent };
    return { sent, remember: rememberClickedCard(context, sent.token.messageId, sent.token) };
  });

/** Saves where a game's messages are, and then updates them. */
export async function saveDelivery(
  { app, messages }: Context,
  game: ActiveGame,
  remember: DeliveryChange,
): Promise<void> {
  messages.update(await editGame(app, refOf(game), (tx, stored) => saveGame(tx, withDelivery(stored, remember))));
}

/** Deletes a game whose first message was lost or was made private, unless another process has shown it. */
export async function takeBack(
  interaction: Repliable,
  { app }: Context,
  game: ActiveGame,
  sent?: Sent,
): Promise<unknown> {
  await editGame(app, refOf(game), (tx, stored) => {
    const { card, pickers } = stored.delivery;
    const isShown = card !== undefined || Object.keys(pickers).length > 0;
    return isShown ? undefined : deleteGame(tx, stored);
  });
  return refuse(interaction, sent ? 'forced-private' : 'fault');
}
