/** Discord's limits on components and modals: https://discord.com/developers/docs/components/reference */

import { ComponentType } from 'discord-api-types/v10';
import { z } from 'zod';

const text = (max: number): z.ZodString => z.string().min(1).max(max);
const component = <Type extends ComponentType, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), id: z.int().optional(), ...shape });

const customId = text(100);
const emoji = z.strictObject({ name: z.string().regex(/^\p{RGI_Emoji}$/v, 'Invalid emoji') });
const media = z.strictObject({ url: text(2048) });

const button = component(ComponentType.Button, {
  style: z.int().min(1).max(5),
  label: text(80).optional(),
  emoji: emoji.optional(),
  custom_id: customId.optional(),
  url: text(512).optional(),
  disabled: z.boolean().optional(),
})
  .refine(({ label, emoji }) => label ?? emoji, 'A button needs a label or an emoji')
  .refine(
    ({ style, url, custom_id }) => (style === 5 ? url && !custom_id : custom_id && !url),
    'A link has a url, and any other button a custom_id',
  );

const selecting = {
  custom_id: customId,
  placeholder: text(150).optional(),
  min_values: z.int().min(0).max(25).optional(),
  max_values: z.int().min(1).max(25).optional(),
  disabled: z.boolean().optional(),
};
const option = z.strictObject({
  label: text(100),
  value: text(100),
  description: text(100).optional(),
  emoji: emoji.optional(),
  default: z.boolean().optional(),
});
const stringSelect = component(ComponentType.StringSelect, {
  ...selecting,
  options: z.array(option).min(1).max(25),
}).refine(
  ({ options }) => new Set(options.map(({ value }) => value)).size === options.length,
  'Option values must be unique',
);
const userSelect = component(ComponentType.UserSelect, selecting);

const channelSelect = component(ComponentType.ChannelSelect, {
  ...selecting,
  channel_types: z.array(z.int()).optional(),
});

export const actionRow = component(ComponentType.ActionRow, {
  components: z
    .array(z.discriminatedUnion('type', [button, stringSelect, userSelect, channelSelect]))
    .min(1)
    .max(5),
}).refine(
  ({ components }) => components.length === 1 || components.every(({ type }) => type === ComponentType.Button),
  'A select takes a whole row',
);

const textDisplay = component(ComponentType.TextDisplay, { content: text(4000) });
const picture = { media, description: text(1024).optional(), spoiler: z.boolean().optional() };

const inContainer = [
  actionRow,
  textDisplay,
  component(ComponentType.Section, {
    components: z.array(textDisplay).min(1).max(3),
    accessory: z.discriminatedUnion('type', [button, component(ComponentType.Thumbnail, picture)]),
  }),
  component(ComponentType.MediaGallery, { items: z.array(z.strictObject(picture)).min(1).max(10) }),
  component(ComponentType.File, { file: media, spoiler: z.boolean().optional() }),
  component(ComponentType.Separator, { divider: z.boolean().optional(), spacing: z.literal([1, 2]).optional() }),
] as const;

export const topLevel = z.discriminatedUnion('type', [
  ...inContainer,
  component(ComponentType.Container, {
    components: z.array(z.discriminatedUnion('type', inContainer)).min(1),
    accent_color: z.int().min(0).max(0xffffff).nullish(),
    spoiler: z.boolean().optional(),
  }),
]);

const textInput = component(ComponentType.TextInput, {
  custom_id: customId,
  style: z.literal([1, 2]),
  min_length: z.int().min(0).max(4000).optional(),
  max_length: z.int().min(1).max(4000).optional(),
  required: z.boolean().optional(),
  value: text(4000).optional(),
  placeholder: text(100).optional(),
}).refine(({ value = '', max_length = 4000 }) => value.length <= max_length, 'The value is longer than max_length');

export const modal = z.strictObject({
  custom_id: customId,
  title: text(45),
  components: z
    .array(component(ComponentType.Label, { label: text(45), description: text(100).optional(), component: textInput }))
    .min(1)
    .max(5),
});

export type TopLevel = z.infer<typeof topLevel>;
export type Modal = z.infer<typeof modal>;

/** What any component might hold, for the checks that span a message. */
export interface AnyComponent {
  type: ComponentType;
  components?: AnyComponent[];
  accessory?: AnyComponent;
  custom_id?: string;
  label?: string;
  content?: string;
  disabled?: boolean;
  options?: { value: string }[];
  channel_types?: number[];
  media?: { url: string };
  file?: { url: string };
  items?: { media: { url: string } }[];
}

export const flatten = (components: readonly AnyComponent[]): AnyComponent[] =>
  components.flatMap((found) => [
    found,
    ...flatten([...(found.components ?? []), ...(found.accessory ? [found.accessory] : [])]),
  ]);
