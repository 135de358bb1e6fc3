/** The kinds of match. Each list of what differs between them has a line for every kind, which the compiler checks. */

import { best } from '../lists.js';
import { leadOf, type OpenMatch, roundsWon, seatsStillIn } from './match.js';

export const UNRATED = ['daily', 'removed', 'new-account'] as const;
/** Where a tournament's game has left a player. */
export const OUTLOOKS = ['more', 'out', 'done', 'champion', 'removed'] as const;
export type Outlook = (typeof OUTLOOKS)[number];

export type Mode =
  /** `unrated` is why it will earn no rating, besides custom rules. */
  | { kind: 'duel'; unrated?: (typeof UNRATED)[number] }
  /** To find a loser, the best picks are safe, and the last one left is it. */
  | { kind: 'party'; find: 'winner' | 'loser' }
  /** Against an AI. */
  | { kind: 'solo' }
  /** The puzzle of a UTC `day`, which has `length` rounds. `run` is the player's run of puzzles. */
  | { kind: 'daily'; day: number; length: number; run: number }
  /** A try, from 1, at a rung of the ladder, from 0. The player must get `lead` ahead within `length` rounds. */
  | { kind: 'rung'; rung: number; attempt: number; lead: number; length: number; isReplay?: boolean }
  /** A game of a tournament. `outlooks` are by seat, once it has ended. */
  | { kind: 'bracket'; tournament: string; game: number; outlooks?: Outlook[] };

export type ModeKind = Mode['kind'];
export type ModeOf<Kind extends ModeKind> = Extract<Mode, { kind: Kind }>;

interface ModeRules<Own extends Mode = Mode> {
  /** A private match is one message, against an AI. */
  isPrivate: boolean;
  isDecided(match: OpenMatch, mode: Own): boolean;
  /** The seats that win if it ends now. */
  leaders(match: OpenMatch, mode: Own): number[];
}

const firstTo = {
  isDecided: (match: OpenMatch) => roundsWon(match, 0) >= match.firstTo || roundsWon(match, 1) >= match.firstTo,
  leaders: (match: OpenMatch) => best(seatsStillIn(match), (seat) => roundsWon(match, seat)),
};

const MODE_RULES: { [Kind in ModeKind]: ModeRules<ModeOf<Kind>> } = {
  duel: { ...firstTo, isPrivate: false },
  bracket: { ...firstTo, isPrivate: false },
  solo: { ...firstTo, isPrivate: true },
  daily: { ...firstTo, isPrivate: true, isDecided: ({ rounds }, { length }) => rounds.length === length },
  rung: {
    isPrivate: true,
    isDecided: (match, { lead, length }) =>
      leadOf(match) >= lead || leadOf(match) + length - match.rounds.length < lead,
    leaders: (match, { lead }) => [leadOf(match) >= lead ? 0 : 1],
  },
  party: {
    isPrivate: false,
    isDecided: (match) => seatsStillIn(match).length === 1,
    leaders: (match, { find }) => (find === 'loser' ? match.out : seatsStillIn(match)),
  },
};

export const MODE_KINDS = Object.keys(MODE_RULES) as ModeKind[];

export const modeRules = ({ kind }: Mode): ModeRules => MODE_RULES[kind];

export const isPrivate = ({ mode }: { mode: Mode }): boolean => modeRules(mode).isPrivate;

export const findsLoser = ({ mode }: { mode: Mode }): boolean => mode.kind === 'party' && mode.find === 'loser';
