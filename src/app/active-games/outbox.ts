/** Every post is stored in the transaction that causes it. An outbox's one job then sends them, one at a time. */

import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Outbox, WaitingPost } from '../../store/delivery-records.js';
import { namedKey, outboxKey } from '../../store/keys.js';
import { asDamaged, DAMAGED, type Reader } from '../../store/store.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { defineJob } from '../jobs/job.js';
import { ignoreDamage, ok } from '../result.js';
import {
  type ActiveGame,
  changeGames,
  type DeliveryChange,
  type GameTransaction,
  gameKey,
  refOf,
  saveGame,
  withDelivery,
} from './games.js';
import { type Outcome, type PostKind, postNamed, valuesOf } from './posts.js';

export type { WaitingPost };

/** If the process that is sending a post dies, another may try after this long. */
const CLAIM_MS = 20_000;
/** A message that pings holds 2,000 characters. */
export const MENTIONS_PER_POST = 64;

/** An outbox, and where its posts go. */
export type Address = Ref & Pick<Outbox, 'channelId' | 'language'>;

export const addressOf = (game: ActiveGame): Address => ({
  ...refOf(game),
  channelId: game.channelId,
  language: game.language,
});

const sendPost = defineJob('send-post', z.object({ outbox: z.string() }), ({ discord, place }, { outbox }) =>
  discord.sendNextPost({ place, id: outbox }),
);

const read = (reader: Reader, { place, id }: Ref): Promise<Outbox | undefined> =>
  reader.get(outboxKey(place, id)).catch(ignoreDamage);

export const waitingPosts = async (reader: Reader, ref: Ref): Promise<WaitingPost[]> =>
  (await read(reader, ref))?.posts ?? [];

const isMerged = ({ name }: WaitingPost): boolean => postNamed(name)?.mergeMs !== undefined;
const usersIn = (outbox: Outbox | undefined): string[] => outbox?.posts.flatMap(({ users }) => users) ?? [];

/** When an outbox has something to do next, which may be only to delete itself. */
function nextDue({ posts, claimedUntil, quietUntil }: Outbox, now: number, againAt: number): number | undefined {
  if (claimedUntil) return claimedUntil;
  if (posts.every(isMerged) && quietUntil > now) return quietUntil;
  return posts.length > 0 ? Math.min(againAt, ...posts.flatMap(({ expiresAt }) => expiresAt ?? [])) : undefined;
}

/** Keeps the outbox's job, and its users' keys, in step with its record. */
function save(
  tx: GameTransaction,
  ref: Ref,
  old: Outbox | undefined,
  next: Outbox | undefined,
  againAt = tx.now,
): void {
  const { place, id } = ref;
  const dueAt = next && nextDue(next, tx.now, againAt);
  if (old) tx.app.jobs.cancel(tx, sendPost.at(place, old.dueAt, { outbox: id }));
  for (const user of usersIn(old)) tx.delete(namedKey(user, place, id));
  if (!next || dueAt === undefined) {
    if (old) tx.delete(outboxKey(place, id));
    return;
  }
  tx.set(outboxKey(place, id), { ...next, dueAt });
  tx.app.jobs.schedule(tx, sendPost.at(place, dueAt, { outbox: id }));
  for (const user of usersIn(next)) tx.set(namedKey(user, place, id), true);
}

/** `users` are for a post that names people whom its game may not. */
export async function addPost<Values>(
  tx: GameTransaction,
  address: Address,
  { name, lifeMs, mergeMs }: PostKind<Values>,
  value: Values,
  users: string[] = [],
): Promise<void> {
  const old = await read(tx, address);
  const waiting = old?.posts ?? [];
  const twin = waiting.find(
    (post) => mergeMs && post.name === name && post.tries === 0 && post.values.length < MENTIONS_PER_POST,
  );
  const nonce = randomBytes(12).toString('hex');
  const posts = twin
    ? waiting.map((post) => (post === twin ? { ...post, values: [...post.values, value] } : post))
    : [
        ...waiting,
        { name, values: [value], nonce, users, addedAt: tx.now, expiresAt: lifeMs && tx.now + lifeMs, tries: 0 },
      ];
  const { channelId, language } = address;
  save(tx, address, old, { dueAt: 0, quietUntil: 0, ...old, channelId, language, posts });
}

export const dropOutbox = async (tx: GameTransaction, ref: Ref): Promise<void> =>
  save(tx, ref, await read(tx, ref), undefined);

/** Has an outbox try again now, and in another channel if one is given. */
export async function wakeOutbox(tx: GameTransaction, ref: Ref, channelId?: string): Promise<void> {
  const old = await read(tx, ref);
  if (old) save(tx, ref, old, { ...old, channelId: channelId ?? old.channelId });
}

async function follow(tx: GameTransaction, address: Address, post: WaitingPost, outcome: Outcome): Promise<void> {
  const kind = postNamed(post.name);
  await kind?.onOutcome?.(tx, outcome, address, ...valuesOf(kind, post));
}

export interface Claimed extends Address {
  post: WaitingPost;
}

/** The post to send now, which no other process will then send. If `isSending`, it only renews the claim. */
export async function claimPost(tx: GameTransaction, ref: Ref, isSending: boolean): Promise<Claimed | undefined> {
  const old = await read(tx, ref);
  if (!old) return undefined;
  const { now } = tx;
  if (old.claimedUntil && (isSending || old.claimedUntil > now)) {
    save(tx, ref, old, { ...old, claimedUntil: isSending ? now + CLAIM_MS : old.claimedUntil });
    return undefined;
  }

  const address = { ...ref, channelId: old.channelId, language: old.language };
  const expired = old.posts.filter(({ expiresAt = Infinity }) => expiresAt <= now);
  const waiting = old.posts.filter((post) => !expired.includes(post));
  const post = waiting.find((other) => !isMerged(other) || old.quietUntil <= now);
  const posts = waiting.map((other) => (other === post ? { ...post, tries: post.tries + 1, triedAt: now } : other));
  save(tx, ref, old, { ...old, posts, claimedUntil: post && now + CLAIM_MS });
  for (const late of expired) await follow(tx, address, late, { answer: 'expired' });
  return post && { ...address, post };
}

/** Ends the claim on a post. `remember` notes where the message is. */
export async function noteOutcome(
  tx: GameTransaction,
  claimed: Claimed,
  outcome: Outcome,
  remember?: DeliveryChange,
): Promise<void> {
  const { post } = claimed;
  const old = await read(tx, claimed);
  if (!old?.posts.some(({ nonce }) => nonce === post.nonce)) return;
  const againAt = 'againAt' in outcome ? outcome.againAt : undefined;
  const posts = old.posts.flatMap((other) => {
    if (other.nonce !== post.nonce) return other;
    if (againAt === undefined) return [];
    // A closed channel has not taken this try, though it may have taken the one before.
    return outcome.answer === 'closed' ? { ...other, triedAt: post.triedAt } : other;
  });
  const mergeMs = outcome.answer === 'posted' && postNamed(post.name)?.mergeMs;
  const quietUntil = mergeMs ? tx.now + mergeMs : old.quietUntil;
  save(tx, claimed, old, { ...old, posts, quietUntil, claimedUntil: undefined }, againAt);
  const game = remember && (await tx.get(gameKey(claimed)).catch(ignoreDamage));
  if (game) saveGame(tx, withDelivery(game, remember));
  await follow(tx, claimed, post, outcome);
}

/** The outboxes that have posts waiting. */
export async function waitingOutboxes({ store }: App, covers: (place: string) => boolean): Promise<(Ref & Outbox)[]> {
  const refs = (await store.list(outboxKey.under())).map(refNamed).filter(({ place }) => covers(place));
  const found = await store.getMany(refs.map(({ place, id }) => outboxKey(place, id)));
  return refs.flatMap((ref, index) => (found[index] ? { ...ref, ...found[index] } : []));
}

export interface Backlog {
  posts: number;
  oldestMs: number;
}

export async function backlogOf(app: App, covers: (place: string) => boolean): Promise<Backlog> {
  const posts = (await waitingOutboxes(app, covers)).flatMap((outbox) => outbox.posts);
  const now = app.clock.now();
  return { posts: posts.length, oldestMs: posts.reduce((most, { addedAt = now }) => Math.max(most, now - addedAt), 0) };
}

export function refNamed(placeAndId: string): Ref {
  const [place = '', ...id] = placeAndId.split('/');
  return { place, id: id.join('/') };
}

/** Takes a user's id out of every post that is waiting. */
export async function eraseFromPosts(app: App, userId: string): Promise<void> {
  for (const ref of (await app.store.list(namedKey.under(userId))).map(refNamed))
    await changeGames(app, ref.place, async (tx) => {
      const key = outboxKey(ref.place, ref.id);
      const old = await tx.get(key).catch(asDamaged);
      const without = (post: WaitingPost): WaitingPost => ({
        ...post,
        users: post.users.filter((user) => user !== userId),
      });
      if (old === DAMAGED) tx.delete(key);
      else if (old) save(tx, ref, old, { ...old, posts: old.posts.map(without) });
      return ok(tx.delete(namedKey(userId, ref.place, ref.id)));
    });
}
