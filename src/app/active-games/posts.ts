/** One definition gives a post its name, the parsing of its values, its life, and what follows from making it. */

import type { z } from 'zod';
import type { Ref } from '../discord.js';
import type { GameTransaction } from './games.js';

/** What became of a post. One that is `closed` or `passing` is tried again, and `needless` had nothing left to say. */
export type Outcome =
  | { answer: 'posted'; pinged: string[]; drawnAt: number }
  | { answer: 'closed' | 'passing'; againAt: number }
  | { answer: 'gone' | 'expired' | 'needless' };

export interface PostKind<Values = unknown> {
  /** The name is stored, so a released one changes only with a migration. */
  name: string;
  schema: z.ZodType<Values>;
  /** Without this, the post waits until it has nothing left to say. */
  lifeMs?: number;
  /** An outbox merges such posts into one at most this often. Other posts do not wait for that. */
  mergeMs?: number;
  /** Runs in the transaction that notes the outcome. */
  onOutcome?(
    tx: GameTransaction,
    outcome: Outcome,
    about: Ref & { channelId: string },
    ...values: Values[]
  ): Promise<unknown>;
}

const kinds = new Map<string, PostKind>();

export function definePost<Values>(
  name: string,
  schema: z.ZodType<Values>,
  more: Omit<PostKind<Values>, 'name' | 'schema'>,
): PostKind<Values> {
  if (kinds.has(name)) throw new Error(`Two posts are called "${name}".`);
  const kind = { name, schema, ...more };
  kinds.set(name, kind);
  return kind;
}

export const postNamed = (name: string): PostKind | undefined => kinds.get(name);

export const valuesOf = <Values>({ schema }: PostKind<Values>, { values }: { values: unknown[] }): Values[] =>
  values.map((value) => schema.parse(value));
