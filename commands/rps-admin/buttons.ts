/** A command's permissions do not guard its buttons, so each checks for itself. */
import type { ModalSubmitInteraction } from 'discord.js';
import { z } from 'zod';
import { endSeason } from '../../src/app/records/seasons.js';
import { addRules, confirmDraft, draftOf } from '../../src/app/settings/custom-rules.js';
import { count, defineButton, defineModal } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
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

async function saveForm(
  interaction: ModalSubmitInteraction,
  { app, caller, t }: Context,
  replaces?: string,
): Promise<unknown> {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const name = interaction.fields.getTextInputValue(RULES_FIELDS.name);
  const text = interaction.fields.getTextInputValue(RULES_FIELDS.text);
  return update(
    interaction,
    addedRulesView(t, await addRules(app, caller, { name, text }, replaces), canAttach(interaction)),
  );
}

const shortId = z.string().regex(/^[0-9a-f]{16}$/);

export const rulesForm = defineModal('add-rules', [], (interaction, context) => saveForm(interaction, context));
/** Opened on a saved ruleset, so it replaces that one without asking. */
export const editedRulesForm = defineModal('save-rules', [shortId], saveForm);

export const replaceRules = defineButton(
  'replace-rules',
  [shortId],
  async (interaction, { app, caller, t }, draftId) => {
    if (!caller.isManager) return refuse(interaction, 'not-manager');
    const added = await confirmDraft(app, caller, draftId);
    return added.ok
      ? update(interaction, addedRulesView(t, added.value, canAttach(interaction)))
      : refuse(interaction, added.reason);
  },
);

export const editRules = defineButton('edit-rules', [], async (interaction, { app, caller, t }) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  return showModal(interaction, rulesModal(t, await draftOf(app, caller)));
});
