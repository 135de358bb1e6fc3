import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, type Message, panel, row } from '../message.js';

export const confirmView = (question: string, confirmId: string): Message =>
  panel(
    COLOURS.lost,
    question,
    row(button(words.buttons.confirm, confirmId, 'danger'), button(words.buttons.cancel, controlId('never-mind'))),
  );
