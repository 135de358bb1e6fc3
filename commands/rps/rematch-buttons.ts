/** The buttons of a duel that has ended. */

import { challengeSlowly, rematch as rematchPerson } from '../../src/app/matches/rematch.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { refuse, reply } from '../../src/discord/reply.js';
import { showPicker } from '../match/answers.js';
import { refuseToOpen } from './resume.js';
import { postCard } from './start.js';

export const rematch = defineButton('rematch', [snowflake], async (interaction, context, matchId) => {
  const { app, caller } = context;
  const refusal = whyNotPublic(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const result = await rematchPerson(app, caller, matchId);
  if (!result.ok) return refuseToOpen(interaction, context, result.reason);
  return result.value.wasOpen
    ? showPicker(interaction, context, result.value.stored, reply)
    : postCard(interaction, context, result.value);
});

export const slowAgain = defineButton('slow-again', [snowflake], async (interaction, context, matchId) => {
  const refusal = whyNotPublic(interaction, context);
  if (refusal) return refuse(interaction, refusal);
  const result = await challengeSlowly(context.app, context.caller, matchId);
  return result.ok ? postCard(interaction, context, result.value) : refuseToOpen(interaction, context, result.reason);
});
