/** Messages are in Discord's Components V2: https://discord.com/developers/docs/components/reference */

import {
  ActionRowBuilder,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIContainerComponent,
  type APISelectMenuOption,
  type APITextDisplayComponent,
  ButtonBuilder,
  ButtonStyle,
  ComponentType,
  ContainerBuilder,
  FileBuilder,
  MediaGalleryBuilder,
  type MessageActionRowComponentBuilder,
  StringSelectMenuBuilder,
  subtext,
  TextDisplayBuilder,
  TimestampStyles,
  time,
  userMention,
} from 'discord.js';
import { sum } from '../../game/lists.js';
import type { Drawing } from '../images/worker.js';

/** Discord's limit on all of a message's text together. */
export const MAX_TEXT = 4000;
export const COLOURS = { open: 0x5865f2, won: 0x3ba55d, lost: 0xed4245, closed: 0x80848e, gold: 0xf0b232 } as const;

const PICTURE_FILE = 'picture.png';

export interface Attachment {
  name: string;
  attachment: Buffer;
  description?: string;
}

/** What a message shows. */
export interface View {
  components: [APIContainerComponent];
  /** The only users that it may notify. Set it only on a new message. */
  ping?: string[];
  /** The users for whom an edited message stays highlighted. An edit notifies nobody. */
  awaited?: string[];
  /** Even those who are told of every message are not told of this one. */
  isSilent?: boolean;
  /** Drawn only when the message is sent. */
  picture?: Drawing & { name: string; alt: string; textForm: View['components'] };
  files?: Attachment[];
  /** Which save of which game it shows. A message that shows the newest need not be drawn again to compare. */
  version?: string;
}

let last: { components?: View['components']; json: string } = { json: '' };

/** A view is compared, noted and sent in one go, so its JSON is made once for all three. */
export function jsonOf({ components }: View): string {
  if (last.components !== components) last = { components, json: JSON.stringify(components) };
  return last.json;
}

export type Button = ButtonBuilder;
type Row = ActionRowBuilder<MessageActionRowComponentBuilder>;
export type Part = Row | string | false | undefined;

const STYLES = {
  plain: ButtonStyle.Secondary,
  main: ButtonStyle.Primary,
  yes: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

/** Buttons are drawn for every click, and the builder's setters and constructor are slow, so this fills in its data. */
export function buttonWith(data: Omit<APIButtonComponentWithCustomId, 'type'>): Button {
  const builder = new ButtonBuilder();
  Object.assign(builder.data, data);
  return builder;
}

export const button = (label: string, id: string, style: keyof typeof STYLES = 'plain'): Button =>
  buttonWith({ label, custom_id: id, style: STYLES[style] });

export const row = (...components: MessageActionRowComponentBuilder[]): Row =>
  new ActionRowBuilder<MessageActionRowComponentBuilder>().addComponents(components);

/** A row of the buttons that are given, or nothing if none is. */
export function rowOf(...buttons: (Button | false | undefined)[]): Part {
  const given = buttons.filter((found): found is Button => !!found);
  return given.length > 0 && row(...given);
}

export const menu = (id: string, placeholder: string, options: APISelectMenuOption[]): Part =>
  row(new StringSelectMenuBuilder().setCustomId(id).setPlaceholder(placeholder).addOptions(options));

export const lines = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join('\n');
export const dotted = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join(' · ');
export const mentions = (users: readonly string[]): string[] => users.map((user) => userMention(user));
export const fullTime = (ms: number): string => time(Math.ceil(ms / 1000), TimestampStyles.ShortDateTime);
export const longTime = (ms: number): string => time(Math.ceil(ms / 1000), TimestampStyles.LongDateTime);
export const relativeTime = (ms: number): string => time(Math.ceil(ms / 1000), TimestampStyles.RelativeTime);

const textOf = (content: string): APITextDisplayComponent => new TextDisplayBuilder({ content }).toJSON();

/** Long names can outgrow any layout, so the longest text gives up lines until the message fits. */
function fit(parts: Part[]): Part[] {
  const lengths = parts.map((part) => (typeof part === 'string' ? part.length : 0));
  const [excess, longest] = [sum(lengths) - MAX_TEXT, Math.max(...lengths)];
  const index = lengths.indexOf(longest);
  const text = parts[index];
  if (excess <= 0 || typeof text !== 'string') return parts;
  // The text gives up no more than brings it level with the next longest, which then takes its turn.
  const room = Math.min(longest - 3, Math.max(longest - excess - 2, ...lengths.toSpliced(index, 1)));
  return fit(parts.with(index, `${text.slice(0, text.lastIndexOf('\n', room) + 1)}…`));
}

/** One coloured container. A string becomes a block of text, and empty parts are left out. */
export function panel(colour: number, ...parts: Part[]): View {
  const container = new ContainerBuilder({ accent_color: colour });
  for (const part of fit(parts)) {
    if (part instanceof ActionRowBuilder) container.addActionRowComponents(part);
    else if (part) container.addTextDisplayComponents(new TextDisplayBuilder({ content: part }));
  }
  return { components: [container.toJSON()] };
}

export const notice = (text: string): View => panel(COLOURS.closed, text);

/** Adds a line of small text at the end. */
export const withNote = ({ components: [container], ...view }: View, note: string): View => ({
  ...view,
  components: [{ ...container, components: [...container.components, textOf(subtext(note))] }],
});

/** Puts parts at a position, or else after a message's text and before its controls. */
function inserted(
  { components: [container] }: View,
  parts: APIComponentInContainer[],
  position?: number,
): View['components'] {
  const firstRow = container.components.findIndex(({ type }) => type === ComponentType.ActionRow);
  const index = position ?? (firstRow < 0 ? container.components.length : firstRow);
  return [{ ...container, components: container.components.toSpliced(index, 0, ...parts) }];
}

/** `textForm` is sent instead where the picture is turned off, cannot be drawn or is refused. */
export const withPicture = (
  message: View,
  drawing: Drawing,
  alt: string,
  textForm = message,
  position?: number,
): View => ({
  components: inserted(
    message,
    [
      new MediaGalleryBuilder()
        .addItems((item) => item.setURL(`attachment://${PICTURE_FILE}`).setDescription(alt))
        .toJSON(),
    ],
    position,
  ),
  picture: { ...drawing, name: PICTURE_FILE, alt, textForm: textForm.components },
  files: message.files,
});

export const withFiles = (message: View, files: Attachment[]): View => ({
  components: inserted(
    message,
    files.map(({ name }) => new FileBuilder().setURL(`attachment://${name}`).toJSON()),
  ),
  files,
});
