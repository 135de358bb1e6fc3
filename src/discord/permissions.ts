import {
  ApplicationIntegrationType,
  type BaseInteraction,
  ChannelType,
  InteractionContextType,
  PermissionFlagsBits,
} from 'discord.js';
import type { Refusal } from '../app/result.js';
import type { Context } from './command.js';

/** False where only a user has installed the app: there the bot has nothing but interaction tokens. */
export const isBotPresent = (interaction: BaseInteraction): boolean =>
  interaction.guildId
    ? interaction.authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] != null
    : interaction.context === InteractionContextType.BotDM;

export const canAttach = (interaction: BaseInteraction): boolean =>
  interaction.appPermissions.has(PermissionFlagsBits.AttachFiles);

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
export const isInThread = ({ channelType }: Context): boolean => THREADS.some((type) => type === channelType);

const sendPermission = (context: Context): bigint =>
  isInThread(context) ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;

/** Why nobody else would see a public reply here, if that is so. */
export function whyNotPublic(interaction: BaseInteraction, context: Context): Refusal | undefined {
  const { memberPermissions } = interaction;
  if (interaction.context === InteractionContextType.BotDM) return 'alone-here';
  if (isBotPresent(interaction) || !memberPermissions) return undefined;
  return memberPermissions.has([PermissionFlagsBits.UseExternalApps, sendPermission(context)])
    ? undefined
    : 'forced-private';
}

/** Why the bot could not post messages of its own here, if that is so. */
export function whyNotPost(interaction: BaseInteraction, context: Context): Refusal | undefined {
  if (!interaction.guildId || !isBotPresent(interaction)) return 'bot-absent';
  if (interaction.appPermissions.has([PermissionFlagsBits.ViewChannel, sendPermission(context)])) return undefined;
  return isInThread(context) ? 'cannot-post-in-thread' : 'cannot-post';
}
