import {
  type APIModalInteractionResponseCallbackData,
  LabelBuilder,
  ModalBuilder,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';
import { type Added, type Draft, MAX_RULESET_NAME } from '../../app/settings/custom-rules.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, MAX_TEXT, type Message, panel, row, withFiles } from '../message.js';
import { plain } from '../plain.js';
import { weakMovesNote } from './help.js';

export const RULES_FIELDS = { name: 'name', text: 'rules' } as const;

export function rulesModal(draft?: Draft): APIModalInteractionResponseCallbackData {
  const say = words.admin.rulesModal;
  const name = new TextInputBuilder()
    .setCustomId(RULES_FIELDS.name)
    .setStyle(TextInputStyle.Short)
    .setMaxLength(MAX_RULESET_NAME);
  const text = new TextInputBuilder()
    .setCustomId(RULES_FIELDS.text)
    .setStyle(TextInputStyle.Paragraph)
    .setPlaceholder(say.example);
  if (draft?.name) name.setValue(draft.name);
  if (draft?.text) text.setValue(draft.text);
  return new ModalBuilder()
    .setCustomId(controlId('add-rules'))
    .setTitle(say.title)
    .addLabelComponents(
      new LabelBuilder().setLabel(say.name).setTextInputComponent(name),
      new LabelBuilder().setLabel(say.rules).setDescription(say.hint).setTextInputComponent(text),
    )
    .toJSON();
}

export function addedRulesView(added: Added, canAttach: boolean): Message {
  if ('rules' in added) {
    return panel(
      COLOURS.won,
      lines(words.admin.rulesAdded(plain(added.rules.name), added.replaced), weakMovesNote(added.rules)),
    );
  }
  const edit = row(button(words.buttons.edit, controlId('edit-rules'), 'main'));
  if ('refusal' in added) return panel(COLOURS.lost, words.refusals[added.refusal], edit);
  const { problems } = added;
  const list = lines(words.admin.rulesProblems(problems.length), ...problems.map((problem) => `- ${plain(problem)}`));
  const message = panel(COLOURS.lost, list, edit);
  if (list.length <= MAX_TEXT || !canAttach) return message;
  return withFiles(message, [{ name: 'problems.txt', data: Buffer.from(problems.join('\n')) }]);
}
