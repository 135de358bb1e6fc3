/** The stored shapes of the core's types. Each is checked against its type, so the two cannot drift apart. */

import { z } from 'zod';
import { DROP_REASONS, END_REASONS, type Match } from '../game/match/match.js';
import { type Mode, OUTLOOKS, UNRATED } from '../game/match/modes.js';
import { AI_NAMES, OPPONENT_NAMES, type Person, type Seat, STRATEGY_PREFIX } from '../game/match/seat.js';
import type { Turn } from '../game/match/turn.js';
import type { LifetimeStats } from '../game/ratings/lifetime-stats.js';
import type { SeasonStats } from '../game/ratings/season-stats.js';
import type { Ruleset } from '../game/rules/ruleset.js';
import { BUILT_IN_NAMES, type CustomRuleset } from '../game/rules/rulesets.js';
import type { LadderProgress } from '../game/solo/ladder.js';
import type { Puzzle } from '../game/solo/puzzle.js';
import { FORMATS, SECTIONS, type Tournament } from '../game/tournament/tournament.js';

const { number, string } = z;
export const opponentName = z.enum(OPPONENT_NAMES);

const builtInAi = z.enum(AI_NAMES);
export const aiName = z.union([builtInAi, z.templateLiteral([STRATEGY_PREFIX, string()])]);

const customMoves: z.ZodType<Ruleset['moves']> = z.array(
  z.object({
    id: string(),
    name: string(),
    emoji: string().optional(),
    beats: z.array(z.object({ id: string(), verb: string().optional() })),
  }),
);
export const customRuleset = z.object({ name: string(), moves: customMoves }) satisfies z.ZodType<CustomRuleset>;

export const person = z.object({
  kind: z.literal('person'),
  id: string(),
  name: string(),
  username: string(),
}) satisfies z.ZodType<Person>;

export const seat: z.ZodType<Seat> = z.discriminatedUnion('kind', [
  person,
  z.object({ kind: z.literal('former') }),
  z.object({ kind: z.literal('ai'), name: aiName }),
]);

export const moves = z.array(string().nullable());
export const rules = z.union([z.enum(BUILT_IN_NAMES), customRuleset]);
const terms = {
  id: string(),
  rules,
  firstTo: number(),
  pickMs: number(),
  title: string().optional(),
  pace: z.literal('slow').optional(),
};
const mode = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('duel'), unrated: z.enum(UNRATED).optional() }),
  z.object({ kind: z.literal('party'), find: z.enum(['winner', 'loser']) }),
  z.object({ kind: z.literal('solo') }),
  z.object({ kind: z.literal('daily'), day: number(), length: number(), run: number() }),
  z.object({
    kind: z.literal('rung'),
    rung: number(),
    attempt: number(),
    lead: number(),
    length: number(),
    isReplay: z.boolean().optional(),
  }),
  z.object({
    kind: z.literal('bracket'),
    tournament: string(),
    game: number(),
    isLeague: z.boolean().optional(),
    outlooks: z.array(z.enum(OUTLOOKS)).optional(),
  }),
]) satisfies z.ZodType<Mode>;
const seated = {
  ...terms,
  mode,
  seats: z.array(seat),
  invited: seat.optional(),
  rounds: z.array(moves),
  drops: z.array(z.object({ seat: number(), round: number(), reason: z.enum(DROP_REASONS) })).optional(),
};

export const endedMatch = z.object({
  ...seated,
  phase: z.literal('over'),
  reason: z.enum(END_REASONS),
  leaders: z.array(number()),
});

export const match: z.ZodType<Match> = z.discriminatedUnion('phase', [
  z.object({
    ...seated,
    phase: z.enum(['waiting', 'playing']),
    picks: moves,
    out: z.array(number()),
    deadline: number(),
  }),
  endedMatch,
]);

export const turn: z.ZodType<Turn> = z.object({
  began: number(),
  countedFrom: number(),
  addedUntil: number().optional(),
  pausedAt: number().optional(),
  pausedUntil: number().optional(),
  players: z.record(
    string(),
    z.object({ clickedAt: number(), toldAt: number(), pingUntil: number(), wasAwayAtStart: z.boolean() }).partial(),
  ),
});

const side = z.union([number(), z.enum(['bye', 'open'])]);

export const tournament: z.ZodType<Tournament> = z.object({
  ...terms,
  format: z.enum(FORMATS),
  startsAt: number().optional(),
  weekly: z.object({ misses: number(), timeZone: string().optional() }).optional(),
  size: number().optional(),
  prize: string().optional(),
  pausedUntil: number().optional(),
  host: seat,
  phase: z.enum(['sign-up', 'running', 'finished', 'cancelled', 'expired']),
  isUnreached: z.boolean().optional(),
  entrants: z.array(seat),
  withdrawn: z.array(number()),
  removals: z.array(z.object({ entrant: number(), by: number() })).optional(),
  games: z.array(
    z.object({
      id: number(),
      section: z.enum(SECTIONS),
      round: number(),
      sides: z.tuple([side, side]),
      wave: number().optional(),
      latest: z.object({ score: z.tuple([number(), number()]), throws: moves }).optional(),
      result: z
        .object({
          winner: z.literal([0, 1, null]),
          score: z.tuple([number(), number()]),
          played: z.boolean(),
          by: z.enum(['forfeit', 'walkover']).optional(),
          counted: z.boolean().optional(),
        })
        .optional(),
    }),
  ),
  wave: number(),
  deadline: number(),
  champion: number().optional(),
});

const streak = z.object({ current: number(), best: number() });
export const total = z.object({ all: number(), month: number(), week: number(), at: number() });
export const tally = z.object({ win: number(), loss: number(), draw: number() });

export const seasonStats: z.ZodType<SeasonStats> = z.object({
  name: string(),
  season: number(),
  removed: z.boolean(),
  banned: z.boolean().optional(),
  rating: z.object({
    value: number(),
    deviation: number(),
    volatility: number(),
    matches: number(),
    ratedAt: number(),
  }),
  streak,
  titles: number(),
  wins: total.optional(),
  ai: total.optional(),
  daily: total.optional(),
  ladder: number().optional(),
});

export const lifetimeStats: z.ZodType<LifetimeStats> = z.object({
  matches: number(),
  people: tally,
  parties: tally,
  ais: z.partialRecord(builtInAi, tally),
  streak,
  titles: number(),
  seasonsWon: z.array(number()).optional(),
  tournaments: number().optional(),
  royalesWon: number().optional(),
  moves: z.array(z.object({ id: string(), count: number(), name: string().optional(), rules: string().optional() })),
  habits: z.record(string(), number()),
  trail: z.array(z.tuple([number(), number()])),
});

const rule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cycle'), moves: z.array(number()) }),
  z.object({ kind: z.literal('reaction'), delay: number(), step: number() }),
  z.object({ kind: z.literal('outcome'), steps: tally }),
]);

export const puzzle: z.ZodType<Puzzle> = z.object({
  rule,
  later: rule.optional(),
  twist: number().optional(),
  opening: number(),
});

export const ladderProgress: z.ZodType<LadderProgress> = z.object({ cleared: number(), tries: z.array(number()) });
