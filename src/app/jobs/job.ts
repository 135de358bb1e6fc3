/** One definition gives a job its name, the parsing of its values, and its handler. */

import { z } from 'zod';
import type { Job } from '../../store/keys.js';
import type { App } from '../app.js';
import type { Discord } from '../discord.js';

export interface JobContext {
  app: App;
  discord: Discord;
  place: string;
  dueAt: number;
  failures: number;
}

/** A handler returns this to be run again. Whatever else it returns means that the job is done. */
export class Again {
  constructor(readonly at: number) {}
}

export interface JobKind<Values> {
  /** The name is stored, so a released one changes only with a migration. */
  name: string;
  at(place: string, dueAt: number, values: Values): Job;
}

export const noValues = z.object({});
export const aboutGame = z.object({ game: z.string() });

const handlers = new Map<string, (context: JobContext, values: unknown) => Promise<unknown>>();

/** The handler must be safe to run twice, also at once. If it throws, it is retried with back-off. */
export function defineJob<Values extends object>(
  name: string,
  schema: z.ZodType<Values>,
  handler: (context: JobContext, values: Values) => Promise<unknown>,
): JobKind<Values> {
  if (handlers.has(name)) throw new Error(`Two jobs are called "${name}".`);
  handlers.set(name, (context, values) => handler(context, schema.parse(values)));
  return { name, at: (place, dueAt, values) => ({ name, place, dueAt, values }) };
}

export function runJob(name: string, context: JobContext, values: unknown): Promise<unknown> {
  const handler = handlers.get(name);
  if (!handler) throw new Error(`There is no job called "${name}".`);
  return handler(context, values);
}
