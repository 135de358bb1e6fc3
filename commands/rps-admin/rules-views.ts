import { LabelBuilder, ModalBuilder, subtext, TextInputBuilder, TextInputStyle } from 'discord.js';
import { LIMITS } from '../../src/app/limits.js';
import { type Added, type Draft, MAX_RULESET_NAME } from '../../src/app/settings/custom-rules.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip, marked, oneLine, plain } from '../../src/discord/ui/user-text.js';
import {
  button,
  COLOURS,
  lines,
  MAX_TEXT,
  type Part,
  panel,
  row,
  type View,
  withFiles,
} from '../../src/discord/ui/view.js';
import type { Doubt } from '../../src/game/rules/parse-ruleset.js';
import { type Problem, shortened } from '../../src/game/rules/ruleset-problems.js';
import { rulesTable } from '../match/rules.js';
import { chooseWinner, editRules, replaceRules, rulesForm } from './rules.js';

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
