import type { Translator } from '../translator.js';
import { type Button, button } from './view.js';

/** Previous and Next. A message's ids must differ, so a disabled button names a page that the other never does. */
export const pagingButtons = (t: Translator, page: number, pages: number, idOf: (page: number) => string): Button[] => [
  { ...button(t('buttons.previous'), idOf(Math.max(0, page - 1))), disabled: page === 0 },
  { ...button(t('buttons.next'), idOf(page + 1)), disabled: page + 1 >= pages },
];
