/** What is worth calling out in a match between two. */

import type { Outcome } from '../rules/ruleset.js';
import { rulesOf } from '../rules/rulesets.js';
import { type Match, roundOutcome } from './match.js';
import type { MatchView } from './match-view.js';
import { modeRules } from './modes.js';

/** Fewer draws in a row than this happen in most matches. */
export const LONG_RUN = 3;

export type Moment = 'match-point' | 'decider' | 'comeback' | 'sweep';

export const outcomesFor = ({ rules, rounds }: Pick<Match, 'rules' | 'rounds'>, seat: number): Outcome[] =>
  rounds.map((round) => roundOutcome(rulesOf(rules), round, seat));

/** How many items at the end of a list are the same. */
export const runAtEnd = <T>(items: readonly T[]): number =>
  items.length - 1 - items.findLastIndex((item) => item !== items.at(-1));

/** The score before each round, and after the last. */
function scoresOf(outcomes: readonly Outcome[]): [own: number, other: number][] {
  let [own, other] = [0, 0];
  return [
    [0, 0],
    ...outcomes.map((outcome): [number, number] => {
      own += Number(outcome === 'win');
      other += Number(outcome === 'loss');
      return [own, other];
    }),
  ];
}

function endingMoment(outcomes: readonly Outcome[], firstTo: number): Moment | undefined {
  if (!outcomes.includes('loss')) return 'sweep';
  const wasInTrouble = ([own, other]: [number, number]): boolean =>
    other - own >= 2 || (other === firstTo - 1 && own < other);
  return scoresOf(outcomes).some(wasInTrouble) ? 'comeback' : undefined;
}

export function momentOf(match: MatchView): Moment | undefined {
  const { firstTo } = match;
  if (firstTo === 1 || !modeRules(match.mode).hasMatchPoint || match.rounds.length === 0) return undefined;
  if (match.phase === 'over')
    return match.reason === 'score' ? endingMoment(outcomesFor(match, match.leaders[0] ?? 0), firstTo) : undefined;

  const outcomes = outcomesFor(match, 0);
  const scores = scoresOf(outcomes);
  const leads = scores.map(([own, other]) => Math.abs(own - other));
  const sinceLastLevel = leads.slice(leads.slice(0, -1).lastIndexOf(0));
  if (leads.at(-1) === 0 && sinceLastLevel.some((lead) => lead >= 2)) return 'comeback';
  const onMatchPoint = scores.at(-1)?.filter((score) => score === firstTo - 1).length ?? 0;
  return ([undefined, 'match-point', 'decider'] as const)[onMatchPoint];
}
