import { z } from 'zod';
import { clearRoyale } from '../../src/app/royales/clear.js';
import { openRoyale } from '../../src/app/royales/organise.js';
import type { StoredRoyale } from '../../src/app/royales/stored-royale.js';
import { rulesNamedBy } from '../../src/app/settings/custom-rules.js';
import { type Choices, choose } from '../../src/app/settings/settings.js';
import { count, defineButton } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { isRefusal } from '../../src/discord/errors.js';
import { isInThread, whyNotPost } from '../../src/discord/permissions.js';
import { type Repliable, refuse, reply } from '../../src/discord/reply.js';
import { notice } from '../../src/discord/ui/view.js';
import { postRound } from './round.js';

/** The lobby is an ordinary message, so if Discord refuses those we find out before a crowd has gathered. */
async function postLobby(interaction: Repliable, context: Context, stored: StoredRoyale): Promise<unknown> {
  const { app, messages, t } = context;
  try {
    await postRound(messages, stored);
  } catch (error) {
    if (isRefusal(error)) {
      await clearRoyale(app, stored);
      return refuse(interaction, isInThread(context) ? 'post-refused-in-thread' : 'post-refused');
    }
    messages.onError(error, 'royale');
    return refuse(interaction, 'royale-stuck');
  }
  return reply(interaction, notice(t('royale.opened')));
}

export async function openLobby(
  interaction: Repliable,
  context: Context,
  choices: Choices,
  hearts: number,
): Promise<unknown> {
  const { app, caller } = context;
  const refusal = whyNotPost(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const chosen = await choose(app, caller.place, { ...choices, pace: 'live' });
  if (!chosen.ok) return refuse(interaction, chosen.reason);
  const { rules, title, pickMs } = chosen.value;
  const opened = await openRoyale(app, caller, { rules, title, pickMs, hearts });
  return opened.ok ? postLobby(interaction, context, opened.value) : refuse(interaction, opened.reason);
}

/** Whoever presses it organises another on the same terms. The title stays with whoever typed it. */
export const newRoyale = defineButton(
  'new-royale',
  [count, count, z.string()],
  async (interaction, context, hearts, seconds, rulesId) => {
    const rules = await rulesNamedBy(context.app, context.caller.place, rulesId);
    return rules
      ? openLobby(interaction, context, { rules, seconds }, hearts)
      : refuse(interaction, 'royale-rules-removed');
  },
);
