import { type BaseMessageOptions, ComponentType, MessageFlags } from 'discord.js';
import type { Requester } from '../app/jobs/fair-queue.js';
import { isCensored, mayBeThePicture } from './errors.js';
import type { ImageRenderer } from './images/renderer.js';
import { withCommandMentions } from './ui/command-mentions.js';
import { withoutUserText, withUserText } from './ui/user-text.js';
import { jsonOf, type View } from './ui/view.js';

/** What discord.js's `reply`, `update` and `editMessage` take. */
export type MessageOptions = BaseMessageOptions & { flags: number };

export interface SendTools {
  images: ImageRenderer;
  /** Discord's id for each command, by name. */
  commandIds: Map<string, string>;
}

type Deliver<T> = (options: MessageOptions) => Promise<T>;

/** A mention inside Components V2 arrives as a blank push notification, so a message that pings has classic content. */
function asClassic([{ components }]: View['components']): Pick<MessageOptions, 'content' | 'components' | 'flags'> {
  const text = components.flatMap((part) => (part.type === ComponentType.TextDisplay ? part.content : [])).join('\n');
  const rows = components.filter(({ type }) => type === ComponentType.ActionRow);
  return { flags: 0, content: text.replace(/^#+ /gm, ''), components: rows };
}

function optionsFor(view: View, { commandIds }: SendTools, fillIn: (json: string) => string): MessageOptions {
  const { ping, files = [] } = view;
  const components: View['components'] = JSON.parse(fillIn(withCommandMentions(jsonOf(view), commandIds)));
  return {
    allowedMentions: { parse: [], users: ping ?? [] },
    // An edit keeps only the files that it lists, so an empty list takes an old picture off.
    files,
    ...(ping ? asClassic(components) : { flags: MessageFlags.IsComponentsV2, components }),
  };
}

/** An edit can turn a classic message into Components V2, if it clears the content. */
export const asEdit = (options: MessageOptions): MessageOptions => ({ ...options, content: '' });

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
      const files = [{ name: picture.name, description: picture.alt, attachment }];
      return await sendPastAutoMod({ ...view, files }, tools, deliver);
    } catch (error) {
      if (!mayBeThePicture(error)) throw error;
    }
  }
  return sendPastAutoMod(picture ? { ...view, components: picture.textForm } : view, tools, deliver);
}
