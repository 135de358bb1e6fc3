import { type ActiveGame, deleteGame, refOf } from '../../src/app/matches/active-games.js';
import { saveTokens } from '../../src/app/matches/message-tokens.js';
import type { Context } from '../../src/discord/command.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { type Repliable, refuse, type Sent } from '../../src/discord/reply.js';

/** Saves where the messages that answered an interaction are, and then updates the game's other messages. */
export async function keepTokens(
  interaction: Repliable,
  { app, caller, messages }: Context,
  game: ActiveGame,
  { card, picker }: { card?: Sent; picker?: Sent },
  alsoChanged: readonly ActiveGame[] = [],
): Promise<void> {
  let saved = game;
  try {
    saved = await saveTokens(app, game, {
      card: { token: card?.token, viaChannel: isBotPresent(interaction) },
      picker: { token: picker?.token, userId: caller.person.id },
    });
  } finally {
    messages.update([saved, ...alsoChanged.filter((other) => refOf(other).id !== refOf(game).id)]);
  }
}

/** Deletes a game that was opened, but whose first message was lost or was made private. */
export async function takeBack(
  interaction: Repliable,
  { app }: Context,
  game: ActiveGame,
  sent?: Sent,
): Promise<unknown> {
  await deleteGame(app, refOf(game));
  return refuse(interaction, sent ? 'forced-private' : 'fault');
}
