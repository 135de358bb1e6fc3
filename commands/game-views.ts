/** What delivery draws a game with. */
import { isMatch } from '../src/app/games/active-games.js';
import type { GameViews } from '../src/discord/delivery/views.js';
import * as commands from './index.js';
import { cardOf } from './rps/card.js';
import { pickerOf } from './rps/picker.js';
import { signUpCard } from './rps-tournament/views.js';

export const gameViews: GameViews = {
  cardOf: (game) => (isMatch(game) ? cardOf(game) : signUpCard(game)),
  pickerOf,
  posts: Object.values(commands).flatMap(({ posts = [] }) => posts),
};
