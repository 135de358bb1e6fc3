/** Messages are plain data in Discord's Components V2: https://discord.com/developers/docs/components/reference */
import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIComponentInMessageActionRow,
  type APIContainerComponent,
  type APISelectMenuOption,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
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

export type Button = APIButtonComponentWithCustomId;
export type Part = APIComponentInContainer | string | false | undefined;

const STYLES = {
  plain: ButtonStyle.Secondary,
  main: ButtonStyle.Primary,
  yes: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

export const button = (label: string, id: string, style: keyof typeof STYLES = 'plain'): Button => ({
  type: ComponentType.Button,
  label,
  custom_id: id,
  style: STYLES[style],
});

export const row = (
  ...components: APIComponentInMessageActionRow[]
): APIActionRowComponent<APIComponentInMessageActionRow> => ({
  type: ComponentType.ActionRow,
  components,
});

/** A row of the buttons that are given, or nothing if none is. */
export function rowOf(...buttons: (Button | false | undefined)[]): Part {
  const given = buttons.filter((found): found is Button => !!found);
  return given.length > 0 && row(...given);
}

export const menu = (id: string, placeholder: string, options: APISelectMenuOption[]): Part =>
  row({ type: ComponentType.StringSelect, custom_id: id, placeholder, options });

export const lines = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join('\n');
export const dotted = (...items: (string | false | undefined)[]): string => items.filter(Boolean).join(' · ');
export const small = (text: string): string => `-# ${text}`;
export const bold = (text: string): string => `**${text}**`;
export const mentions = (users: readonly string[]): string[] => users.map((user) => `<@${user}>`);
export const fullTime = (time: number): string => `<t:${Math.ceil(time / 1000)}:f>`;
export const relativeTime = (time: number): string => `<t:${Math.ceil(time / 1000)}:R>`;

/** Long names can outgrow any layout, so the longest text gives up lines until the message fits. */
function fit(texts: APITextDisplayComponent[]): void {
  while (sum(texts.map(({ content }) => content.length)) > MAX_TEXT) {
    const longest = texts.reduce((a, b) => (b.content.length > a.content.length ? b : a));
    const kept = longest.content.replace(/\n?…$/, '');
    longest.content = `${kept.slice(0, kept.lastIndexOf('\n') + 1)}…`;
  }
}

/** One coloured container. A string becomes a block of text, and empty parts are left out. */
export function panel(colour: number, ...parts: Part[]): View {
  const components = parts
    .filter((part) => !!part)
    .map(
      (part) =>
        (typeof part === 'string'
          ? { type: ComponentType.TextDisplay, content: part }
          : part) as APIComponentInContainer,
    );
  fit(components.filter((part) => part.type === ComponentType.TextDisplay));
  return { components: [{ type: ComponentType.Container, accent_color: colour, components }] };
}

export const notice = (text: string): View => panel(COLOURS.closed, text);

/** Adds a line of small text at the end. */
export const withNote = ({ components: [container], ...view }: View, note: string): View => ({
  ...view,
  components: [
    { ...container, components: [...container.components, { type: ComponentType.TextDisplay, content: small(note) }] },
  ],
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
      {
        type: ComponentType.MediaGallery,
        items: [{ media: { url: `attachment://${PICTURE_FILE}` }, description: alt }],
      },
    ],
    position,
  ),
  picture: { ...drawing, name: PICTURE_FILE, alt, textForm: textForm.components },
});

export const withFiles = (message: View, files: Attachment[]): View => ({
  components: inserted(
    message,
    files.map(({ name }) => ({ type: ComponentType.File, file: { url: `attachment://${name}` } })),
  ),
  files,
});
