/** The buttons of a match in play. Each saves its change, answers the click, and then updates the other messages. */
import type { ButtonInteraction } from 'discord.js';
import { act, findOwnMatch, pickAgainstAi, pickMove } from '../../src/app/matches/play.js';
import { count, defineButton, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { reply, update, updateToken } from '../../src/discord/reply.js';
import { cardOf } from './card.js';
import { actOnCard, refuseClick } from './clicks.js';
import { pickerOf } from './picker.js';
import { keepTokens } from './tokens.js';

const onMove =
  (pick: typeof pickMove) =>
  async (interaction: ButtonInteraction, context: Context, matchId: string, round: number, position: number) => {
    const { app, caller, t, messages } = context;
    const result = await pick(app, caller, { matchId, round, position, token: updateToken(interaction) });
    if (!result.ok) return refuseClick(interaction, context, matchId, result.reason);
    await update(interaction, pickerOf(t, result.value, caller.person.id));
    return messages.update(result.changed);
  };

/** Every move has a button, so the ids on a picker tell nobody what was picked. */
export const move = defineButton('move', [snowflake, count, count], onMove(pickMove));
export const soloMove = defineButton('solo-move', [snowflake, count, count], onMove(pickAgainstAi));

export const accept = defineButton('accept', [snowflake], actOnCard('join'));
export const decline = defineButton('decline', [snowflake], actOnCard('decline'));
export const cancel = defineButton('cancel', [snowflake], actOnCard('cancel'));
export const forfeit = defineButton('forfeit', [snowflake], actOnCard('forfeit'));

/** Opens a new picker, for a player who has dismissed theirs. */
export const pick = defineButton('pick', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  const found = await findOwnMatch(app, caller, matchId);
  if (!found.ok) return refuseClick(interaction, context, matchId, found.reason);
  const card = await update(interaction, cardOf(t, found.value));
  const picker = await reply(interaction, pickerOf(t, found.value, caller.person.id));
  return keepTokens(interaction, context, found.value, { card, picker });
});

/** Forfeit, on the picker of a match that has no card. */
export const giveUp = defineButton('give-up', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t, messages } = context;
  const result = await act(app, caller, matchId, 'forfeit');
  if (!result.ok) return refuseClick(interaction, context, matchId, result.reason);
  await update(interaction, pickerOf(t, result.value, caller.person.id));
  return messages.update(result.changed);
});
