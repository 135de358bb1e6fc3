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

/**
 * The answer to a player's own click tells them of their turn, so it is drawn as if it had. That is saved only once
 * the answer has arrived. `send` says whether it showed the match, and where its messages are.
 */
export async function answerPlayer(
  { app, caller, messages }: Context,
  stored: StoredMatch,
  send: (told: StoredMatch) => Promise<{ sent?: Sent; remember?: DeliveryChange }>,
): Promise<Sent | undefined> {
  const [userId, now] = [caller.person.id, app.clock.now()];
  const told = onceTold(stored, [userId], now);
  const { sent, remember } = await send(told);
  const drawnAt = sent && told !== stored ? now : undefined;
  let changed: ActiveGame[] = [];
  try {
    if (remember || drawnAt) changed = await noteAnswer(app, stored, { userId, clickedAt: now, drawnAt, remember });
  } finally {
    // What was drawn has not come true, so its revision says nothing.
    if (sent && told !== stored && changed.length === 0) messages.contents.forget(sent.token.messageId);
    messages.update(changed.length > 0 ? changed : [stored]);
  }
  return sent;
}

/** A click on a card says whether the bot is in its channel, and what it may do there. */
const accessOf = ({ caller: { hasBot, canPost = false } }: Context): DeliveryChange =>
  rememberAccess({ hasBot, canPost });

export const rememberClickedCard = (context: Context, messageId: string, token?: MessageToken): DeliveryChange =>
  allOf(rememberCard({ messageId, token }), accessOf(context));

/** Answers with the caller's picker: as a new message with `reply`, or in place of the clicked one with `update`. */
export function showPicker<Kind extends Repliable>(
  interaction: Kind,
  context: Context,
  stored: StoredMatch,
  how: (interaction: Kind, view: View) => Promise<Sent | undefined>,
  also?: DeliveryChange,
): Promise<Sent | undefined> {
  const { caller, t, presses } = context;
  presses.note(interaction, { opened: stored.match.id });
  return answerPlayer(context, stored, async (told) => {
    const sent = await how(interaction, context.messages.views.pickerOf(t, told, caller.person.id));
    return { sent, remember: allOf(also, sent && rememberPicker(caller.person.id, sent.token)) };
  });
}

/** Answers a click on the card with the card. */
export const showCard = (interaction: ButtonInteraction, context: Context, stored: StoredMatch): Promise<unknown> =>
  answerPlayer(context, stored, async (told) => {
    const sent = await update(interaction, context.messages.views.cardOf(told));
    // An ending that is on the card is never drawn again, so it needs no token.
    return {
      sent,
      remember:
        sent && stored.clearAt === undefined
          ? rememberClickedCard(context, sent.token.messageId, sent.token)
          : undefined,
    };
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
    return card || Object.keys(pickers).length > 0 ? undefined : deleteGame(tx, stored);
  });
  return refuse(interaction, sent ? 'forced-private' : 'fault');
}
