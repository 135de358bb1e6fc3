import { chanceOfAtLeast } from '../chance.js';
import { at, best } from '../lists.js';
import { type MoveId, moveIds } from '../rules/ruleset.js';
import { rulesOf } from '../rules/rulesets.js';
import { type Match, roundsWon } from './match.js';

const FEWEST_ROUNDS = 5;
/** For each of the two tests, so that at most 5% of random players are called predictable. */
const FALSE_ALARM = 0.025;

export type Predictability = { rounds: number } & (
  | { verdict: 'too-few' }
  | { verdict: 'favourite'; move: MoveId; times: number }
  | { verdict: 'read' | 'unread'; beaten: number }
);

/** Whether seat 0 leant on one move, or lost to the AI in seat 1, more often than luck explains. */
export function predictability(match: Pick<Match, 'rules' | 'rounds'>): Predictability {
  const rules = rulesOf(match.rules);
  const size = rules.moves.length;
  const rounds = match.rounds.length;
  if (rounds < FEWEST_ROUNDS) return { verdict: 'too-few', rounds };

  const timesOf = (move: MoveId): number => match.rounds.filter(([own]) => own === move).length;
  const move = at(best(moveIds(rules), timesOf), 0);
  const times = timesOf(move);
  if (size * chanceOfAtLeast(times, rounds, 1 / size) < FALSE_ALARM)
    return { verdict: 'favourite', move, times, rounds };

  const bestLuck = Math.max(...rules.moves.map(({ beats }) => beats.length)) / size;
  const beaten = roundsWon(match, 1);
  return { verdict: chanceOfAtLeast(beaten, rounds, bestLuck) < FALSE_ALARM ? 'read' : 'unread', beaten, rounds };
}
