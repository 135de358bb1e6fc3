import type { Translator } from '../translator.js';
import { type Button, button } from './view.js';

/** Previous and Next, where there is such a page. */
export const pagingButtons = (t: Translator, page: number, pages: number, idOf: (page: number) => string): Button[] => [
  ...(page > 0 ? [button(t('buttons.previous'), idOf(page - 1))] : []),
  ...(page + 1 < pages ? [button(t('buttons.next'), idOf(page + 1))] : []),
];
