/**
 * How handlers answer. Each function is discord.js's method of that name, or what must take its place once the
 * interaction has been deferred. None throws for a message that fails, since by then the change is saved.
 */
import {
  type APIApplicationCommandOptionChoice,
  type AutocompleteInteraction,
  type BaseInteraction,
  type ButtonInteraction,
  type CommandInteraction,
  type Message,
  MessageFlags,
  type ModalBuilder,
} from 'discord.js';
import { LIMITS } from '../app/limits.js';
import type { MessageToken } from '../app/matches/active-games.js';
import type { Refusal } from '../app/result.js';
import type { ComponentInteraction } from './button.js';
import type { Context } from './command.js';
import { type Deferral, isFromMessage } from './deferral.js';
import { type MessageOptions, send } from './send.js';
import { notice, type View } from './ui/view.js';

/** A token lasts 15 minutes. */
const TOKEN_MS = 14 * 60_000;

export type Repliable = CommandInteraction | ComponentInteraction;

/** What the router keeps for each interaction while its handler runs. */
export interface Handling {
  context: Context;
  deferral: Deferral;
  receivedAt: number;
  refusal?: Refusal;
  onError(error: unknown): void;
}

export const handlings = new Map<BaseInteraction, Handling>();
const handlingOf = (interaction: BaseInteraction): Handling => handlings.get(interaction) as Handling;

/** A message that reached Discord. */
export interface Sent {
  token: MessageToken;
  /** Discord makes a public message private where the user may not use outside apps. */
  isPrivate: boolean;
}

function tokenFor(interaction: BaseInteraction, messageId: string, isOriginal: boolean): MessageToken {
  return { token: interaction.token, expiresAt: handlingOf(interaction).receivedAt + TOKEN_MS, messageId, isOriginal };
}

/** The token that can edit the clicked message, once `update` has answered the click. */
export const updateToken = (interaction: ButtonInteraction): MessageToken =>
  tokenFor(interaction, interaction.message.id, true);

const sent = (interaction: BaseInteraction, message: Message, isOriginal: boolean): Sent => ({
  token: tokenFor(interaction, message.id, isOriginal),
  isPrivate: message.flags.has(MessageFlags.Ephemeral),
});

/** Whether it shows Discord's "thinking…" message. */
export const isLoading = (interaction: Repliable): boolean =>
  interaction.deferred && !interaction.replied && !isFromMessage(interaction);

async function sendView(
  interaction: Repliable,
  view: View,
  deliver: (options: MessageOptions) => Promise<Sent | undefined>,
): Promise<Sent | undefined> {
  const { context, onError } = handlingOf(interaction);
  const by = { place: context.caller.place, userId: interaction.user.id };
  return send(view, context.messages.images, by, deliver).catch((error: unknown) => void onError(error));
}

async function sendNew(interaction: Repliable, options: MessageOptions, isPrivate: boolean): Promise<Sent | undefined> {
  const { deferral, context, onError } = handlingOf(interaction);
  const message = { ...options, flags: options.flags | (isPrivate ? MessageFlags.Ephemeral : 0) };
  const response = await deferral.callback(() => interaction.reply({ ...message, withResponse: true }));
  if (deferral.isLost) return undefined;
  if (response !== 'deferred') {
    const original = (response !== 'landed' && response.resource?.message) || (await interaction.fetchReply());
    // Another process may have answered first, in public, and that message must never be taken for a private one.
    const isOurs = response !== 'landed' || !isPrivate || original.flags.has(MessageFlags.Ephemeral);
    if (isOurs) return sent(interaction, original, true);
  }
  if (!isLoading(interaction)) return sent(interaction, await interaction.followUp(message), false);
  if (isPrivate) return sent(interaction, await interaction.editReply(options), true);

  // A followup would only fill in the private "thinking…" message. Once that is filled, it is public and can ping.
  await interaction.editReply(context.t('posting'));
  const posted = await interaction.followUp(message);
  await interaction.deleteReply().catch(onError);
  return sent(interaction, posted, false);
}

/** Sends a new message. It gives undefined if the message did not get there. */
export async function reply(
  interaction: Repliable,
  view: View,
  visibility: 'public' | 'private' = 'private',
): Promise<Sent | undefined> {
  const message = await sendView(interaction, view, (options) =>
    sendNew(interaction, options, visibility === 'private'),
  );
  if (message) handlingOf(interaction).context.messages.shown.note(message.token.messageId, view);
  return message;
}

/** Changes the message that was clicked. It gives undefined if the change did not get there. */
export function update(interaction: ComponentInteraction, view: View): Promise<Sent | undefined> {
  const { message } = interaction;
  if (!message) return reply(interaction, view);
  const { deferral, context } = handlingOf(interaction);
  return context.messages.shown.whileSending(message.id, view, () =>
    sendView(interaction, view, async (options) => {
      const response = await deferral.callback(() => (interaction as ButtonInteraction).update(options));
      if (deferral.isLost) return undefined;
      if (response === 'deferred') await interaction.editReply(options);
      return sent(interaction, message, true);
    }),
  );
}

/** Explains in private why nothing happened. */
export function refuse(interaction: Repliable, reason: Refusal): Promise<unknown> {
  const handling = handlingOf(interaction);
  handling.refusal = reason;
  return reply(interaction, notice(handling.context.t(`refusals.${reason}`, LIMITS)));
}

/** A modal can only be the callback itself, so once we have had to defer it is too late for one. */
export async function showModal(
  interaction: CommandInteraction | ButtonInteraction,
  modal: ModalBuilder,
): Promise<void> {
  const response = await handlingOf(interaction).deferral.callback(() => interaction.showModal(modal));
  if (response === 'deferred') await refuse(interaction, 'busy');
}

export async function respond(
  interaction: AutocompleteInteraction,
  choices: APIApplicationCommandOptionChoice<string>[],
): Promise<void> {
  await handlingOf(interaction).deferral.callback(() => interaction.respond(choices));
}
