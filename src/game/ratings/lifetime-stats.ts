import type { EndedMatch } from '../match/match.js';
import { isGroup, modeRules } from '../match/modes.js';
import { matchOutcome, wasUnreached } from '../match/outcome.js';
import { type BuiltInAi, isStrategy } from '../match/seat.js';
import { type MoveId, moveOf, type Outcome } from '../rules/ruleset.js';
import { builtInMove, rulesName, rulesOf } from '../rules/rulesets.js';
import type { Streak } from './season-stats.js';
import { type Habits, withHabits } from './tells.js';

export type Tally = Record<Outcome, number>;

export const NO_MATCHES: Tally = { win: 0, loss: 0, draw: 0 };

export const tallied = (tally: Tally | undefined, outcome: Outcome): Tally => ({
  ...(tally ?? NO_MATCHES),
  [outcome]: (tally?.[outcome] ?? 0) + 1,
});

export interface MoveCount {
  id: MoveId;
  count: number;
  /** Only a custom move has one, as its author typed it. */
  name?: string;
  /** The ruleset's name. Format 1 did not keep it. */
  rules?: string;
}

/** A player's totals over all seasons. Its size is bounded, however much they play. */
export interface LifetimeStats {
  matches: number;
  people: Tally;
  parties: Tally;
  ais: Partial<Record<BuiltInAi, Tally>>;
  streak: Streak;
  titles: number;
  seasonsWon?: number[];
  /** How many past tournaments they were in. */
  tournaments?: number;
  royalesWon?: number;
  /** The most used first. */
  moves: MoveCount[];
  habits: Habits;
  /** This season's rating after a sample of its rated matches. */
  trail: [match: number, rating: number][];
}

export const NO_STATS: LifetimeStats = {
  matches: 0,
  people: NO_MATCHES,
  parties: NO_MATCHES,
  ais: {},
  streak: { current: 0, best: 0 },
  titles: 0,
  moves: [],
  habits: {},
  trail: [],
};

const MOVES_KEPT = 60;
const TRAIL_POINTS = 100;

export const moveName = ({ id, name }: MoveCount): string => name ?? builtInMove(id)?.name ?? id;

export function statsAfter(stats: LifetimeStats, match: EndedMatch, seat: number): LifetimeStats {
  // Anyone can see these stats, and a solver's moves would give the day's rule away.
  if (modeRules(match.mode).hasSecretMoves) return { ...stats, matches: stats.matches + 1 };
  const outcome = matchOutcome(match, seat);
  const moves = stats.moves.map((counted) => ({ ...counted }));
  const rules = rulesName(match.rules);
  for (const id of match.rounds.flatMap((round) => round[seat] ?? [])) {
    const move = moveOf(rulesOf(match.rules), id);
    const name = builtInMove(id)?.name === move.name ? undefined : move.name;
    const counted = moves.find((other) => other.rules === rules && other.id === id && other.name === name);
    if (counted) counted.count += 1;
    else moves.push({ id, count: 1, name, rules });
  }
  const next = {
    ...stats,
    matches: stats.matches + 1,
    moves: moves.sort((a, b) => b.count - a.count).slice(0, MOVES_KEPT),
  };
  if (wasUnreached(match, seat)) return next;
  if (isGroup(match)) return { ...next, parties: tallied(stats.parties, outcome) };

  if (match.rules === 'classic') {
    const pairs = match.rounds.map((round) => [round[seat], round[1 - seat]] as [MoveId, MoveId]);
    next.habits = withHabits(stats.habits, pairs);
  }
  if (!modeRules(match.mode).isWonOrLost) return next;
  const other = match.seats[1 - seat];
  if (other?.kind === 'ai')
    return isStrategy(other.name)
      ? next
      : { ...next, ais: { ...stats.ais, [other.name]: tallied(stats.ais[other.name], outcome) } };
  return { ...next, people: tallied(stats.people, outcome) };
}

/** Keeps every match at first, then every second one, every fourth and so on, and always the latest. */
export function trailAfter(trail: LifetimeStats['trail'], match: number, rating: number): LifetimeStats['trail'] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(match / TRAIL_POINTS)));
  return [...trail.filter(([earlier]) => earlier < match && earlier % stride === 0), [match, Math.round(rating)]];
}
