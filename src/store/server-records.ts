/** What admins set up, and what moderation keeps. */

import { z } from 'zod';
import { BOARDS } from '../game/ratings/season-stats.js';
import { RANKS } from '../game/ratings/tiers.js';
import { PERIODS, SEASON_LENGTHS } from '../game/time/calendar.js';
import { person } from './game-schemas.js';

const { number, string } = z;

const channelProblem = z.enum(['deleted', 'no-access', 'no-permission', 'closed-thread', 'refused']);
export type ChannelProblem = z.infer<typeof channelProblem>;

const liveBoard = z.object({
  channelId: string(),
  messageId: string(),
  board: z.enum(BOARDS),
  period: z.enum(PERIODS),
  language: string().optional(),
  /** A digest of what the message shows. */
  shown: string(),
  editedAt: number(),
  problem: channelProblem.optional(),
});
export type LiveBoard = z.infer<typeof liveBoard>;

const roleLink = z.object({
  rank: z.enum(RANKS),
  roleId: string(),
  problem: z.enum(['deleted', 'unsafe', 'no-permission', 'too-high']).optional(),
  /** Discord refused the latest change of it, as it may for reasons that we cannot see beforehand. */
  isRefused: z.boolean().optional(),
  linkedAt: number().optional(),
});
export type RoleLink = z.infer<typeof roleLink>;

export const serverSetup = z.object({
  seasons: z.enum(SEASON_LENGTHS).optional(),
  announcements: z.object({ channelId: string(), language: string().optional() }).optional(),
  /** Set while the daily post is on: the latest day that it has dealt with. */
  dailyPost: z.object({ day: number() }).optional(),
  liveBoards: z.array(liveBoard),
  roles: z.array(roleLink),
  /** How far the latest pass over everyone's roles has got, by player number. */
  rolePass: z.object({ id: number(), from: number() }).optional(),
  /** Discord refused to let the bot take a role back, so that is tried again when the server's roles change. */
  hasRolesToTake: z.boolean().optional(),
  /** The channel of a scheduled tournament that has stopped. With no reason, the bot could not post there. */
  stoppedCup: string().optional(),
  stoppedCupWhy: z.enum(['cancelled', 'too-few']).optional(),
  /** The time of the joining that the bot last posted a welcome for. */
  welcomedFor: number().optional(),
  /** When the bot was removed from the server. */
  removedAt: number().optional(),
});
export type ServerSetup = z.infer<typeof serverSetup>;

/** The roles that the bot has given a person, and those that they were last brought up to date for, and when. */
export const givenRoles = z.object({
  given: z.array(string()),
  upToDateFor: z.array(string()).optional(),
  checkedAt: number().optional(),
});
export type GivenRoles = z.infer<typeof givenRoles>;

/** Something that outlasts a person's erasure, stored under a keyed hash of their id. */
export const restriction = z.object({
  /** With neither of these, it lasts until it is lifted. */
  until: number().optional(),
  season: number().optional(),
  /** Of the day's matches against one person. */
  count: number().optional(),
  /** Who is banned, unless they have erased their data. */
  person: person.optional(),
});
export type Restriction = z.infer<typeof restriction>;
