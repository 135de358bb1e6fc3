import { type Choices, choose } from '../../src/app/settings/settings.js';
import { openTournament, type Plan } from '../../src/app/tournaments/tournaments.js';
import type { Context } from '../../src/discord/command.js';
import { rememberCard } from '../../src/discord/delivery/remember.js';
import { canAttach, whyNotPost } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply } from '../../src/discord/reply.js';
import { saveDelivery, takeBack } from '../match/answers.js';

export async function openSignUp(
  interaction: Repliable,
  context: Context,
  plan: Plan,
  choices: Choices,
): Promise<unknown> {
  const { app, caller } = context;
  const refusal = whyNotPost(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const chosen = await choose(app, caller.place, { ...choices, pace: choices.pace ?? 'live' });
  const opened = chosen.ok ? await openTournament(app, caller, plan, chosen.value, canAttach(interaction)) : chosen;
  if (!opened.ok) return refuse(interaction, opened.reason);
  const card = await reply(interaction, context.messages.views.cardOf(opened.value), 'public');
  if (!card || card.isPrivate) return takeBack(interaction, context, opened.value, card);
  return saveDelivery(context, opened.value, rememberCard({ messageId: card.token.messageId, token: card.token }));
}
