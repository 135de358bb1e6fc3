import { ComponentType, MessageFlags } from 'discord-api-types/v10';
import { z } from 'zod';
import { ApiError, checked, invalid } from './api-error.js';
import { flatten, type TopLevel, topLevel } from './component-schemas.js';

export interface Upload {
  name: string;
  data: Buffer;
}

export interface Content {
  flags: number;
  content: string;
  components: TopLevel[];
  files: (Upload & { id: string; description?: string })[];
}

const allowedMentions = z
  .strictObject({
    parse: z.array(z.enum(['users', 'roles', 'everyone'])).optional(),
    users: z.array(z.string()).max(100).optional(),
  })
  .refine(
    ({ parse, users }) => !parse?.includes('users') || !users?.length,
    'parse:["users"] and users are mutually exclusive',
  );

const messageBody = z.object({
  content: z.string().max(2000).nullish(),
  flags: z.int().optional(),
  components: z.array(topLevel).optional(),
  embeds: z.array(z.unknown()).max(0, 'The local Discord draws no embeds').optional(),
  allowed_mentions: allowedMentions.optional(),
  attachments: z
    .array(
      z.object({
        id: z.coerce.string(),
        filename: z.string().optional(),
        description: z.string().max(1024).optional(),
      }),
    )
    .max(10)
    .optional(),
  nonce: z.string().max(25).optional(),
  enforce_nonce: z.boolean().optional(),
});
export type MessageBody = z.infer<typeof messageBody>;

export const parseMessageBody = (body: unknown): MessageBody => checked(messageBody, body);

export const EMPTY: Content = { flags: 0, content: '', components: [], files: [] };

export const textOf = ({ content, components }: Content): string =>
  [content, ...flatten(components).map((found) => found.content)].filter(Boolean).join('\n');

function check(message: Content): void {
  const all = flatten(message.components);
  const ids = all.flatMap(({ custom_id }) => custom_id ?? []);
  if (new Set(ids).size < ids.length) throw invalid(['components'], 'A custom_id must be unique in its message');
  if (!message.content && all.length === 0 && message.files.length === 0) throw new ApiError('emptyMessage');
  if (!(message.flags & MessageFlags.IsComponentsV2)) {
    const onlyRows = message.components.every(({ type }) => type === ComponentType.ActionRow);
    if (!onlyRows || message.components.length > 5)
      throw invalid(['components'], 'Without Components V2, up to 5 action rows');
    return;
  }
  if (message.content) throw invalid(['content'], 'A Components V2 message has no content');
  if (all.length > 40) throw invalid(['components'], 'At most 40 components');
  if (all.reduce((total, { content = '' }) => total + content.length, 0) > 4000)
    throw invalid(['components'], 'At most 4000 characters');
  const urls = all
    .flatMap(({ media, file, items = [] }) => [media, file, ...items.map((item) => item.media)])
    .flatMap((media) => media?.url ?? []);
  const missing = urls.find(
    (url) => url.startsWith('attachment://') && !message.files.some(({ name }) => url === `attachment://${name}`),
  );
  if (missing) throw invalid(['components'], `${missing} is not attached`);
}

/** A message after an edit, or a new one when `old` is empty. Throws unless Discord would take it. */
export function edited(old: Content, body: MessageBody, uploads: readonly Upload[], newId: () => string): Content {
  const kept = old.files.filter(({ id }) => body.attachments?.some((listed) => listed.id === id) ?? true);
  const added = uploads.map((upload, index) => ({
    ...upload,
    id: newId(),
    description: body.attachments?.find(({ id }) => id === `${index}`)?.description,
  }));
  const message = {
    // Components V2 never comes off, and visibility is settled when a message is made.
    flags: (old.flags & ~MessageFlags.Loading) | ((body.flags ?? 0) & ~MessageFlags.Ephemeral),
    content: body.content === undefined ? old.content : (body.content ?? ''),
    components: body.components ?? old.components,
    files: [...kept, ...added],
  };
  if (message.files.length > 10) throw invalid(['attachments'], 'At most 10 files');
  check(message);
  return message;
}

/** Who a new message notifies: user ids, `everyone`, and roles as `&ID`. */
export function pingsOf(message: Content, { allowed_mentions }: MessageBody, isBotMessage: boolean): string[] {
  const { parse = [], users = [] } = allowed_mentions ?? {
    parse: isBotMessage ? ['users', 'roles', 'everyone'] : ['users'],
  };
  const allows = (kind: string): boolean => parse.some((allowed) => allowed === kind);
  const text = textOf(message);
  const mentioned = [...text.matchAll(/<@!?(&?\d+)>/g)].map(([, id = '']) => id);
  const pinged = mentioned.filter((id) =>
    id.startsWith('&') ? allows('roles') : allows('users') || users.includes(id),
  );
  return [...new Set(pinged), ...(allows('everyone') && /@(everyone|here)/.test(text) ? ['everyone'] : [])];
}
