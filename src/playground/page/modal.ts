import { h } from './dom.js';
import type { Answer } from './protocol.js';

const LABEL = 18;
const TEXT_INPUT = 4;
const PARAGRAPH = 2;

export function showModal(
  { title, components }: NonNullable<Answer['modal']>,
  submit: (fields: Record<string, string>) => void,
): void {
  const form = h('form', { method: 'dialog', className: 'stack' }, h('h2', {}, title));
  for (const label of components) {
    if (label.type !== LABEL || label.component.type !== TEXT_INPUT) continue;
    const {
      custom_id: name,
      style,
      value = '',
      placeholder = '',
      required = true,
      max_length: maxLength = 4000,
    } = label.component;
    const properties = { name, value, placeholder, required, maxLength };
    const input = style === PARAGRAPH ? h('textarea', { ...properties, rows: 8 }) : h('input', properties);
    form.append(
      h(
        'label',
        { className: 'stack' },
        h('b', {}, label.label),
        label.description && h('small', {}, label.description),
        input,
      ),
    );
  }
  const dialog = h('dialog', { ariaLabel: title, onclose: () => dialog.remove() }, form);
  form.append(
    h(
      'div',
      { className: 'row' },
      h('button', { className: 'button primary' }, 'Submit'),
      h('button', { type: 'button', className: 'button secondary', onclick: () => dialog.close() }, 'Cancel'),
    ),
  );
  form.onsubmit = () => submit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`])));
  document.body.append(dialog);
  dialog.showModal();
}
