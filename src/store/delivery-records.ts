/** Where a game's messages are, and the posts that are waiting to be made. */

import { z } from 'zod';

const { number, string } = z;

/** An interaction's token, which can edit one message until `expiresAt`, and the language of whoever it came from. */
const token = z.object({
  language: string().optional(),
  token: string(),
  expiresAt: number(),
  messageId: string(),
  isOriginal: z.boolean(),
});
/** A pick's token is saved with the pick, before Discord has accepted our answer, so the one before it is kept too. */
const messageToken = token.extend({ previous: token.optional() });
export type MessageToken = z.infer<typeof messageToken>;

/** Without a live token, a bot that is in the channel can still reach a public message by its id. */
const publicMessage = z.object({ messageId: string(), token: token.optional() });
export type PublicMessage = z.infer<typeof publicMessage>;

/** A post's definition, found by its name, checks its values. Posts that are merged have several. */
const post = { name: string(), values: z.array(z.unknown()) };
const sentPost = publicMessage.extend(post);
export type SentPost = z.infer<typeof sentPost>;

export const delivery = z.object({
  /** Whether the bot is in the channel. */
  hasBot: z.boolean(),
  /** Whether it may post there, as far as we know. */
  canPost: z.boolean(),
  card: publicMessage.optional(),
  /** By user id. */
  pickers: z.record(string(), messageToken),
  /** Pickers that newer ones have replaced, until their buttons are taken off. */
  oldPickers: z.array(token),
  /** The token of a forfeit, which may be the only one left to post the result with. */
  lastClick: token.optional(),
  /** The posts that go on following the game, oldest first. */
  posts: z.array(sentPost),
});
export type Delivery = z.infer<typeof delivery>;

const waitingPost = z.object({
  ...post,
  /** Discord answers a repeat of a recent nonce with the first message. */
  nonce: string(),
  /** Those whom it names, where its game cannot say. */
  users: z.array(string()),
  /** A post from an older format has none. */
  addedAt: number().optional(),
  expiresAt: number().optional(),
  /** Once it has been tried it may have landed, so nothing more is merged into it. */
  tries: number(),
  /** Set while we do not know whether the try at this time landed. */
  triedAt: number().optional(),
});
export type WaitingPost = z.infer<typeof waitingPost>;

/** The posts of one game or season, oldest first. */
export const outbox = z.object({
  channelId: string(),
  language: string().optional(),
  posts: z.array(waitingPost),
  /** When its one job is due. */
  dueAt: number(),
  /** Set while a process is sending one of its posts. */
  claimedUntil: number().optional(),
  /** No merged post goes out before this. */
  quietUntil: number(),
});
export type Outbox = z.infer<typeof outbox>;
