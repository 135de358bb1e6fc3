/** The buttons under a round's moves. */

import { cancelRoyale, findOwnRoyale, startRoyale } from '../../src/app/royales/organise.js';
import { readRoyale } from '../../src/app/royales/stored-royale.js';
import { defineButton, snowflake } from '../../src/discord/button.js';
import { deferUpdate, refusalView, refuse, reply, update } from '../../src/discord/reply.js';
import { confirmView } from '../../src/discord/ui/confirm.js';
import { notice } from '../../src/discord/ui/view.js';
import { rulesView } from '../match/rules.js';

export const start = defineButton('royale-start', [snowflake], async (interaction, { app, caller }, id) => {
  const started = await startRoyale(app, caller, id);
  return started.ok ? deferUpdate(interaction) : refuse(interaction, started.reason);
});

export const cancel = defineButton('royale-cancel', [snowflake], async (interaction, { app, caller, t }, id) => {
  const found = await findOwnRoyale(app.store, caller, id);
  if (!found.ok) return refuse(interaction, found.reason);
  return reply(interaction, confirmView(t, t('royale.askCancel'), confirmCancel.id(id), 'back'));
});

export const confirmCancel = defineButton(
  'royale-cancel-confirm',
  [snowflake],
  async (interaction, { app, caller, t }, id) => {
    const cancelled = await cancelRoyale(app, caller, id);
    return update(interaction, cancelled.ok ? notice(t('match.cancelled')) : refusalView(t, cancelled.reason));
  },
);

export const showRules = defineButton('royale-rules', [snowflake], async (interaction, { app, caller, t }, id) => {
  const stored = await readRoyale(app.store, { place: caller.place, id });
  return stored ? reply(interaction, rulesView(t, stored.royale.rules)) : refuse(interaction, 'royale-over');
});
