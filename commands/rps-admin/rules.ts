/** A server's own rulesets. */

import type { ModalSubmitInteraction } from 'discord.js';
import { z } from 'zod';
import {
  addRules,
  confirmDraft,
  draftOf,
  removeRules,
  rulesetId,
  rulesToEdit,
  settleDraft,
} from '../../src/app/settings/custom-rules.js';
import { defineButton, defineModal } from '../../src/discord/button.js';
import type { Command, Context } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, reply, showModal, update } from '../../src/discord/reply.js';
import { plain } from '../../src/discord/ui/user-text.js';
import { lines, notice } from '../../src/discord/ui/view.js';
import { addedRulesView, RULES_FIELDS, rulesModal } from './rules-views.js';

export const openRulesForm: Command['execute'] = (interaction, { t }) => showModal(interaction, rulesModal(t));

export const openRules: Command['execute'] = async (interaction, { app, caller, t }) => {
  const draft = await rulesToEdit(app, caller.place, interaction.options.getString('rules', true));
  if (!draft.ok) return refuse(interaction, draft.reason);
  return showModal(interaction, rulesModal(t, draft.value, editedRulesForm.id(rulesetId(draft.value.name))));
};

export const removeRuleset: Command['execute'] = async (interaction, { app, caller, t }) => {
  const result = await removeRules(app, caller.place, interaction.options.getString('rules', true));
  if (!result.ok) return refuse(interaction, result.reason);
  const { name, wasDefault } = result.value;
  return reply(
    interaction,
    notice(lines(t('admin.rulesRemoved', { name: plain(name) }), wasDefault && t('admin.defaultReset'))),
  );
};

async function saveForm(
  interaction: ModalSubmitInteraction,
  { app, caller, t }: Context,
  editing?: string,
): Promise<unknown> {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const name = interaction.fields.getTextInputValue(RULES_FIELDS.name);
  const text = interaction.fields.getTextInputValue(RULES_FIELDS.text);
  return update(
    interaction,
    addedRulesView(t, await addRules(app, caller, { name, text, editing }), canAttach(interaction)),
  );
}

const shortId = z.string().regex(/^[0-9a-f]{16}$/);

export const rulesForm = defineModal('add-rules', [], (interaction, context) => saveForm(interaction, context));
/** Opened on a saved ruleset, so it replaces that one without asking, under its old name or a new one. */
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

export const chooseWinner = defineButton(
  'rules-winner',
  [shortId, z.enum(['first', 'last'])],
  async (interaction, { app, caller, t }, draftId, winner) => {
    if (!caller.isManager) return refuse(interaction, 'not-manager');
    const added = await settleDraft(app, caller, draftId, winner);
    return added.ok
      ? update(interaction, addedRulesView(t, added.value, canAttach(interaction)))
      : refuse(interaction, added.reason);
  },
);

export const editRules = defineButton('edit-rules', [], async (interaction, { app, caller, t }) => {
  if (!caller.isManager) return refuse(interaction, 'not-manager');
  const draft = await draftOf(app, caller);
  return showModal(interaction, rulesModal(t, draft, draft?.editing && editedRulesForm.id(draft.editing)));
});

export const rulesComponents = [rulesForm, editedRulesForm, replaceRules, chooseWinner, editRules];
