import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  Locale,
  PermissionFlagsBits,
  type REST,
  type RESTPostAPIApplicationCommandsJSONBody,
  Routes,
} from 'discord.js';
import type { Command as AnyCommand } from './command.js';
import { localiser } from './localisations.js';

type Command = Pick<AnyCommand, 'data'>;

const { GuildInstall, UserInstall } = ApplicationIntegrationType;
const { Guild, BotDM, PrivateChannel } = InteractionContextType;

/** Tournaments and announcements need the first three, pictures the fourth, and finding a deleted live board the last. */
const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.AttachFiles |
  PermissionFlagsBits.ReadMessageHistory;

export const inviteLink = (applicationId: string, extra = 0n): string =>
  `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${PERMISSIONS | extra}`;

export const userInstallLink = (applicationId: string): string =>
  `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=applications.commands&integration_type=${UserInstall}`;

export const fetchApplication = (rest: REST): Promise<APIApplication> =>
  rest.get(Routes.currentApplication()) as Promise<APIApplication>;

export const allowsUserInstall = (application: APIApplication): boolean =>
  application.integration_types_config?.[UserInstall] !== undefined;

/** Discord may refuse the whole list over one install type that the application lacks. */
function definitionFor(application: APIApplication, command: Command): RESTPostAPIApplicationCommandsJSONBody[] {
  const definition = command.data.toJSON();
  const enabled = (definition.integration_types ?? [GuildInstall, UserInstall]).filter(
    (type) => application.integration_types_config?.[type] !== undefined,
  );
  // A command that needs an install type which is turned off is not offered at all.
  if (enabled.length === 0 && allowsUserInstall(application)) return [];
  const types = enabled.length > 0 ? enabled : [GuildInstall];
  const contexts = definition.contexts ?? [Guild, BotDM, ...(types.includes(UserInstall) ? [PrivateChannel] : [])];
  return [
    {
      ...definition,
      type: definition.type ?? ApplicationCommandType.ChatInput,
      integration_types: types,
      contexts,
    } as RESTPostAPIApplicationCommandsJSONBody,
  ];
}

const COMPARED = [
  ...['name', 'type', 'description', 'options', 'integration_types', 'contexts', 'default_member_permissions'],
  ...[
    'required',
    'choices',
    'value',
    'autocomplete',
    'min_value',
    'max_value',
    'min_length',
    'max_length',
    'channel_types',
  ],
  ...['name_localizations', 'description_localizations', ...Object.values(Locale)],
];

/** Discord adds fields of its own and leaves out empty ones, so compare only what we set, and only where it says something. */
function essence(commands: readonly { name: string }[]): unknown {
  // `id` is compared because it is also the locale of Indonesian.
  const sorted = commands.map((command) => ({ ...command, id: null })).sort((a, b) => a.name.localeCompare(b.name));
  const isEmpty = (value: unknown): boolean =>
    value === null || value === false || `${value}` === '' || JSON.stringify(value) === '{}';
  return JSON.parse(JSON.stringify(sorted, COMPARED), (_key, value: unknown) => (isEmpty(value) ? undefined : value));
}

export const fetchCommands = (rest: REST, application: APIApplication): Promise<APIApplicationCommand[]> =>
  rest.get(Routes.applicationCommands(application.id), {
    query: new URLSearchParams({ with_localizations: 'true' }),
  }) as Promise<APIApplicationCommand[]>;

/** The list to register, or undefined when Discord already has it. */
export function commandsToRegister(
  registered: readonly APIApplicationCommand[],
  application: APIApplication,
  commands: readonly Command[],
): object[] | undefined {
  const wanted = commands.flatMap((command) => definitionFor(application, command)).map(localiser());
  // Turning on Activities creates an entry point, and an overwrite that leaves it out fails.
  const entryPoints = registered.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  const ours = registered.filter((command) => !entryPoints.includes(command));
  return isDeepStrictEqual(essence(ours), essence(wanted)) ? undefined : [...wanted, ...entryPoints];
}

/** Returns the commands as Discord now has them. */
export async function registerCommands(
  rest: REST,
  application: APIApplication,
  commands: readonly Command[],
  onChange: () => void,
): Promise<APIApplicationCommand[]> {
  const registered = await fetchCommands(rest, application);
  const body = commandsToRegister(registered, application, commands);
  if (!body) return registered;
  const changed = await rest.put(Routes.applicationCommands(application.id), { body });
  onChange();
  return changed as APIApplicationCommand[];
}
