/** Plain facts about how someone played one match. None claims to be more than luck. */

import { at, best, range } from '../lists.js';
import { type MoveId, moveIds, type Outcome } from '../rules/ruleset.js';
import { rulesOf } from '../rules/rulesets.js';
import type { Match } from './match.js';
import { outcomesFor, runAtEnd } from './moments.js';

export interface Highlight {
  kind:
    | 'one-move'
    | 'stayed-after-wins'
    | 'switched-after-losses'
    | 'same-move-run'
    | 'winning-run'
    | 'every-point'
    | 'never-played'
    | 'never-repeated';
  count: number;
  move?: MoveId;
}

/** The longest run of one item, among the items that count. */
function longestRun<T>(items: readonly T[], counts = (_item: T): boolean => true): { item?: T; count: number } {
  const runs = items.map((item, index) => ({ item, count: counts(item) ? runAtEnd(items.slice(0, index + 1)) : 0 }));
  return best(runs, ({ count }) => count)[0] ?? { count: 0 };
}

/** Those that hold for one seat of a match between two, the most striking first. */
export function highlightsOf(match: Pick<Match, 'rules' | 'rounds'>, seat: number): Highlight[] {
  const moves = match.rounds.map((round) => round[seat] ?? '');
  const outcomes = outcomesFor(match, seat);
  const rounds = moves.length;
  const stayedAfter = (outcome?: Outcome): boolean[] =>
    range(1, rounds)
      .filter((index) => !outcome || outcomes[index - 1] === outcome)
      .map((index) => moves[index] === moves[index - 1]);
  const [afterWins, afterLosses] = [stayedAfter('win'), stayedAfter('loss')];
  const sameMove = longestRun(moves);
  const wins = longestRun(outcomes, (outcome) => outcome === 'win').count;
  const scorers = moves.filter((_, index) => outcomes[index] === 'win');
  const unplayed = moveIds(rulesOf(match.rules)).filter((move) => !moves.includes(move));

  const found: (Highlight | false)[] = [
    rounds >= 3 && sameMove.count === rounds && { kind: 'one-move', count: rounds, move: sameMove.item },
    afterWins.length >= 3 && !afterWins.includes(false) && { kind: 'stayed-after-wins', count: afterWins.length },
    afterLosses.length >= 4 &&
      !afterLosses.includes(true) && { kind: 'switched-after-losses', count: afterLosses.length },
    wins >= 4 && { kind: 'winning-run', count: wins },
    sameMove.count >= 3 && { kind: 'same-move-run', count: sameMove.count, move: sameMove.item },
    scorers.length >= 2 &&
      new Set(scorers).size === 1 && { kind: 'every-point', count: scorers.length, move: at(scorers, 0) },
    rounds >= 4 && unplayed.length === 1 && { kind: 'never-played', count: rounds, move: at(unplayed, 0) },
    rounds >= 5 && !stayedAfter().includes(true) && { kind: 'never-repeated', count: rounds },
  ];
  return found.filter((highlight) => highlight !== false);
}
