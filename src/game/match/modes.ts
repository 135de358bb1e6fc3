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
  | { kind: 'bracket'; tournament: string; game: number; isLeague?: boolean; outlooks?: Outlook[] };

export type ModeKind = Mode['kind'];
export type ModeOf<Kind extends ModeKind> = Extract<Mode, { kind: Kind }>;

/** All that the code asks about a mode. Elsewhere, `mode.kind` is compared only to get at a mode's own fields. */
interface ModeRules<Own extends Mode = Mode> {
  /** A private match is one message, against an AI. */
  isPrivate: boolean;
  /** It has a lobby, any number of seats, and rounds that knock people out. */
  isGroup: boolean;
  /** One player opens it, and another accepts. */
  isChallenge: boolean;
  /** Its tournament calls its players, and has its public messages. */
  isInTournament: boolean;
  /** Between two people, it counts for their ratings, their boards and their record against each other. */
  isRated: boolean;
  /** Its card shows that record. */
  keepsHeadToHead: boolean;
  /** If it ends while someone is away, a post tells them. */
  announcesEnding: boolean;
  /** It counts against how many matches a person may open. */
  isLimited: boolean;
  /** Players can ask for the same again. */
  hasRematch: boolean;
  /** Its opponent's name says enough about it. */
  isNamedByOpponent: boolean;
  /** Its moves would give something away, so no stats or history show them. */
  hasSecretMoves: boolean;
  /** It is counted among a player's wins and losses, and is described as "first to". */
  isWonOrLost: boolean;
  /** The first to reach `firstTo` wins, so messages can call a match point, a comeback or a sweep. */
  hasMatchPoint: boolean;
  /** Whoever gives up or runs out of time keeps their score, and does not just lose. */
  keepsScoreOnLeaving: boolean;
  /** What a ban of one of its players does to it. */
  onBan: 'call-off' | 'remove-player' | 'nothing';
  isDecided(match: OpenMatch, mode: Own): boolean;
  /** The seats that win if it ends now. */
  leaders(match: OpenMatch, mode: Own): number[];
}

const DUEL: ModeRules = {
  isPrivate: false,
  isGroup: false,
  isChallenge: true,
  isInTournament: false,
  isRated: true,
  keepsHeadToHead: true,
  announcesEnding: true,
  isLimited: true,
  hasRematch: true,
  isNamedByOpponent: true,
  hasSecretMoves: false,
  isWonOrLost: true,
  hasMatchPoint: true,
  keepsScoreOnLeaving: false,
  onBan: 'call-off',
  isDecided: (match) => roundsWon(match, 0) >= match.firstTo || roundsWon(match, 1) >= match.firstTo,
  leaders: (match) => best(seatsStillIn(match), (seat) => roundsWon(match, seat)),
};

const SOLO: ModeRules = {
  ...DUEL,
  isPrivate: true,
  isChallenge: false,
  isRated: false,
  keepsHeadToHead: false,
  announcesEnding: false,
  onBan: 'nothing',
};

const MODE_RULES: { [Kind in ModeKind]: ModeRules<ModeOf<Kind>> } = {
  duel: DUEL,
  bracket: {
    ...DUEL,
    isChallenge: false,
    isInTournament: true,
    keepsHeadToHead: false,
    announcesEnding: false,
    hasRematch: false,
    isNamedByOpponent: false,
    // The tournament withdraws the player, and that ends the match.
    onBan: 'nothing',
  },
  solo: SOLO,
  daily: {
    ...SOLO,
    // A person has one puzzle a day, and that is limit enough.
    isLimited: false,
    hasRematch: false,
    isNamedByOpponent: false,
    hasSecretMoves: true,
    isWonOrLost: false,
    hasMatchPoint: false,
    keepsScoreOnLeaving: true,
    isDecided: ({ rounds }, { length }) => rounds.length === length,
  },
  rung: {
    ...SOLO,
    hasRematch: false,
    isNamedByOpponent: false,
    isWonOrLost: false,
    hasMatchPoint: false,
    isDecided: (match, { lead, length }) =>
      leadOf(match) >= lead || leadOf(match) + length - match.rounds.length < lead,
    leaders: (match, { lead }) => [leadOf(match) >= lead ? 0 : 1],
  },
  party: {
    ...DUEL,
    isGroup: true,
    isChallenge: false,
    isRated: false,
    keepsHeadToHead: false,
    hasRematch: false,
    isNamedByOpponent: false,
    onBan: 'remove-player',
    isDecided: (match) => seatsStillIn(match).length === 1,
    leaders: (match, { find }) => (find === 'loser' ? match.out : seatsStillIn(match)),
  },
};

export const MODE_KINDS = Object.keys(MODE_RULES) as ModeKind[];

export const modeRules = ({ kind }: { kind: ModeKind }): ModeRules => MODE_RULES[kind];

export const isPrivate = ({ mode }: { mode: Mode }): boolean => modeRules(mode).isPrivate;

export const isGroup = ({ mode }: { mode: Mode }): boolean => modeRules(mode).isGroup;

export const findsLoser = ({ mode }: { mode: Mode }): boolean => mode.kind === 'party' && mode.find === 'loser';
