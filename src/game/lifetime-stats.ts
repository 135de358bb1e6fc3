import { type EndedMatch, matchOutcome } from './match.js';
import { type MoveId, moveOf, type Outcome } from './ruleset.js';
import { rulesOf } from './rulesets.js';
import { type Streak, streakAfter } from './season-stats.js';
import type { OpponentName } from './seat.js';
import { type Habits, withHabits } from './tells.js';

export type Tally = Record<Outcome, number>;

export const NO_MATCHES: Tally = { win: 0, loss: 0, draw: 0 };

export const tallied = (tally: Tally | undefined, outcome: Outcome): Tally => ({
  ...(tally ?? NO_MATCHES),
  [outcome]: (tally?.[outcome] ?? 0) + 1,
});

/** A player's totals over all seasons. Its size is bounded, however much they play. */
export interface LifetimeStats {
  matches: number;
  people: Tally;
  parties: Tally;
  ais: Partial<Record<OpponentName, Tally>>;
  streak: Streak;
  titles: number;
  /** Throws by move name, the most used first. */
  moves: [name: string, count: number][];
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

const MOVE_NAMES_KEPT = 60;
const TRAIL_POINTS = 100;

export function statsAfter(career: LifetimeStats, match: EndedMatch, seat: number): LifetimeStats {
  const outcome = matchOutcome(match, seat);
  const moves = new Map(career.moves);
  for (const move of match.rounds.flatMap((round) => round[seat] ?? [])) {
    const { name } = moveOf(rulesOf(match.rules), move);
    moves.set(name, (moves.get(name) ?? 0) + 1);
  }
  const next = {
    ...career,
    matches: career.matches + 1,
    moves: [...moves].sort((a, b) => b[1] - a[1]).slice(0, MOVE_NAMES_KEPT),
  };
  if (match.kind === 'party') return { ...next, parties: tallied(career.parties, outcome) };

  if (match.rules === 'classic') {
    const pairs = match.rounds.map((round) => [round[seat], round[1 - seat]] as [MoveId, MoveId]);
    next.habits = withHabits(career.habits, pairs);
  }
  const other = match.seats[1 - seat];
  if (other?.kind === 'ai')
    return { ...next, ais: { ...career.ais, [other.name]: tallied(career.ais[other.name], outcome) } };
  return { ...next, people: tallied(career.people, outcome), streak: streakAfter(career.streak, outcome) };
}

/** Keeps every match at first, then every second one, every fourth and so on, and always the latest. */
export function trailAfter(trail: LifetimeStats['trail'], match: number, rating: number): LifetimeStats['trail'] {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(match / TRAIL_POINTS)));
  return [...trail.filter(([earlier]) => earlier < match && earlier % stride === 0), [match, Math.round(rating)]];
}
