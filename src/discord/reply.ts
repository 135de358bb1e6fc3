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
  subtext,
} from 'discord.js';
import type { MessageToken } from '../app/active-games/games.js';
import { LIMITS } from '../app/limits.js';
import type { Refusal } from '../app/result.js';
import type { ComponentInteraction } from './button.js';
import type { Context } from './command.js';
import { type Deferral, isFromMessage } from './deferral.js';
import { asEdit, type MessageOptions, send } from './send.js';
import type { Translator } from './translator.js';
import { hostLine } from './ui/host.js';
import { lines, notice, type View } from './ui/view.js';

/** A token lasts 15 minutes. */
const TOKEN_MS = 14 * 60_000;

export type Repliable = CommandInteraction | ComponentInteraction;

/** What the router keeps for each interaction while its handler runs. */
export interface Handling {
  context: Context;
  deferral: Deferral;
  receivedAt: number;
  refusal?: Refusal;
  /** The log's reference for the first error. */
  reference?: string;
  /** The handler has done its work, so the player's next press need not wait for the answer to arrive. */
  onAnswering?(): void;
  onError(error: unknown): void;
}

export const handlings = new Map<BaseInteraction, Handling>();
const handlingOf = (interaction: BaseInteraction): Handling => handlings.get(interaction) as Handling;

/** A message that reached Discord. */
export interface Sent {
  token: MessageToken;
  /** Discord makes a public message private where the user may not use outside apps. */
  isPrivate: boolean;
  /** We found it already there, so we cannot be sure what it shows. */
  wasFound?: boolean;
}

function tokenFor(interaction: BaseInteraction, messageId: string, isOriginal: boolean): MessageToken {
  const { receivedAt, context } = handlingOf(interaction);
  return {
    token: interaction.token,
    expiresAt: receivedAt + TOKEN_MS,
    messageId,
    isOriginal,
    language: context.t.language,
  };
}

/** The token that can edit the clicked message, once `update` has answered the click. */
export const tokenOf = (interaction: ButtonInteraction): MessageToken =>
  tokenFor(interaction, interaction.message.id, true);

const sent = (interaction: BaseInteraction, message: Message, isOriginal: boolean): Sent => ({
  token: tokenFor(interaction, message.id, isOriginal),
  isPrivate: message.flags.has(MessageFlags.Ephemeral),
});

/** Whether it shows Discord's "thinking…" message. A click has `ephemeral` set only if it was deferred as a reply. */
export const isLoading = (interaction: Repliable): boolean =>
  interaction.deferred && !interaction.replied && (!isFromMessage(interaction) || interaction.ephemeral !== null);

async function sendView(
  interaction: Repliable,
  view: View,
  isPublic: boolean,
  deliver: (options: MessageOptions) => Promise<Sent | undefined>,
): Promise<Sent | undefined> {
  const { context, deferral, onError, onAnswering } = handlingOf(interaction);
  onAnswering?.();
  // An upload may take longer than the 3 seconds that a callback has.
  if (view.picture || view.files) await deferral.defer(isPublic);
  const by = { place: context.caller.place, userId: interaction.user.id };
  return send(view, context.messages.routes.tools, by, deliver).catch((error: unknown) => void onError(error));
}

async function sendNew(interaction: Repliable, options: MessageOptions, isPrivate: boolean): Promise<Sent | undefined> {
  const { deferral, context, onError } = handlingOf(interaction);
  const message = { ...options, flags: options.flags | (isPrivate ? MessageFlags.Ephemeral : 0) };
  const response = await deferral.callback(() => interaction.reply({ withResponse: true, ...message }));
  if (deferral.isLost) return undefined;
  if (typeof response === 'object')
    return sent(interaction, response.resource?.message ?? (await interaction.fetchReply()), true);
  if (response === 'unknown') {
    const original = await interaction.fetchReply();
    const isClicked = 'message' in interaction && original.id === interaction.message?.id;
    if (original.flags.has(MessageFlags.Loading)) Object.assign(interaction, { deferred: true, replied: false });
    // A public message must never be taken for a private one, nor the other way round.
    else if (!isClicked && original.flags.has(MessageFlags.Ephemeral) === isPrivate)
      return { ...sent(interaction, original, true), wasFound: true };
  }
  if (!isLoading(interaction)) return sent(interaction, await interaction.followUp(message), false);
  if (isPrivate === (interaction.ephemeral ?? true))
    return sent(interaction, await interaction.editReply(options), true);

  // A followup would only fill in the "thinking…" message. Once that is filled, it chooses who sees it, and can ping.
  await interaction.editReply(context.t('posting'));
  try {
    return sent(interaction, await interaction.followUp(message), false);
  } finally {
    await interaction.deleteReply().catch(onError);
  }
}

/** Sends a new message. It gives undefined if the message did not get there. */
export async function reply(
  interaction: Repliable,
  view: View,
  visibility: 'public' | 'private' = 'private',
): Promise<Sent | undefined> {
  const message = await sendView(interaction, view, visibility === 'public', (options) =>
    sendNew(interaction, options, visibility === 'private'),
  );
  if (message && !message.wasFound)
    handlingOf(interaction).context.messages.contents.note(message.token.messageId, view);
  return message;
}

/** Changes the message that was clicked. It gives undefined if the change did not get there. */
export function update(interaction: ComponentInteraction, view: View): Promise<Sent | undefined> {
  const { message } = interaction;
  if (!message) return reply(interaction, view);
  const { deferral, context } = handlingOf(interaction);
  return context.messages.contents.whileSending(message.id, view, () =>
    sendView(interaction, view, false, async (given) => {
      const options = asEdit(given, view);
      const response = await deferral.callback(() => (interaction as ButtonInteraction).update(options));
      if (deferral.isLost) return undefined;
      // If another process answered with a new message, this token reaches that one and not the clicked one.
      if (response === 'unknown' && (await interaction.fetchReply()).id !== message.id) return undefined;
      if (typeof response === 'string') await interaction.editReply(options);
      return sent(interaction, message, true);
    }),
  );
}

/** Answers a click and leaves its message as it stands. It gives undefined if that did not get there. */
export async function deferUpdate(interaction: ButtonInteraction): Promise<Sent | undefined> {
  const { deferral, onAnswering } = handlingOf(interaction);
  onAnswering?.();
  await deferral.deferUpdate();
  return deferral.isLost ? undefined : sent(interaction, interaction.message, true);
}

export const refusalView = (t: Translator, reason: Refusal, note?: string | false): View =>
  notice(lines(t(`refusals.${reason}`, LIMITS), note));

/** Explains in private why nothing happened. */
export function refuse(interaction: Repliable, reason: Refusal, view?: View): Promise<unknown> {
  const handling = handlingOf(interaction);
  handling.refusal = reason;
  const { t, host } = handling.context;
  const note =
    reason === 'fault'
      ? handling.reference && subtext(t('host.reference', { reference: handling.reference }))
      : (reason === 'blocked' || reason === 'server-blocked') && hostLine(t, host);
  return reply(interaction, view ?? refusalView(t, reason, note));
}

/** A modal can only be the callback itself, so once we have had to defer it is too late for one. */
export async function showModal(
  interaction: CommandInteraction | ButtonInteraction,
  modal: ModalBuilder,
): Promise<void> {
  const response = await handlingOf(interaction).deferral.callback(() => interaction.showModal(modal));
  if (response === 'answered') await refuse(interaction, 'busy');
}

export async function respond(
  interaction: AutocompleteInteraction,
  choices: APIApplicationCommandOptionChoice<string>[],
): Promise<void> {
  await handlingOf(interaction).deferral.callback(() => interaction.respond(choices));
}
