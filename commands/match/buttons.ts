/** The buttons of a match in play. Each saves its change, answers the click, and then updates the other messages. */

import type { ButtonInteraction } from 'discord.js';
import { act, findOwnMatch, pickMove } from '../../src/app/matches/play.js';
import { pickAgainstAi } from '../../src/app/matches/play-ai.js';
import { defineButton, defineMove, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { allOf, rememberLastClick, rememberPicker } from '../../src/discord/delivery/remember.js';
import { refusalView, refuse, reply, tokenOf, update } from '../../src/discord/reply.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { notice } from '../../src/discord/ui/view.js';
import { answerPlayer, rememberClick } from './answers.js';
import { answerWithPicker, refuseClick } from './clicks.js';
import { rulesView } from './rules.js';

const onMove =
  (saveMove: typeof pickMove) =>
  async (interaction: ButtonInteraction, context: Context, matchId: string, round: number, position: number) => {
    const { app, caller, t, messages } = context;
    const remember = allOf(rememberPicker(caller.person.id, tokenOf(interaction)), rememberClick(context));
    const result = await saveMove(app, caller, { matchId, round, position, remember });
    if (!result.ok) return refuseClick(interaction, context, matchId, result.reason);
    return answerPlayer(context, result.value, async (told) => {
      const answering = update(interaction, messages.views.pickerOf(t, told, caller.person.id));
      // The card and the other players' pickers need not wait for that.
      messages.update(result.changed);
      return { sent: await answering };
    });
  };

/** Rock, Paper or Scissors. Every move has a button, so the ids on a picker tell nobody what was picked. */
export const move = defineMove('move', onMove(pickMove));
export const soloMove = defineMove('solo-move', onMove(pickAgainstAi));

/** "Pick" on the card, for a player who has dismissed their picker. */
export const openPicker = defineButton('pick', [snowflake], async (interaction, context, matchId) => {
  const found = await findOwnMatch(context.app, context.caller, matchId);
  if (!found.ok) return refuseClick(interaction, context, matchId, found.reason);
  return answerWithPicker(interaction, context, found.value);
});

export const showRules = defineButton('match-rules', [snowflake], async (interaction, context, matchId) => {
  const found = await findOwnMatch(context.app, context.caller, matchId);
  if (!found.ok) return refuse(interaction, found.reason);
  return reply(interaction, rulesView(context.t, found.value.match.rules));
});

async function askToForfeit(interaction: ButtonInteraction, context: Context, matchId: string): Promise<unknown> {
  const { app, caller, t } = context;
  const found = await findOwnMatch(app, caller, matchId, 'still-in');
  if (!found.ok) return refuseClick(interaction, context, matchId, found.reason);
  return reply(interaction, confirmView(t, t('match.askForfeit'), confirmForfeit.id(matchId), 'back'));
}

/** One is on the card, and the other on the picker of a match that has no card. */
export const forfeit = defineButton('forfeit', [snowflake], askToForfeit);
export const giveUp = defineButton('give-up', [snowflake], askToForfeit);

export const confirmForfeit = defineButton('forfeit-confirm', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t, messages } = context;
  const result = await act(app, caller, matchId, 'forfeit', rememberLastClick(tokenOf(interaction)));
  if (!result.ok) return update(interaction, refusalView(t, result.reason));
  await update(interaction, notice(t('match.forfeited')));
  return messages.update(result.changed);
});
