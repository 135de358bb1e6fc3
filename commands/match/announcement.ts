/** The post that tells those who are away how their match ended. */

import type { StoredMatch } from '../../src/app/active-games/games.js';
import { endingPost } from '../../src/app/matches/ending.js';
import { type PostView, showPost } from '../../src/discord/delivery/views.js';
import { userIds } from '../../src/game/match/seat.js';
import type { MatchViews } from './mode-views.js';

export const endingPostView = (views: MatchViews): PostView =>
  showPost(endingPost, {
    render({ t }, stored: StoredMatch, { seats }) {
      const ping = userIds(seats.map((seat) => stored.match.seats[seat]));
      return ping.length > 0 ? { ...views.endingOf(t, stored, seats), ping } : views.cardOf(stored);
    },
  });
