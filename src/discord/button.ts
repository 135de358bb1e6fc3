/** One definition gives a component its `custom_id`, the parsing of that id, and its handler. */

import type {
  AnySelectMenuInteraction,
  ButtonInteraction,
  MessageComponentInteraction,
  ModalSubmitInteraction,
} from 'discord.js';
import { z } from 'zod';
import type { Context } from './command.js';
import { refuse } from './reply.js';

export type ComponentInteraction = MessageComponentInteraction | ModalSubmitInteraction;

/** The id of a match, tournament or user. */
export const snowflake = z.string().regex(/^[\d-]{1,32}$/);
export const count = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);

export interface Component<Values extends unknown[] = never> {
  /** The first part of its id. Old messages keep theirs for ever, so a released name never changes. */
  name: string;
  /** The `custom_id` that carries these values. */
  id(...values: Values): string;
  handle(interaction: ComponentInteraction, context: Context): Promise<unknown>;
  /** People page quickly on purpose, so such a press is never taken for a double tap. */
  isPaging?: boolean;
  /**
   * Thousands press it within seconds, and each gets a private answer. Such a press is never told "busy", and does not
   * count towards telling anyone else so.
   */
  isForCrowd?: boolean;
}

/** A value arrives as a piece of the id's text, so `z.number()` would never accept one. */
type TextSchema = z.ZodType<unknown, string | undefined>;

type ValuesOf<Parts extends readonly z.ZodType[]> = { -readonly [Index in keyof Parts]: z.output<Parts[Index]> };

const definer =
  <Kind extends ComponentInteraction>(isKind: (interaction: ComponentInteraction) => boolean) =>
  <const Parts extends readonly TextSchema[]>(
    name: string,
    parts: Parts,
    handler: (interaction: Kind, context: Context, ...values: ValuesOf<Parts>) => Promise<unknown>,
  ): Component<ValuesOf<Parts>> => {
    const schema = z.tuple(parts as unknown as []);
    return {
      name,
      id: (...values) => [name, ...values.filter((value) => value !== undefined)].join(':'),
      handle(interaction, context) {
        const values = schema.safeParse(interaction.customId.split(':').slice(1)).data;
        if (!values || !isKind(interaction)) return refuse(interaction, 'unknown-control');
        return handler(interaction as Kind, context, ...(values as ValuesOf<Parts>));
      },
    };
  };

export const defineButton = definer<ButtonInteraction>((interaction) => interaction.isButton());
export const defineSelect = definer<AnySelectMenuInteraction>((interaction) => interaction.isAnySelectMenu());
export const defineModal = definer<ModalSubmitInteraction>((interaction) => interaction.isModalSubmit());

/** For Previous and Next. */
export const definePaging: typeof defineButton = (...given) => ({ ...defineButton(...given), isPaging: true });

type MoveValues = [matchId: string, round: number, position: number];

/** A button that plays a move. */
export const defineMove = (
  name: string,
  handler: (interaction: ButtonInteraction, context: Context, ...values: MoveValues) => Promise<unknown>,
): Component<MoveValues> => defineButton(name, [snowflake, count, count], handler);
