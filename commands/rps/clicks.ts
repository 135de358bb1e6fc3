/** What several of a match's buttons have in common. */

import { type ButtonInteraction, MessageFlags } from 'discord.js';
import { readMatch, type StoredMatch } from '../../src/app/matches/active-games.js';
import { act, type SimpleAction } from '../../src/app/matches/play.js';
import { findPastMatch } from '../../src/app/records/history.js';
import type { Refusal } from '../../src/app/result.js';
import type { Context } from '../../src/discord/command.js';
import { isBotPresent } from '../../src/discord/permissions.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { translatorFor } from '../../src/discord/translator.js';
import { COLOURS, panel, type View } from '../../src/discord/ui/view.js';
import { rungEnding } from '../rps-ladder/views.js';
import { partyCard } from '../rps-party/views.js';
import { cardOf, duelCard } from './card.js';
import { nextSteps } from './new-match-buttons.js';
import { pickerOf } from './picker.js';
import { endedSoloView } from './solo.js';
import { keepTokens } from './tokens.js';

/** Half of a token's life. */
const RENEW_CARD_MS = 7 * 60_000;

type Handler = (interaction: ButtonInteraction, context: Context, matchId: string) => Promise<unknown>;

/** The handler of a button on the public card. Whoever joins also gets their picker. */
export function actOnCard(action: SimpleAction): Handler {
  return async (interaction, context, matchId) => {
    const { app, caller } = context;
    const result = await act(app, caller, matchId, action);
    if (!result.ok) return refuseClick(interaction, context, matchId, result.reason);
    if (action === 'join') return answerWithPicker(interaction, context, result.value);
    const card = await update(interaction, cardOf(result.value));
    return keepTokens(interaction, context, result.value, { card }, result.changed);
  };
}

/**
 * Answers a click on the card with the player's picker. Discord rations followups and not callbacks, so the picker is
 * the callback, unless the card needs this click's token to stay within reach.
 */
export async function answerWithPicker(
  interaction: ButtonInteraction,
  context: Context,
  stored: StoredMatch,
): Promise<void> {
  const { app, caller, t } = context;
  const { viaChannel = isBotPresent(interaction), route } = stored.card ?? {};
  const isWithinReach = viaChannel || (route?.expiresAt ?? 0) > app.clock.now() + RENEW_CARD_MS;
  const card = isWithinReach ? undefined : await update(interaction, cardOf(stored));
  if (card) await keepTokens(interaction, context, stored, { card });
  const picker = await reply(interaction, pickerOf(t, stored, caller.person.id));
  return keepTokens(interaction, context, stored, { picker, clickedCard: interaction.message });
}

export async function pastView(
  { app, caller, t, tPublic }: Context,
  matchId: string,
  isPicker: boolean,
): Promise<View | undefined> {
  const past = await findPastMatch(app.store, caller.place, matchId);
  const tGone = isPicker ? t : tPublic;
  if (!past.ok) return panel(COLOURS.closed, tGone('match.gone'), nextSteps(tGone));
  const { match, result } = past.value;
  if (match.puzzle !== undefined) return undefined;
  if (match.ladder) return rungEnding(t, match);
  if (match.kind === 'solo') return endedSoloView(t, match, result.shared);
  if (isPicker) return undefined;
  const tCard = translatorFor(result.language);
  return match.kind === 'party' ? partyCard(tCard, match) : duelCard(tCard, match, result.settlement);
}

/** A message can fall behind its match when we have no token for it. A click brings one, so it catches up first. */
export async function refuseClick(
  interaction: ButtonInteraction,
  context: Context,
  matchId: string,
  reason: Refusal,
): Promise<unknown> {
  const { app, caller, t } = context;
  const { components, flags } = interaction.message;
  const isBehind = reason === 'match-over' || reason === 'stale-round';
  if (isBehind && JSON.stringify(components).includes(`"${interaction.customId}"`)) {
    const isPicker = flags.has(MessageFlags.Ephemeral);
    const stored = await readMatch(app, caller.place, matchId);
    const current = stored && (isPicker ? pickerOf(t, stored, caller.person.id) : cardOf(stored));
    const view = current ?? (await pastView(context, matchId, isPicker));
    const sent = view && (await update(interaction, view));
    if (stored && sent) await keepTokens(interaction, context, stored, isPicker ? { picker: sent } : { card: sent });
  }
  return refuse(interaction, reason);
}
