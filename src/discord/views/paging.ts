import { words } from '../catalogue/index.js';
import { type Button, button } from '../message.js';

/** Previous and Next. A message's ids must differ, so a disabled button names a page that the other never does. */
export const pagingButtons = (page: number, pages: number, idOf: (page: number) => string): Button[] => [
  { ...button(words.buttons.previous, idOf(Math.max(0, page - 1))), disabled: page === 0 },
  { ...button(words.buttons.next, idOf(page + 1)), disabled: page + 1 >= pages },
];
