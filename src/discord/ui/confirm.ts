import { defineButton } from '../button.js';
import { update } from '../reply.js';
import type { Translator } from '../translator.js';
import { button, COLOURS, notice, panel, row, type View } from './view.js';

export const neverMind = defineButton('never-mind', [], (interaction, { t }) =>
  update(interaction, notice(t('nothingChanged'))),
);

/**
 * On a phone a new message appears under the finger that asked for it, so the bottom row is the harmless one and a
 * double tap confirms nothing.
 */
export const confirmView = (
  t: Translator,
  question: string,
  confirmId: string,
  way: 'back' | 'cancel' = 'cancel',
): View =>
  panel(
    COLOURS.lost,
    question,
    row(button(t('buttons.confirm'), confirmId, 'danger')),
    row(button(t(`buttons.${way}`), neverMind.id())),
  );
