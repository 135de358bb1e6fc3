/** A command's permissions do not guard its buttons, so each checks for itself. */
import { endSeason } from '../../src/app/records/seasons.js';
import { addRules, draftOf } from '../../src/app/settings/custom-rules.js';
import { count, defineButton, defineModal } from '../../src/discord/button.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, showModal, update } from '../../src/discord/reply.js';
import { notice } from '../../src/discord/ui/view.js';
import { addedRulesView, RULES_FIELDS, rulesModal } from './views.js';

export const newSeason = defineButton('new-season', [count], async (interaction, { app, caller, t }, last) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const started = await endSeason(app, caller.place, last);
  if (!started.ok) return refuse(interaction, started.reason);
  return update(interaction, notice(t('admin.seasonStarted', { season: started.value, last })));
});

export const rulesForm = defineModal('add-rules', [], async (interaction, { app, caller, t }) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const name = interaction.fields.getTextInputValue(RULES_FIELDS.name);
  const text = interaction.fields.getTextInputValue(RULES_FIELDS.text);
  return update(interaction, addedRulesView(t, await addRules(app, caller, { name, text }), canAttach(interaction)));
});

export const editRules = defineButton('edit-rules', [], async (interaction, { app, caller, t }) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  return showModal(interaction, rulesModal(t, await draftOf(app, caller)));
});
