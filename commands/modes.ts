/** Brings together the views of every mode and post, for delivery and for the buttons that all modes share. */

import { isMatch } from '../src/app/active-games/games.js';
import type { GameViews } from '../src/discord/delivery/views.js';
import { COLOURS, panel } from '../src/discord/ui/view.js';
import * as commands from './index.js';
import { endingPostView } from './match/announcement.js';
import { matchViews } from './match/mode-views.js';
import { pingView } from './match/pings.js';
import { duelViews } from './rps/duel.js';
import { newMatchRow } from './rps/new-match-buttons.js';
import { soloViews } from './rps/solo.js';
import { dailyViews } from './rps-daily/puzzle.js';
import { rungViews } from './rps-ladder/views.js';
import { partyViews } from './rps-party/views.js';
import { bracketViews } from './rps-tournament/picker.js';
import { signUpCard } from './rps-tournament/views.js';

const views = matchViews({
  duel: duelViews,
  solo: soloViews,
  party: partyViews,
  daily: dailyViews,
  rung: rungViews,
  bracket: bracketViews,
});

export const gameViews: GameViews = {
  ...views,
  cardOf: (game) => (isMatch(game) ? views.cardOf(game) : signUpCard(game)),
  goneView: (t) => panel(COLOURS.closed, t('match.gone'), newMatchRow(t)),
  posts: [pingView(views), endingPostView(views), ...Object.values(commands).flatMap(({ posts = [] }) => posts)],
};
