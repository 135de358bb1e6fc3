import { z } from 'zod';
import { BOARDS } from '../game/season-stats.js';
import { career, endedMatch, match, opponentName, person, tally, tournament } from './game-schemas.js';

const { number, string } = z;

/** A message that an interaction's token can edit until `expiresAt`. */
const tokenRoute = z.object({ token: string(), expiresAt: number(), messageId: string(), isOriginal: z.boolean() });
export type TokenRoute = z.infer<typeof tokenRoute>;

/** A public message. Once its token is dead, a bot that is in the channel can still edit it by id. */
const card = z.object({ messageId: string(), route: tokenRoute.optional(), viaChannel: z.boolean() });
export type Card = z.infer<typeof card>;

/** What a finished match did to the records. */
const settlement = z.object({
  /** False past the day's limit between the same two people. */
  counted: z.boolean(),
  ratings: z.array(z.object({ before: number(), after: number(), provisional: z.boolean() })).optional(),
});
export type Settlement = z.infer<typeof settlement>;

const live = {
  place: string(),
  channelId: string(),
  /** Rises with every save, so that a stale copy is known as one. */
  revision: number(),
  card: card.optional(),
  /** The last few interactions applied, so that one delivered twice counts once. */
  handled: z.array(string()),
  /** Set at the end: the record stays a little longer, while its messages are redrawn. */
  clearAt: number().optional(),
};

/** A match in play, with the messages that show it. */
export const table = z.object({
  ...live,
  match,
  /** Whose limit of open matches it counts towards. */
  opener: string().optional(),
  /** By user id. */
  pickers: z.record(string(), tokenRoute),
  /** The AI's move and salt: `sealed` for this round, and `opened` from the last. */
  proof: z.object({ sealed: string().optional(), opened: string().optional() }).optional(),
  bracket: z.object({ tournament: string(), game: number() }).optional(),
  settlement: settlement.optional(),
});
export type StoredMatch = z.infer<typeof table>;

/** A tournament in play, with the messages that show it. */
export const venue = z.object({
  ...live,
  tournament,
  canAttach: z.boolean(),
  bracketMessageId: string().optional(),
  /** The message that called the latest wave. */
  call: z.object({ wave: number(), messageId: string() }).optional(),
});
export type StoredTournament = z.infer<typeof venue>;

/** A finished match. It names people by player number, so erasing one rewrites nobody's history. */
export const result = endedMatch.omit({ seats: true, invited: true, phase: true }).extend({
  seats: z.array(z.union([number(), opponentName, z.null()])),
  endedAt: number(),
  season: number(),
  settlement,
  shared: z.boolean().optional(),
  rematch: string().optional(),
});
export type Result = z.infer<typeof result>;

/** `players` is how many player numbers have been given out, and `version` rises whenever a standing changes. */
export const place = z.object({ players: number(), season: number(), version: number() });
export type Place = z.infer<typeof place>;

export const settings = z.object({ firstTo: number(), ai: opponentName, pickSeconds: number(), rules: string() });
export type Settings = z.infer<typeof settings>;

export const profile = z.object({ person, career });
export type Profile = z.infer<typeof profile>;

/** One player's record against another, and how many of their matches counted on `day`. */
export const rivalry = z.object({ tally, day: number(), countedOnDay: number() });

export const pastSeason = z.object({
  endedAt: number(),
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

export const preferences = z.object({ challenges: z.boolean() });

/** A ruleset that failed its check, kept so that its text can come back for editing. */
export const draft = z.object({ name: string(), text: string() });
export type Draft = z.infer<typeof draft>;
