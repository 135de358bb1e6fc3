/** The post that tells those who are away how their match ended. */

import type { StoredMatch } from '../../src/app/games/active-games.js';
import { endingPost } from '../../src/app/matches/ending.js';
import { showPost } from '../../src/discord/delivery/views.js';
import { mentions, notice } from '../../src/discord/ui/view.js';
import { matchOutcome } from '../../src/game/match.js';
import { userIds } from '../../src/game/seat.js';
import { loserText, partyHeadline } from '../rps-party/views.js';
import { cardOf } from './card.js';

export const endingView = showPost<StoredMatch, { seats: number[] }>(endingPost, {
  render({ t }, stored, { seats }) {
    const { match, settlement } = stored;
    if (match.phase !== 'over') return undefined;
    const idsAt = (numbers: number[]): string[] => userIds(numbers.map((seat) => match.seats[seat]));
    const ping = idsAt(seats);
    if (ping.length === 0) return cardOf(stored);
    if (match.kind !== 'party') return { ...cardOf(stored), ping };
    const losers = match.find && settlement ? idsAt(seats.filter((seat) => matchOutcome(match, seat) === 'loss')) : [];
    const result =
      losers.length > 0 ? loserText(t, match, t.list(mentions(losers)), losers.length) : partyHeadline(t, match);
    return { ...notice(result), ping };
  },
});
