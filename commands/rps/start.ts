import type { User } from 'discord.js';
import { type Opened, openDuel, openSolo } from '../../src/app/matches/open.js';
import { type Choices, choose } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply } from '../../src/discord/reply.js';
import type { Person } from '../../src/game/match/seat.js';
import { rememberClickedCard, saveDelivery, showPicker, takeBack } from '../match/answers.js';
import { refuseToOpen } from './resume.js';

const CARD_WAITS_MS = 2000;

type Against = { user: User; person: Person } | 'anyone' | 'bot';

/** What `/rps` and "Challenge to RPS" both do. */
export async function startMatch(
  interaction: Repliable,
  context: Context,
  against: Against,
  choices: Choices,
): Promise<unknown> {
  const { app, caller } = context;
  const named = typeof against === 'object' ? against : undefined;
  const isSolo = against === 'bot' || named?.user.id === interaction.client.user.id;
  const refusal = isSolo ? undefined : named?.user.bot ? 'challenge-bot' : whyNotPublic(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const chosen = await choose(app, caller.place, choices);
  if (!chosen.ok) return refuse(interaction, chosen.reason);

  const opened = await (isSolo
    ? openSolo(app, caller, chosen.value)
    : openDuel(app, caller, chosen.value, named?.person));
  if (!opened.ok) return refuseToOpen(interaction, context, opened.reason);
  if (!isSolo) return postCard(interaction, context, opened.value);
  const { stored } = opened.value;
  return (await showPicker(interaction, context, stored, reply)) ?? takeBack(interaction, context, stored);
}

/** Answers with a new match's public card, and then with the opener's picker. */
export async function postCard(
  interaction: Repliable,
  context: Context,
  { stored, shouldPing, wasOpen }: Opened,
): Promise<unknown> {
  const { invited } = stored.match;
  const ping = shouldPing && invited?.kind === 'person' ? [invited.id] : undefined;
  const card = await reply(interaction, { ...context.messages.views.cardOf(stored), ping }, 'public');
  if (!card || card.isPrivate) return wasOpen ? undefined : takeBack(interaction, context, stored, card);

  // Discord rations followups, so the picker may be held up for a minute, and the card must not wait for it.
  const rememberCard = rememberClickedCard(context, card.token.messageId, card.token);
  const timer = setTimeout(() => context.messages.track(saveDelivery(context, stored, rememberCard)), CARD_WAITS_MS);
  return showPicker(interaction, context, stored, reply, rememberCard).finally(() => clearTimeout(timer));
}
