import type { Visibility } from './api.js';
import type { Objection } from './catalogue/refusals.js';
import type { Message } from './message.js';
import type { Handled, Request } from './request.js';

/** Shows what a use case returned, or hands its refusal on. */
export async function answer<T extends object | number | boolean>(
  { respond }: Request,
  result: T | Objection,
  view: (value: T) => Message,
  how: Visibility | 'update' = 'private',
): Handled {
  if (typeof result === 'string') return result;
  await (how === 'update' ? respond.update(view(result)) : respond.reply(view(result), how));
  return undefined;
}
