import type { ButtonInteraction } from 'discord.js';
import { type ActiveGame, deleteGame, isMatch, refOf } from '../../src/app/matches/active-games.js';
import { saveTokens } from '../../src/app/matches/message-tokens.js';
import type { Context } from '../../src/discord/command.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { type Repliable, refuse, type Sent } from '../../src/discord/reply.js';

/** What answered an interaction. A picker that is given as undefined did not arrive, so its player must be pinged. */
interface Answers {
  card?: Sent;
  picker?: Sent;
  /** The card, if it was clicked and left as it is. */
  clickedCard?: ButtonInteraction['message'];
}

/** Saves where the messages that answered an interaction are, and then updates the game's other messages. */
export async function keepTokens(
  interaction: Repliable,
  { app, caller, messages }: Context,
  game: ActiveGame,
  answers: Answers,
  alsoChanged: readonly ActiveGame[] = [],
): Promise<void> {
  const { card, picker, clickedCard } = answers;
  const messageId = card?.token.messageId ?? clickedCard?.id;
  let saved = game;
  try {
    saved = await saveTokens(app, game, {
      card: messageId ? { messageId, token: card?.token, viaChannel: isBotPresent(interaction) } : undefined,
      picker: 'picker' in answers ? { token: picker?.token, userId: caller.person.id } : undefined,
    });
  } finally {
    messages.update([saved, ...alsoChanged.filter((other) => refOf(other).id !== refOf(game).id)]);
  }
}

/** Deletes a game whose first message was lost or was made private, unless another process has shown it. */
export async function takeBack(
  interaction: Repliable,
  { app }: Context,
  game: ActiveGame,
  sent?: Sent,
): Promise<unknown> {
  await deleteGame(
    app,
    refOf(game),
    (stored) => !stored.card && !(isMatch(stored) && Object.keys(stored.pickers).length > 0),
  );
  return refuse(interaction, sent ? 'forced-private' : 'fault');
}
