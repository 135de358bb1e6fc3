import {
  ApplicationIntegrationType,
  type AutocompleteInteraction,
  type ChatInputCommandInteraction,
  type Interaction,
  InteractionContextType,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
  type User,
  type UserContextMenuCommandInteraction,
} from 'discord.js';
import type { App } from '../app/app.js';
import type { Organiser } from '../app/tournaments/tournaments.js';
import type { Person } from '../game/seat.js';
import type { Api } from './api.js';
import type { Objection } from './catalogue/refusals.js';
import type { ControlName, ControlValues } from './ids.js';
import type { Painter } from './painter.js';
import type { Responder } from './responder.js';

/** One interaction, with everything that its handler needs. */
export interface Request<
  Kind extends Interaction | MessageComponentInteraction = Interaction | MessageComponentInteraction,
> {
  interaction: Kind;
  caller: Organiser;
  isInThread: boolean;
  respond: Responder;
  app: App;
  api: Api;
  painter: Painter;
  /** For a failure that the player need not hear of. */
  onError(error: unknown): void;
}

/** A handler answers for itself, or returns a refusal for the router to explain in private. */
export type Handled = Promise<Objection | undefined>;

interface Defined {
  definition: { name: string; toJSON(): RESTPostAPIApplicationCommandsJSONBody };
}

export interface SlashCommand extends Defined {
  run(request: Request<ChatInputCommandInteraction>): Handled;
  autocomplete?(request: Request<AutocompleteInteraction>): Handled;
}

export interface UserCommand extends Defined {
  runOnUser(request: Request<UserContextMenuCommandInteraction>): Handled;
}

export type Command = SlashCommand | UserCommand;

export type Click = Request<MessageComponentInteraction | ModalSubmitInteraction>;
export type ClickHandlers = { [Name in ControlName]: (click: Click, ...values: ControlValues<Name>) => Handled };

type Member = { nick?: string | null } | { nickname: string | null } | null;

export function personOf(user: User, member: Member): Person {
  const nickname = member && ('nickname' in member ? member.nickname : member.nick);
  return { kind: 'person', id: user.id, name: nickname ?? user.displayName, username: user.username };
}

export const callerOf = (interaction: Interaction): Organiser => ({
  requestId: interaction.id,
  place: interaction.guildId ? `g${interaction.guildId}` : `c${interaction.channelId}`,
  channelId: interaction.channelId ?? '',
  person: personOf(interaction.user, interaction.member),
  isManager: interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild) ?? false,
});

/** The server's id, if the place is one. */
export const guildOf = (place: string): string | undefined => (place.startsWith('g') ? place.slice(1) : undefined);

/** False where only a user has installed the app: there the bot has nothing but interaction tokens. */
export const isBotPresent = ({ interaction }: Request): boolean =>
  interaction.guildId
    ? interaction.authorizingIntegrationOwners[ApplicationIntegrationType.GuildInstall] != null
    : interaction.context === InteractionContextType.BotDM;

export const canAttach = ({ interaction }: Request): boolean =>
  interaction.appPermissions.has(PermissionFlagsBits.AttachFiles);

const sendPermission = ({ isInThread }: Request): bigint =>
  isInThread ? PermissionFlagsBits.SendMessagesInThreads : PermissionFlagsBits.SendMessages;

/** Why nobody else would see a public reply here, if that is so. */
export function whyNotPublic(request: Request): Objection | undefined {
  const { context, memberPermissions } = request.interaction;
  if (context === InteractionContextType.BotDM) return 'alone-here';
  if (isBotPresent(request) || !memberPermissions) return undefined;
  return memberPermissions.has([PermissionFlagsBits.UseExternalApps, sendPermission(request)])
    ? undefined
    : 'forced-private';
}

/** Why the bot could not post messages of its own here, if that is so. */
export function whyNotPost(request: Request): Objection | undefined {
  if (!request.interaction.guildId || !isBotPresent(request)) return 'bot-absent';
  if (request.interaction.appPermissions.has([PermissionFlagsBits.ViewChannel, sendPermission(request)]))
    return undefined;
  return request.isInThread ? 'cannot-post-in-thread' : 'cannot-post';
}
