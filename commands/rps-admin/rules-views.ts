import { bold, LabelBuilder, ModalBuilder, TextInputBuilder, TextInputStyle } from 'discord.js';
import { LIMITS } from '../../src/app/limits.js';
import { type Added, type Draft, MAX_RULESET_NAME, versionOf } from '../../src/app/settings/custom-rules.js';
import type { Translator } from '../../src/discord/translator.js';
import { oneLine, plain } from '../../src/discord/ui/user-text.js';
import type { Part } from '../../src/discord/ui/view.js';
import { button, COLOURS, lines, MAX_TEXT, panel, row, type View, withFiles } from '../../src/discord/ui/view.js';
import type { Swapped } from '../../src/game/parse-ruleset.js';
import { exampleOf } from '../../src/game/parse-ruleset.js';
import { type Problem, shortened } from '../../src/game/ruleset-problems.js';
import type { CustomRuleset } from '../../src/game/rulesets.js';
import { rulesTable } from '../match/rules.js';
import { editRules, replaceRules, rulesForm, swapButton } from './rules.js';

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

function readingParts(t: Translator, rules: CustomRuleset, swapped: Swapped): Part[] {
  const [winner = '', loser = ''] = exampleOf(rules, swapped).map(({ name }) => plain(name));
  return [
    bold(t('admin.readAs', { example: t('match.beats', { winner, loser }) })),
    row(button(t('buttons.swap'), swapButton.id(versionOf(rules)))),
  ];
}

export function addedRulesView(t: Translator, added: Added, canAttach: boolean): View {
  if ('rules' in added) {
    const name = plain(added.rules.name);
    const saved = added.renamedFrom
      ? t('admin.rulesRenamed', { name, other: plain(added.renamedFrom) })
      : t(added.replaced ? 'admin.rulesReplaced' : 'admin.rulesAdded', { name });
    return panel(
      COLOURS.won,
      saved,
      ...(added.swapped ? readingParts(t, added.rules, added.swapped) : []),
      rulesTable(t, added.rules),
    );
  }
  const edit = row(button(t('buttons.edit'), editRules.id(), 'main'));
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
