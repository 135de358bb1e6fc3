/** Every word that a player sees. A translation is another object of the type `Catalogue`. */
import { commands } from './commands.js';
import { buttons, help, match, party, solo, watch } from './play.js';
import { admin, board, history, me, stats } from './records.js';
import { refusals } from './refusals.js';
import { tournament } from './tournament.js';

export const words = {
  posting: 'Posting…',
  nothingChanged: 'Nothing changed.',
  buttons,
  commands,
  refusals,
  match,
  solo,
  party,
  tournament,
  watch,
  help,
  board,
  stats,
  history,
  me,
  admin,
};

export type Catalogue = typeof words;
