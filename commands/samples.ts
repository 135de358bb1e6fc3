/** One of each kind of message, and the largest of them, for `rps-bot doctor --channel`. */

import { newMatch } from '../src/app/matches/open.js';
import { translatorFor } from '../src/discord/translator.js';
import type { View } from '../src/discord/ui/view.js';
import { at, range } from '../src/game/lists.js';
import { createMatch } from '../src/game/match/match.js';
import type { Person } from '../src/game/match/seat.js';
import { MAX_MOVES } from '../src/game/rules/parse-ruleset.js';
import type { MatchRules } from '../src/game/rules/rulesets.js';
import { layOut } from '../src/game/tournament/bracket.js';
import { MAX_ENTRANTS, readyGames, type Tournament } from '../src/game/tournament/tournament.js';
import { pingMessage } from './match/pings.js';
import { rulesView } from './match/rules.js';
import { gameViews } from './modes.js';
import { bracketView } from './rps-tournament/bracket.js';
import { watchView } from './rps-watch/views.js';

export interface Sample {
  name: string;
  view: View;
  /** It replaces the message before it. */
  isEdit?: boolean;
}

const LONGEST_NAME = 32;

function longestRules(): MatchRules {
  const ids = range(0, MAX_MOVES).map((index) => `move-${index + 1}`);
  const beatenBy = (index: number): string[] =>
    range(1, MAX_MOVES / 2).map((step) => at(ids, (index + step) % MAX_MOVES));
  const moves = ids.map((id, index) => ({
    id,
    name: `Move no ${index + 1}`,
    emoji: '🎲',
    beats: beatenBy(index).map((id) => ({ id })),
  }));
  return { name: 'The longest rules', moves };
}

/** The bot's own id stands for every player. */
export async function samples(botId: string, canAttach: boolean, now: number): Promise<Sample[]> {
  const t = translatorFor('en');
  const person = (name: string): Person => ({ kind: 'person', id: botId, name, username: name });
  const terms = { id: '0', rules: 'classic', firstTo: 2, pickMs: 120_000 } as const;
  const match = createMatch({ ...terms, mode: { kind: 'duel' } }, [person('Player 1'), person('Player 2')], now);
  const duel = newMatch({ place: 'g0', channelId: '0', hasBot: true, canPost: true }, match, now);
  const chart = (leads: number[]): View => {
    const tally = { win: Math.max(0, ...leads), loss: -Math.min(0, ...leads), draw: 0 };
    return watchView(t, { names: ['master', 'easy'], rules: 'classic', rounds: leads.length, tally, leads }, true);
  };

  const entrants = range(0, MAX_ENTRANTS.double).map((index) =>
    person(`Player ${index + 1} `.padEnd(LONGEST_NAME, 'w')),
  );
  const games = await layOut('double', entrants.length, []);
  const first = readyGames(games);
  const tournament: Tournament = {
    ...terms,
    format: 'double',
    phase: 'running',
    host: person('Host'),
    entrants,
    withdrawn: [],
    games: games.map((game) => (first.includes(game) ? { ...game, wave: 1 } : game)),
    wave: 1,
    deadline: now,
  };

  const ping = pingMessage(t, gameViews, duel, [botId], [{ match: match.id, began: now, seat: 0 }]);
  const pictures = [
    { name: 'a picture', view: chart([1, 2, 3]) },
    { name: 'an edit that swaps the picture', view: chart([-1, -2, -3]), isEdit: true },
  ];
  return [
    { name: 'a card', view: gameViews.cardOf(duel) },
    // It is built as a ping is, and allows no mention.
    { name: 'a ping with a button', view: { ...ping, ping: [] } },
    { name: 'an edit of that classic message into Components V2', view: gameViews.cardOf(duel), isEdit: true },
    ...(canAttach ? pictures : []),
    { name: 'the largest bracket', view: bracketView(t, tournament, canAttach) },
    { name: 'a long custom ruleset', view: rulesView(t, longestRules()) },
  ];
}
