import { defineButton } from '../button.js';
import { update } from '../reply.js';
import type { Translator } from '../translator.js';
import { button, COLOURS, notice, panel, row, type View } from './view.js';

export const neverMind = defineButton('never-mind', [], (interaction, { t }) =>
  update(interaction, notice(t('nothingChanged'))),
);

export const confirmView = (t: Translator, question: string, confirmId: string): View =>
  panel(
    COLOURS.lost,
    question,
    row(button(t('buttons.confirm'), confirmId, 'danger'), button(t('buttons.cancel'), neverMind.id())),
  );
