import { type BaseMessageOptions, ComponentType, MessageFlags } from 'discord.js';
import type { Requester } from '../app/jobs/fair-queue.js';
import { isCensored, mayBeThePicture } from './errors.js';
import type { ImageRenderer } from './images/renderer.js';
import { withCommandMentions } from './ui/command-mentions.js';
import { clip, withoutUserText, withUserText } from './ui/user-text.js';
import { jsonOf, lines, mentions, type View } from './ui/view.js';

/** What discord.js's `reply`, `update` and `editMessage` take. */
export type MessageOptions = BaseMessageOptions & { flags: number };

export interface SendTools {
  images: ImageRenderer;
  /** Discord's id for each command, by name. */
  commandIds: Map<string, string>;
  /** The message then goes as text, so nothing else would tell the host. */
  onPictureRefused?(error: unknown): void;
}

const MAX_CONTENT = 2000;
const MOST_ALLOWED_USERS = 100;

type Deliver<T> = (options: MessageOptions) => Promise<T>;

/**
 * A mention inside Components V2 arrives as a blank push notification, so a message that pings has classic content.
 * Whoever its text does not mention is added at the end.
 */
function asClassic(
  [{ components }]: View['components'],
  ping: string[],
): Pick<MessageOptions, 'content' | 'components' | 'flags'> {
  const text = components.flatMap((part) => (part.type === ComponentType.TextDisplay ? part.content : [])).join('\n');
  const others = mentions(ping)
    .filter((mention) => !text.includes(mention))
    .join(' ');
  const rows = components.filter(({ type }) => type === ComponentType.ActionRow);
  return {
    flags: 0,
    content: lines(clip(text.replace(/^#+ /gm, ''), MAX_CONTENT - others.length - 1), others),
    components: rows,
  };
}

function optionsFor(view: View, { commandIds }: SendTools, fillIn: (json: string) => string): MessageOptions {
  const { ping, isSilent, files = [] } = view;
  const flags = MessageFlags.IsComponentsV2 | (isSilent ? MessageFlags.SuppressNotifications : 0);
  const components: View['components'] = JSON.parse(fillIn(withCommandMentions(jsonOf(view), commandIds)));
  return {
    allowedMentions: { parse: [], users: ping ?? [] },
    // An edit keeps only the files that it lists, so an empty list takes an old picture off.
    files,
    ...(ping ? asClassic(components, ping) : { flags, components }),
  };
}

/** An edit can turn a classic message into Components V2, if it clears the content. It must list its mentions anew. */
export const asEdit = (options: MessageOptions, { ping, awaited = [] }: View): MessageOptions => ({
  ...options,
  content: '',
  allowedMentions: { parse: [], users: ping ?? awaited.slice(0, MOST_ALLOWED_USERS) },
});

/** If a server's AutoMod blocks the message, it is sent once more without what users wrote. */
async function sendPastAutoMod<T>(view: View, tools: SendTools, deliver: Deliver<T>): Promise<T> {
  try {
    return await deliver(optionsFor(view, tools, withUserText));
  } catch (error) {
    if (!isCensored(error)) throw error;
    return deliver(optionsFor(view, tools, withoutUserText));
  }
}

/** Hands a view to a discord.js call. If its picture is turned off, cannot be drawn or is refused, it goes as text. */
export async function send<T>(view: View, tools: SendTools, by: Requester, deliver: Deliver<T>): Promise<T> {
  const { picture } = view;
  const attachment = picture && (await tools.images.draw(picture, by));
  if (attachment) {
    try {
      const files = [{ name: picture.name, description: picture.alt, attachment }, ...(view.files ?? [])];
      return await sendPastAutoMod({ ...view, files }, tools, deliver);
    } catch (error) {
      if (!mayBeThePicture(error)) throw error;
      tools.onPictureRefused?.(error);
    }
  }
  return sendPastAutoMod(picture ? { ...view, components: picture.textForm } : view, tools, deliver);
}
