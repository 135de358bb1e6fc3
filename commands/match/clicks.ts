/** What several of a match's buttons have in common. */

import { type ButtonInteraction, MessageFlags } from 'discord.js';
import { type PublicMessage, readMatch, type StoredMatch } from '../../src/app/active-games/games.js';
import { act, findOwnMatch, type SimpleAction } from '../../src/app/matches/play.js';
import { findPastMatch } from '../../src/app/records/history.js';
import type { Refusal, Result } from '../../src/app/result.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { View } from '../../src/discord/ui/view.js';
import { rememberClickedCard, showCard, showPicker } from './answers.js';

/** Half of a token's life. */
const RENEW_CARD_MS = 7 * 60_000;

type Handler = (interaction: ButtonInteraction, context: Context, matchId: string) => Promise<unknown>;

/** The handler of a button on the public card. Whoever joins also gets their picker. */
export function actOnCard(action: SimpleAction): Handler {
  return async (interaction, context, matchId) => {
    const result = await actOrRejoin(context, matchId, action);
    if (!result.ok) return refuseClick(interaction, context, matchId, result.reason);
    if (action === 'join') return answerWithPicker(interaction, context, result.value);
    return showCard(interaction, context, result.value);
  };
}

/** A second Accept from the player who accepted finds their match. */
export async function actOrRejoin(
  { app, caller }: Context,
  matchId: string,
  action: SimpleAction,
): Promise<Result<StoredMatch>> {
  const result = await act(app, caller, matchId, action);
  if (result.ok || action !== 'join' || result.reason !== 'already-started') return result;
  const own = await findOwnMatch(app, caller, matchId);
  return own.ok ? own : result;
}

/** Whether a public message can be edited for some minutes yet, without this click's token. */
export const canStillEdit = ({ app, caller }: Context, message: PublicMessage | undefined): boolean =>
  !!caller.hasBot || (message?.token?.expiresAt ?? 0) > app.clock.now() + RENEW_CARD_MS;

/**
 * Answers a click on the card with the player's picker. Discord rations followups and not callbacks, so the picker is
 * the callback, unless the card needs this click's token to be edited later.
 */
export async function answerWithPicker(
  interaction: ButtonInteraction,
  context: Context,
  stored: StoredMatch,
): Promise<unknown> {
  if (!canStillEdit(context, stored.delivery.card)) await showCard(interaction, context, stored);
  return showPicker(interaction, context, stored, reply, rememberClickedCard(context, interaction.message.id));
}

export async function pastView(
  { app, caller, t, tPublic, messages }: Context,
  matchId: string,
  isPicker: boolean,
): Promise<View | undefined> {
  const past = await findPastMatch(app.store, caller.place, matchId);
  if (!past.ok) return messages.views.goneView(isPicker ? t : tPublic);
  return messages.views.pastView(t, past.value, isPicker ? caller.person.id : undefined);
}

/** Answers a click with what its message should show by now. */
async function redrawClicked(interaction: ButtonInteraction, context: Context, matchId: string): Promise<void> {
  const isPicker = interaction.message.flags.has(MessageFlags.Ephemeral);
  const stored = await readMatch(context.app, context.caller.place, matchId);
  if (!stored) {
    const past = await pastView(context, matchId, isPicker);
    if (past) await update(interaction, past);
  } else if (isPicker) await showPicker(interaction, context, stored, update);
  else await showCard(interaction, context, stored);
}

/** A message can fall behind its match when we have no token for it. A click brings one, so it catches up first. */
export async function refuseClick(
  interaction: ButtonInteraction,
  context: Context,
  matchId: string,
  reason: Refusal,
): Promise<unknown> {
  const hasMovedOn = reason === 'match-over' || reason === 'stale-round';
  const stillHasButton = JSON.stringify(interaction.message.components).includes(`"${interaction.customId}"`);
  if (hasMovedOn && stillHasButton) await redrawClicked(interaction, context, matchId);
  return refuse(interaction, reason);
}
