/** How one player stands. Someone who joins late has missed the earlier rounds, and pays for them as anyone would. */

import { sum } from '../lists.js';
import type { MoveId } from '../rules/ruleset.js';
import type { Royale, RoyalePlayer, RoyaleRound } from './royale.js';

export interface Standing {
  hearts: number;
  /** The round in which they lost their last heart, from 0. */
  outIn?: number;
  /** False for someone who joined too late to have any. */
  hadHearts: boolean;
  /** Whether they were in or out at the time. */
  safeRounds: number;
}

export const isSafe = ({ safe }: Pick<RoyaleRound, 'safe'>, pick: MoveId | null | undefined): boolean =>
  !!pick && safe.includes(pick);

/** Such a round costs nothing. */
export const isUnplayed = ({ counts }: RoyaleRound): boolean => counts.length === 0;

export function standingOf({ hearts, rounds }: Royale, { picks }: RoyalePlayer): Standing {
  const lostIn = rounds.flatMap((round, index) => (isUnplayed(round) || isSafe(round, picks[index]) ? [] : index));
  const outIn = lostIn[hearts - 1];
  const joinedIn = picks.findIndex((pick) => pick !== null);
  return {
    hearts: Math.max(0, hearts - lostIn.length),
    outIn,
    hadHearts: outIn === undefined || joinedIn <= outIn,
    safeRounds: rounds.filter((round, index) => isSafe(round, picks[index])).length,
  };
}

/** How many had gone out before a round. */
export const outBefore = ({ rounds }: Royale, round: number): number =>
  sum(rounds.slice(0, round).map(({ wentOut }) => wentOut));
