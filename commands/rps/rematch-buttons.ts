/** The buttons of a match that has ended. */

import { nextStepFor } from '../../src/app/matches/next-steps.js';
import { challengeSlowly, rematchAi, rematch as rematchPerson, setShared } from '../../src/app/matches/rematch.js';
import { defineButton, snowflake, startingMatch } from '../../src/discord/button.js';
import { releasePickers } from '../../src/discord/delivery/remember.js';
import { whyNotPublic } from '../../src/discord/permissions.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import { showPicker, takeBack } from '../match/answers.js';
import { refuseToOpen } from './resume.js';
import { endedSoloView, sharedResult } from './solo.js';
import { postCard } from './start.js';

export const rematch = startingMatch(
  defineButton('rematch', [snowflake], async (interaction, context, matchId) => {
    const { app, caller } = context;
    const refusal = whyNotPublic(interaction, context);
    if (refusal) return refuse(interaction, refusal);
    const result = await rematchPerson(app, caller, matchId);
    if (!result.ok) return refuseToOpen(interaction, context, result.reason);
    return result.value.wasOpen
      ? showPicker(interaction, context, result.value.stored, reply)
      : postCard(interaction, context, result.value);
  }),
);

export const slowAgain = startingMatch(
  defineButton('slow-again', [snowflake], async (interaction, context, matchId) => {
    const refusal = whyNotPublic(interaction, context);
    if (refusal) return refuse(interaction, refusal);
    const result = await challengeSlowly(context.app, context.caller, matchId);
    return result.ok ? postCard(interaction, context, result.value) : refuseToOpen(interaction, context, result.reason);
  }),
);

export const soloRematch = startingMatch(
  defineButton('solo-rematch', [snowflake], async (interaction, context, matchId) => {
    const { app, caller } = context;
    const result = await rematchAi(app, caller, matchId, releasePickers);
    if (!result.ok) return refuseToOpen(interaction, context, result.reason);
    const { stored, wasOpen } = result.value;
    return (
      (await showPicker(interaction, context, stored, update)) ?? (wasOpen || takeBack(interaction, context, stored))
    );
  }),
);

export const share = defineButton('share', [snowflake], async (interaction, context, matchId) => {
  const { app, caller, t } = context;
  if (whyNotPublic(interaction, context) === 'forced-private') return refuse(interaction, 'forced-private');
  const past = await setShared(app, caller, matchId, true);
  if (!past.ok) return refuse(interaction, past.reason);
  const { match } = past.value;
  const next = await nextStepFor(app.store, caller, caller.person.id, 'solo', app.clock.now());
  await update(interaction, endedSoloView(t, match, next, true));
  if (await reply(interaction, sharedResult(context.tPublic, match), 'public')) return undefined;
  await setShared(app, caller, matchId, false);
  await update(interaction, endedSoloView(t, match, next));
  return refuse(interaction, 'fault');
});
