import { z } from 'zod';
import { CALL_OFF_REASONS, type Royale, type RoyalePlayer } from '../game/royale/royale.js';
import { moves, person, rules, seat } from './game-schemas.js';

const { number, string } = z;

const group = z.object({ named: z.array(seat), count: number() });

const podium = z.object({
  players: number(),
  ranks: z.array(group.extend({ rank: number() })),
  readers: group.extend({ safeRounds: number() }).optional(),
});

const royale: z.ZodType<Royale> = z.object({
  rules,
  title: string().optional(),
  hearts: number(),
  pickMs: number(),
  rounds: z.array(
    z.object({ counts: z.array(z.tuple([string(), number()])), safe: z.array(string()), wentOut: number() }),
  ),
  headcount: z.object({
    joined: number(),
    left: number(),
    picked: number(),
    awaited: number(),
    lastFew: z.array(z.object({ person, hearts: number() })),
  }),
  ending: z.union([z.object({ podium }), z.object({ calledOff: z.enum(CALL_OFF_REASONS) })]).optional(),
});

export const royalePlayer: z.ZodType<RoyalePlayer> = z.object({ person, picks: moves });

/** A royale with its clock and its message. Its size does not grow with the crowd. */
export const storedRoyale = z.object({
  id: string(),
  place: string(),
  channelId: string(),
  language: string().optional(),
  /** Unset once they have been banned, or have erased their data. */
  organiser: person.optional(),
  openedAt: number(),
  royale,
  /** Whether Start has been pressed. */
  isStarted: z.boolean().optional(),
  /** Set once Discord has taken the round's message. Outages before `countedFrom` have been given back. */
  clock: z.object({ countedFrom: number(), deadline: number() }).optional(),
  /** Rises whenever a new message is needed: for a round, for the ending, or in place of one that was deleted. */
  messageNumber: number(),
  /** Unset until that message has been posted. */
  messageId: string().optional(),
  /** They are deleted once it has been. */
  oldMessageIds: z.array(string()),
  /** When posting it first failed. */
  failingSince: number().optional(),
});
export type StoredRoyale = z.infer<typeof storedRoyale>;
