/** A server's own rulesets. */

import {
  LabelBuilder,
  ModalBuilder,
  type ModalSubmitInteraction,
  subtext,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';
import { z } from 'zod';
import { LIMITS } from '../../src/app/limits.js';
import {
  type Added,
  addRules,
  confirmDraft,
  type Draft,
  draftOf,
  MAX_RULESET_NAME,
  removeRules,
  rulesetId,
  rulesToEdit,
  settleDraft,
} from '../../src/app/settings/custom-rules.js';
import { defineButton, defineModal } from '../../src/discord/button.js';
import type { Command, Context } from '../../src/discord/command.js';
import { canAttach } from '../../src/discord/permissions.js';
import { refuse, reply, showModal, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip, marked, oneLine, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  lines,
  MAX_TEXT,
  notice,
  type Part,
  panel,
  row,
  type View,
  withFiles,
} from '../../src/discord/ui/view.js';
import type { Doubt } from '../../src/game/rules/parse-ruleset.js';
import { type Problem, shortened } from '../../src/game/rules/ruleset-problems.js';
import { rulesTable } from '../match/rules.js';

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

export const RULES_FIELDS = { name: 'name', text: 'rules' } as const;

export function rulesModal(t: Translator, draft?: Draft, id = rulesForm.id()): ModalBuilder {
  const name = new TextInputBuilder()
    .setCustomId(RULES_FIELDS.name)
    .setStyle(TextInputStyle.Short)
    .setMaxLength(MAX_RULESET_NAME);
  const text = new TextInputBuilder()
    .setCustomId(RULES_FIELDS.text)
    .setStyle(TextInputStyle.Paragraph)
    .setPlaceholder(t('admin.rulesForm.example'));
  if (draft?.name) name.setValue(draft.name);
  if (draft?.text) text.setValue(draft.text);
  return new ModalBuilder()
    .setCustomId(id)
    .setTitle(t('admin.rulesForm.title'))
    .addLabelComponents(
      new LabelBuilder().setLabel(t('admin.rulesForm.name')).setTextInputComponent(name),
      new LabelBuilder()
        .setLabel(t('admin.rulesForm.rules'))
        .setDescription(t('admin.rulesForm.hint'))
        .setTextInputComponent(text),
    );
}

const DOUBTS_SHOWN = 10;

/** With one verb in doubt, each button says what it would mean. With several, one answer goes for all. */
function whoWinsView(t: Translator, doubts: Doubt[], draftId: string, edit: Part): View {
  const [only] = doubts.length === 1 ? doubts : [];
  const beats = (winner: string, loser: string): string =>
    clip(t('match.beats', { winner: oneLine(winner), loser: oneLine(loser) }), 78);
  const firstLabel = only ? marked(beats(only.first, only.last)) : t('buttons.firstWins');
  const lastLabel = only ? marked(beats(only.last, only.first)) : t('buttons.lastWins');
  return panel(
    COLOURS.open,
    lines(
      t('admin.whoWins'),
      ...doubts.slice(0, DOUBTS_SHOWN).map(({ text }) => `> ${plain(text)}`),
      doubts.length > DOUBTS_SHOWN && '> …',
      !only && subtext(t('admin.mixedVerbs')),
    ),
    row(button(firstLabel, chooseWinner.id(draftId, 'first')), button(lastLabel, chooseWinner.id(draftId, 'last'))),
    edit,
  );
}

export function addedRulesView(t: Translator, added: Added, canAttach: boolean): View {
  if ('rules' in added) {
    const name = plain(added.rules.name);
    const saved = added.renamedFrom
      ? t('admin.rulesRenamed', { name, other: plain(added.renamedFrom) })
      : t(added.replaced ? 'admin.rulesReplaced' : 'admin.rulesAdded', { name });
    return panel(COLOURS.won, saved, rulesTable(t, added.rules));
  }
  const edit = row(button(t('buttons.edit'), editRules.id(), 'main'));
  if ('doubts' in added) return whoWinsView(t, added.doubts, added.draftId, edit);
  if ('wouldReplace' in added) {
    const confirm = row(button(t('buttons.confirm'), replaceRules.id(added.draftId), 'danger'));
    return panel(COLOURS.lost, t('admin.askReplace', { name: plain(added.wouldReplace) }), confirm, edit);
  }
  if ('refusal' in added) return panel(COLOURS.lost, t(`refusals.${added.refusal}`, LIMITS), edit);
  const { problems } = added;
  const worded = ({ kind, text = '', other = '', ...numbers }: Problem, escaped: (words: string) => string): string =>
    t(`admin.problems.${kind}`, { ...numbers, text: escaped(shortened(text)), other: escaped(shortened(other)) });
  const list = lines(
    t('admin.rulesProblems', { problems: problems.length }),
    ...problems.map((problem) => `- ${worded(problem, plain)}`),
  );
  const view = panel(COLOURS.lost, list, edit);
  if (list.length <= MAX_TEXT || !canAttach) return view;
  return withFiles(view, [
    { name: 'problems.txt', attachment: Buffer.from(problems.map((problem) => worded(problem, oneLine)).join('\n')) },
  ]);
}
