/**
 * A royale: everyone picks at once, and whoever is not on the best score loses a heart. It holds no list of its players.
 * Each has only their own picks, and their hearts follow from those and the rounds.
 */

import type { Person, Seat } from '../match/seat.js';
import type { MoveId } from '../rules/ruleset.js';
import type { MatchRules } from '../rules/rulesets.js';
import type { MoveCounts } from '../rules/scoring.js';

export const HEARTS = { min: 1, max: 5, default: 3 } as const;
export const ROUND_SECONDS = { min: 10, max: 60, default: 20 } as const;
export const ROYALE_SIZE = { min: 2, max: 5000 } as const;
export const ROYALE_ROUNDS = 30;

export interface RoyaleTerms {
  rules: MatchRules;
  title?: string;
  /** What each player starts with. */
  hearts: number;
  pickMs: number;
}

/** A round that has closed. */
export interface RoyaleRound {
  /** Of those who had a heart. It is empty if none of them picked. */
  counts: MoveCounts;
  /** The moves that matched or beat the best score. A move that nobody with a heart picked can be one. */
  safe: MoveId[];
  /** How many lost their last heart. */
  wentOut: number;
}

export interface RoyalePlayer {
  person: Person;
  /** By round, from 0, with null for a round that they missed. The open round's is secret. */
  picks: (MoveId | null)[];
}

/** What is known of the open round. It says nothing of any move. */
export interface Headcount {
  /** Everyone who has picked in any round. */
  joined: number;
  /** Those who have a heart. */
  left: number;
  picked: number;
  /** Those who have yet to pick, and whom the round waits for. */
  awaited: number;
  /** Those who are left, once they are few enough to name. */
  lastFew: { person: Person; hearts: number }[];
}

/** Some people, of whom only the first few are named. */
export interface Group {
  named: Seat[];
  count: number;
}

export interface Podium {
  /** How many ever had a heart. */
  players: number;
  /** The winners, and then any who came second or third. */
  ranks: (Group & { rank: number })[];
  /** Of those who did not win, the ones who were safe in the most rounds. */
  readers?: Group & { safeRounds: number };
}

export const CALL_OFF_REASONS = ['too-few', 'nobody-picked', 'cancelled', 'cannot-post', 'too-long'] as const;
export type CallOffReason = (typeof CALL_OFF_REASONS)[number];

export type RoyaleEnding = { podium: Podium } | { calledOff: CallOffReason };

export interface Royale extends RoyaleTerms {
  rounds: RoyaleRound[];
  headcount: Headcount;
  ending?: RoyaleEnding;
}

export const NOBODY: Headcount = { joined: 0, left: 0, picked: 0, awaited: 0, lastFew: [] };

export const createRoyale = (terms: RoyaleTerms): Royale => ({ ...terms, rounds: [], headcount: NOBODY });

/** The first round is the lobby. */
export const isInLobby = ({ rounds }: Royale): boolean => rounds.length === 0;
