import type { MessageComponentInteraction } from 'discord.js';
import { openRung } from '../../src/app/solo/ladder.js';
import { count, defineButton, defineSelect, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { releasePickers } from '../../src/discord/delivery/remember.js';
import { update } from '../../src/discord/reply.js';
import { showPicker } from '../match/answers.js';
import { refuseToOpen } from '../rps/resume.js';

/** The try takes over the message. `after` is the match that the message showed, if it showed one. */
async function playRung(
  interaction: MessageComponentInteraction,
  context: Context,
  rung: number,
  after?: string,
): Promise<unknown> {
  const { app, caller } = context;
  const opened = await openRung(app, caller, rung, releasePickers, after);
  if (!opened.ok) return refuseToOpen(interaction, context, opened.reason);
  return showPicker(interaction, context, opened.value.stored, update);
}

export const climb = defineButton('rung', [count, snowflake.optional()], playRung);

export const replay = defineSelect('rung-again', [], (interaction, context) =>
  playRung(interaction, context, count.catch(0).parse(interaction.values[0])),
);
