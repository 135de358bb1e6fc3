/** Discord's limits on commands: https://discord.com/developers/docs/interactions/application-commands */

import { ApplicationCommandOptionType, ApplicationCommandType, Locale } from 'discord-api-types/v10';
import { z } from 'zod';

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}]{1,32}$/u)
  .refine((text) => text === text.toLowerCase(), 'Names are lower case');
const description = z.string().min(1).max(100);
/** Localizations obey the same rules as the text that they translate. */
const localizations = z.partialRecord(z.enum(Locale), description).nullish();
const hasUniqueNames = (items: { name: string; type?: number }[]): boolean =>
  new Set(items.map((item) => item.name)).size === items.length;

export const choices = z
  .array(
    z.object({
      name: z.string().min(1).max(100),
      name_localizations: localizations,
      value: z.union([z.string().max(100), z.number()]),
    }),
  )
  .max(25);

export interface Option {
  type: ApplicationCommandOptionType;
  name: string;
  description: string;
  description_localizations?: z.infer<typeof localizations>;
  required?: boolean;
  autocomplete?: boolean;
  choices?: z.infer<typeof choices>;
  options?: Option[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
  channel_types?: number[];
}

export const isSubcommand = ({ type }: Option): boolean => type <= ApplicationCommandOptionType.SubcommandGroup;

const options: z.ZodType<Option[]> = z.lazy(() =>
  z
    .array(
      z
        .object({
          type: z.enum(ApplicationCommandOptionType),
          name,
          description,
          description_localizations: localizations,
          required: z.boolean().optional(),
          autocomplete: z.boolean().optional(),
          choices: choices.optional(),
          options: options.optional(),
          min_value: z.number().optional(),
          max_value: z.number().optional(),
          min_length: z.int().optional(),
          max_length: z.int().optional(),
          channel_types: z.array(z.int()).optional(),
        })
        .refine(
          (option) => !option.autocomplete || !option.choices?.length,
          'Autocomplete and choices exclude each other',
        ),
    )
    .max(25)
    .refine(hasUniqueNames, 'Option names must be unique')
    .refine(
      (list) => list.every(({ required }, index) => !required || index === 0 || list[index - 1]?.required),
      'Required options come first',
    )
    .refine(
      (list) => list.every(isSubcommand) || !list.some(isSubcommand),
      'Subcommands do not mix with other options',
    ),
);

const common = {
  description_localizations: localizations,
  integration_types: z.array(z.literal([0, 1])).optional(),
  contexts: z.array(z.literal([0, 1, 2])).nullish(),
  default_member_permissions: z.string().nullish(),
};

type Localizations = z.infer<typeof localizations>;

/** Of each field, its longest translation counts. */
const longest = (text: unknown, translations: Localizations): number =>
  Math.max(...[text ?? '', ...Object.values(translations ?? {})].map((version) => `${version}`.length));

const lengthOf = (
  item: Partial<Omit<Option, 'type'>> & { value?: unknown; name_localizations?: Localizations },
): number =>
  [...(item.options ?? []), ...(item.choices ?? [])].reduce(
    (total, inner) => total + lengthOf(inner),
    longest(item.name, item.name_localizations) +
      longest(item.description ?? item.value, item.description_localizations),
  );

const command = z
  .union([
    z.object({
      ...common,
      type: z.literal(ApplicationCommandType.ChatInput).default(1),
      name,
      description,
      options: options.optional(),
    }),
    z.object({
      ...common,
      type: z.literal([2, 3, 4]),
      name: z.string().min(1).max(32),
      description: z.string().default(''),
      options: options.optional(),
    }),
  ])
  .refine((defined) => lengthOf(defined) <= 8000, 'At most 8000 characters')
  .refine(
    ({ contexts, integration_types }) => !contexts?.includes(2) || integration_types?.includes(1),
    'Other DMs need user install',
  );

export const commandList = z.array(command).max(130).refine(hasUniqueNames, 'Command names must be unique');

export type Command = z.infer<typeof command> & { id: string };
