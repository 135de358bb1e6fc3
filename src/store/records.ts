import { z } from 'zod';
import { PACES } from '../game/match/match.js';
import { MODE_KINDS } from '../game/match/modes.js';
import { NEXT_STEPS } from '../game/match/next-step.js';
import { BOARDS } from '../game/ratings/season-stats.js';
import { delivery } from './delivery-records.js';
import {
  aiName,
  endedMatch,
  lifetimeStats,
  match,
  opponentName,
  person,
  puzzle,
  seat,
  tally,
  total,
  tournament,
  turn,
} from './game-schemas.js';

const { number, string } = z;

/** `matches` is how many rated matches the player has had this season. Format 1 did not keep it. */
const ratingChange = z.object({
  /** Only set for showing, from its result's `isRefunded`. */
  isRefunded: z.boolean().optional(),
  before: number(),
  after: number(),
  provisional: z.boolean(),
  matches: number().optional(),
});
export type RatingChange = z.infer<typeof ratingChange>;

/** What a finished match did to the records. */
const settlement = z.object({
  /** Whether it is on the boards. If not, and `unrated` gives no reason, it was past the day's limit for those two. */
  counted: z.boolean(),
  unrated: z.enum(['damaged', 'no-rounds', 'removed', 'new-account']).optional(),
  /** By seat, and null for someone who has erased their data. */
  ratings: z.array(ratingChange.nullable()).optional(),
});
export type Settlement = z.infer<typeof settlement>;

const activeGame = {
  place: string(),
  channelId: string(),
  /** Of its public messages, which keep it whoever or whatever redraws them. */
  language: string().optional(),
  /** Rises with every save, so that a stale copy is known as one. */
  revision: number(),
  delivery,
  /** The last few interactions applied, so that one delivered twice counts once. */
  handled: z.array(string()),
  /** Set at the end: the record stays a little longer, while its messages are redrawn. */
  clearAt: number().optional(),
  /** When its one job is due. */
  wakeAt: number().optional(),
  /** Set until we know that its messages show its last change. Then a crash cannot leave them behind. */
  redraw: z.object({ at: number().optional(), tries: number() }).optional(),
  /** The users who have a `playing` key for it. */
  users: z.array(string()),
};

/** A match in play, with the messages that show it. */
export const storedMatch = z.object({
  ...activeGame,
  match,
  turn,
  /** The start of the last turn that had its reminder. */
  remindedIn: number().optional(),
  /** Who opened it, or its tournament, and so typed its title. */
  opener: string().optional(),
  /** Who typed its title, if a rematch has carried that over. It is one of its players. */
  titleBy: string().optional(),
  /** A daily puzzle's rule. Like `proof` it is secret, so it is kept out of the match, which views may see. */
  puzzle: puzzle.optional(),
  /** The dice of a host's strategy, which are as secret. */
  seed: number().optional(),
  /** The options of `/rps` that had no effect. */
  ignored: z.array(string()).optional(),
  /** The AI's move and salt: `sealed` for this round, `opened` from the last, and `earlier` from those before it. */
  proof: z
    .object({ sealed: string().optional(), opened: string().optional(), earlier: z.array(string()).optional() })
    .optional(),
  /** Whether `master` has met its player before. */
  isRemembered: z.boolean().optional(),
  /** An unfinished match that the player is offered instead of this one. */
  earlier: z.object({ id: string(), kind: z.enum(MODE_KINDS), against: seat.optional() }).optional(),
  /** A duel's, from the side of seat 0. */
  headToHead: tally.optional(),
  /** The last rounds of its two players' earlier matches, by seat. */
  earlierRounds: z.array(z.array(string().nullable())).optional(),
  /** By seat, what the ending suggests. */
  nextSteps: z.array(z.enum(NEXT_STEPS).nullable()).optional(),
  shared: z.boolean().optional(),
  settlement: settlement.optional(),
});
export type StoredMatch = z.infer<typeof storedMatch>;

/** One player in one turn of a match, which `began` tells from the others. */
export const ping = z.object({ match: string(), began: number(), seat: number(), isReminder: z.boolean().optional() });
export type Ping = z.infer<typeof ping>;

/** A tournament in play, with the messages that show it. */
export const storedTournament = z.object({
  ...activeGame,
  tournament,
  canAttach: z.boolean(),
  /** Outages before this time have been given back to its sign-up. */
  countedFrom: number().optional(),
  /** When to look whether its sign-up's card is still there. */
  cardCheckAt: number().optional(),
  /** Set once check-in is open: the users who have checked in. */
  checkedIn: z.array(string()).optional(),
  /** Those who came during check-in to a full tournament, in order. They take the places of those who do not check in. */
  waiting: z.array(person).optional(),
  /** The users who were removed from its sign-up, and may not join again. */
  removed: z.array(string()).optional(),
  /** The players who have been pinged and have yet to pick. */
  awaited: z.array(ping),
});
export type StoredTournament = z.infer<typeof storedTournament>;

/** A tournament that was played. Like a result it names people by player number, so its own seats are all empty. */
export const pastTournament = z.object({
  tournament,
  /** By entrant, and null for someone who has erased their data. */
  players: z.array(number().nullable()),
  endedAt: number(),
});
export type PastTournament = z.infer<typeof pastTournament>;

/** A finished match. It names people by player number, so erasing one rewrites nobody's history. */
export const matchResult = endedMatch.omit({ seats: true, invited: true, phase: true }).extend({
  seats: z.array(z.union([number(), aiName, z.null()])),
  language: string().optional(),
  endedAt: number(),
  season: number(),
  settlement,
  /** The AI's move and salt in each of the last rounds. */
  seals: z.array(string()).optional(),
  shared: z.boolean().optional(),
  rematch: string().optional(),
  /** Whether the rating that its loser lost has been given back. */
  isRefunded: z.boolean().optional(),
  /** Whether its title's author has a `titled` key for it. Format 1 wrote none. */
  hasTitleKey: z.boolean().optional(),
});
export type MatchResult = z.infer<typeof matchResult>;

const byKind = z.partialRecord(z.enum(MODE_KINDS), number());

/** `players` is how many player numbers have been given out, and `version` rises whenever anyone's season stats change. */
export const place = z.object({
  players: number(),
  season: number(),
  version: number(),
  /** When the calendar ends this season. */
  endsAt: number().optional(),
  playedAt: number().optional(),
  /** How many past tournaments it has. */
  tournaments: number().optional(),
  /** Matches by kind in the week that ends then, and in the one before. */
  played: z.object({ weekEndsAt: number(), thisWeek: byKind, lastWeek: byKind }).optional(),
  /** How many puzzles its run has, and the day of the latest. */
  puzzleRun: z.object({ day: number(), length: number() }).optional(),
  /** By player number, who holds each title now. */
  seasonChampions: z.array(number()).optional(),
  tournamentChampion: number().optional(),
  /** These spare every match the reading of records that most places do not have. `hasHolds` is about restrictions. */
  hasHolds: z.boolean().optional(),
  hasLiveBoards: z.boolean().optional(),
  hasRoles: z.boolean().optional(),
  minAccountDays: number().optional(),
});
export type Place = z.infer<typeof place>;

export const settings = z.object({
  firstTo: number(),
  ai: opponentName,
  pickSeconds: number(),
  rules: string(),
  pace: z.enum(PACES).optional(),
  timeZone: string().optional(),
  language: string().optional(),
});
export type Settings = z.infer<typeof settings>;

export const profile = z.object({ person, career: lifetimeStats });
export type Profile = z.infer<typeof profile>;

/** One player's record against another, and how many of their matches counted on `day`. */
export const rivalry = z.object({
  tally,
  day: number(),
  countedOnDay: number(),
  /** Their last rounds together under each ruleset that they have played lately, with this player's move first. */
  throws: z.array(z.object({ rules: string(), rounds: z.array(z.array(string().nullable())) })).optional(),
});

export type Rivalry = z.infer<typeof rivalry>;

/** One player's line in a season's standings. `rank` is on the ratings. */
export const standing = z.object({
  player: number(),
  rank: number().optional(),
  rating: number().optional(),
  ratedMatches: number(),
  wins: number(),
  bestStreak: number(),
  titles: number(),
  againstMaster: number().optional(),
});
export type Standing = z.infer<typeof standing>;

export const pastSeason = z.object({
  endedAt: number(),
  /** The board that it was won on. Formats 1 and 2 noted neither this nor the whole standings. */
  decidedBy: z.enum(['rating', 'wins']).optional(),
  boards: z.partialRecord(
    z.enum(BOARDS),
    z.array(z.object({ player: number(), rank: number(), value: number(), provisional: z.boolean() })),
  ),
});
export type PastSeason = z.infer<typeof pastSeason>;

/**
 * A player's recent matches against `master`, oldest first. Moves are letters by position in the ruleset, `a` for
 * the first. They are plain rounds rather than a model's state, so that any later model can learn from them.
 */
export const memory = z.array(z.object({ rules: string(), player: string(), ai: string() }));
export type Memory = z.infer<typeof memory>;

export const preferences = z.object({ challenges: z.boolean(), language: string().optional() });

/** A ruleset that failed its check, kept so that its text can come back for editing. */
export const draft = z.object({
  name: string(),
  text: string(),
  /** The id of the saved ruleset that it began as. */
  editing: string().optional(),
  /** The answer to "Who wins?", once it has been given. */
  winner: z.enum(['first', 'last']).optional(),
});
export type Draft = z.infer<typeof draft>;

/** The options of `/rps-tournament` as they were given, and each reading of its start time. */
export const tournamentDraft = z.object({
  options: z.record(string(), z.union([string(), number(), z.boolean()])),
  starts: z.array(z.object({ at: number(), timeZone: string().optional() })),
});
export type TournamentDraft = z.infer<typeof tournamentDraft>;

/** A person's latest attempt at the daily puzzle. Its match is stored in the place where they began it. */
export const dailyAttempt = z.object({
  day: number(),
  place: string(),
  matchId: string(),
  /** How many puzzles their run has, with this one. */
  run: number(),
  sharedIn: z.array(string()),
  /** Set if they played on after the rule was posted: the score until then, which is what the boards count. */
  scoreBeforeSpoiler: number().optional(),
  /** The latest finished puzzle's score, with the totals of its week and month. */
  scores: total.optional(),
});
export type DailyAttempt = z.infer<typeof dailyAttempt>;
