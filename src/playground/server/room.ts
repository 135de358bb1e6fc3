import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  Locale,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import { z } from 'zod';
import { ActionError } from '../fake-discord/actions.js';
import { type Command, isSubcommand, type Option } from '../fake-discord/command-rules.js';
import type { Interaction } from '../fake-discord/interactions.js';
import type { LocalDiscord } from '../fake-discord/local-discord.js';
import { EMPTY } from '../fake-discord/message-rules.js';
import { type Channel, MEMBER_PERMISSIONS, type Message, type User } from '../fake-discord/world.js';
import type { Answer, Introduction, PageAction, PageCommand, PageMessage, PageState } from '../page/protocol.js';
import { CROWD_SIZE, Crowd } from './crowd.js';
import { ShownGuild } from './shown-guild.js';

const MESSAGES_SHOWN = 150;
const MAX_PEOPLE = 128;
const MAX_SKIP_MS = 31 * 24 * 60 * 60_000;
const ADMIN_PERMISSIONS = MEMBER_PERMISSIONS | PermissionFlagsBits.ManageGuild | PermissionFlagsBits.ManageRoles;

const by = { userId: z.string() };
const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

export const pageAction: z.ZodType<PageAction> = z.discriminatedUnion('kind', [
  z.object({ ...by, kind: z.literal('command'), path: z.string(), values, focused: z.string().optional() }),
  z.object({
    ...by,
    kind: z.literal('press'),
    messageId: z.string(),
    customId: z.string(),
    values: z.array(z.string()).optional(),
  }),
  z.object({ ...by, kind: z.literal('submit'), fields: z.record(z.string(), z.string()) }),
  z.object({ ...by, kind: z.literal('say'), text: z.string().max(2000) }),
  z.object({ ...by, kind: z.literal('remove'), messageId: z.string() }),
  z.object({ ...by, kind: z.literal('locale'), locale: z.enum(Locale) }),
  z.object({ ...by, kind: z.literal('admin'), isAdmin: z.boolean() }),
  z.object({ kind: z.literal('switch'), name: z.enum(['hasBot', 'mayPost', 'mayManageRoles']), isOn: z.boolean() }),
  z.object({ kind: z.literal('go'), placeId: z.string() }),
  z.object({ kind: z.literal('skip'), ms: z.int().min(1).max(MAX_SKIP_MS) }),
  z.object({ kind: z.literal('crowd'), size: z.int().min(CROWD_SIZE.min).max(CROWD_SIZE.max).optional() }),
  z.object({ kind: z.literal('add-person'), name: z.string().trim().max(32) }),
]);

/** One entry for each thing that can be run. A user's context menu becomes a command with one option. */
function pageCommands(command: Command): PageCommand[] {
  const { type, name } = command;
  const isForAdmins = Boolean(command.default_member_permissions);
  if (type === ApplicationCommandType.User) {
    const user = { type: ApplicationCommandOptionType.User, name: 'user', description: 'Whose menu', required: true };
    return [{ path: name, description: "In Discord, under Apps in a person's menu", options: [user], isForAdmins }];
  }
  const leaves = (
    path: string,
    { description, description_localizations, options = [] }: Omit<Option, 'type'>,
  ): PageCommand[] =>
    options.some(isSubcommand)
      ? options.flatMap((option) => leaves(`${path} ${option.name}`, option))
      : [{ path, description, description_localizations, options, isForAdmins }];
  return type === ApplicationCommandType.ChatInput ? leaves(name, command) : [];
}

const pageMessage = ({
  id,
  edits,
  author,
  onlyFor,
  command,
  flags,
  content,
  components,
  files,
  pings,
}: Message): PageMessage => ({
  id,
  edits,
  authorId: author.id,
  onlyFor: onlyFor?.id,
  command: command && { userId: command.user.id, name: command.name },
  flags,
  content,
  components: components as PageMessage['components'],
  files: files.map(({ id: fileId, name, data, description }) => ({
    name,
    description,
    size: data.length,
    url: `/files/${id}/${fileId}`,
  })),
  pings,
});

const PLACES = [
  ['server', 'First server'],
  ['other-server', 'Second server'],
  ['dm', 'A DM'],
] as const;

interface Place {
  name: string;
  channel: Channel;
  guild?: ShownGuild;
}

/** The places that the page can show, and what its people do there. */
export class PageRoom {
  private readonly places: Place[];
  private place: Place;
  private readonly crowd: Crowd;
  private readonly openModals = new Map<User, Interaction>();

  constructor(
    private readonly discord: LocalDiscord,
    private readonly introduction: Introduction,
    /** Moves the clock on, for the bot and the local Discord alike. */
    private readonly skip: (ms: number) => Promise<void>,
  ) {
    this.places = PLACES.map(([kind, name]) => {
      const channel = discord.world.addChannel(kind);
      return { name, channel, guild: channel.guildId ? new ShownGuild(discord.world, channel) : undefined };
    });
    this.place = this.places[0] as Place;
    this.crowd = new Crowd(discord);
    for (const name of ['Ann', 'Bob']) discord.world.addUser(name);
  }

  private get people(): User[] {
    return [...this.discord.world.users.values()].filter(({ isInCrowd }) => !isInCrowd);
  }

  get state(): PageState {
    const { users, messages, commands } = this.discord.world;
    const { channel, guild } = this.place;
    return {
      people: this.people.map(({ id, name, isBot = false, permissions, locale = 'en-GB' }) => ({
        id,
        name,
        isBot,
        locale,
        isAdmin: (permissions & PermissionFlagsBits.ManageGuild) > 0n,
        roles: guild?.rolesOf(id) ?? [],
      })),
      crowd: [...users.values()].filter(({ isInCrowd }) => isInCrowd).map(({ id, name }) => ({ id, name })),
      crowdSize: this.crowd.size,
      places: this.places.map((place) => ({ id: place.channel.id, name: place.name })),
      placeId: channel.id,
      ...(guild?.state ?? { roles: [], channels: [] }),
      commands: commands.flatMap(pageCommands),
      messages: [...messages.values()]
        .filter((message) => message.channel === channel)
        .slice(-MESSAGES_SHOWN)
        .map(pageMessage),
      now: this.discord.world.now(),
      ...this.introduction,
    };
  }

  async act(action: PageAction): Promise<Answer> {
    try {
      const interaction = action.kind === 'skip' ? void (await this.skip(action.ms)) : this.perform(action);
      this.discord.world.emit('change');
      if (!interaction) return {};
      if ((await interaction.answered) === undefined) return { error: 'This interaction failed' };
      if (interaction.modal) this.openModals.set(interaction.user, interaction);
      return { modal: interaction.modal as Answer['modal'], choices: interaction.choices };
    } catch (error) {
      if (error instanceof ActionError) return { error: error.message };
      throw error;
    }
  }

  private perform(action: Exclude<PageAction, { kind: 'skip' }>): Interaction | undefined {
    const { world, actions } = this.discord;
    const { channel, guild } = this.place;
    if (action.kind === 'go') {
      this.place = found(
        this.places.find((place) => place.channel.id === action.placeId),
        'There is no such place.',
      );
      return undefined;
    }
    if (action.kind === 'crowd') return void (action.size ? this.crowd.start(channel, action.size) : this.crowd.stop());
    if (action.kind === 'add-person') return void this.addPerson(action.name);
    if (action.kind === 'switch') return void guild?.set(action.name, action.isOn);
    const user = found(world.users.get(action.userId), 'That person is gone: reload the page.');
    const messageOf = (id: string): Message => found(world.messages.get(id), 'That message is gone.');
    switch (action.kind) {
      case 'command': {
        const isMenu = world.commands.some(
          ({ name, type }) => name === action.path && type === ApplicationCommandType.User,
        );
        if (isMenu)
          return actions.runOnUser(user, channel, action.path, `${found(action.values.user, 'user is required.')}`);
        return actions.run(user, channel, action.path, action.values, action.focused);
      }
      case 'press':
        return actions.press(user, messageOf(action.messageId), action.customId, action.values);
      case 'submit':
        return actions.submit(found(this.openModals.get(user), 'No form is open.'), action.fields);
      case 'say':
        return void world.add({ ...EMPTY, content: action.text, channel, author: user, pings: [] });
      case 'remove':
        return void world.remove(messageOf(action.messageId));
      case 'locale':
        user.locale = action.locale;
        return undefined;
      case 'admin':
        user.permissions = action.isAdmin ? ADMIN_PERMISSIONS : MEMBER_PERMISSIONS;
        for (const place of this.places) place.guild?.setAdmin(user.id, action.isAdmin);
        return undefined;
    }
  }

  private addPerson(name: string): User {
    const { world } = this.discord;
    if (name === '') throw new ActionError('Give them a name.');
    if (this.people.length > MAX_PEOPLE) throw new ActionError(`The channel is full at ${MAX_PEOPLE} people.`);
    if (this.people.some((user) => user.name.toLowerCase() === name.toLowerCase()))
      throw new ActionError('Someone here has that name.');
    return world.addUser(name);
  }
}

function found<T>(value: T | undefined, otherwise: string): T {
  if (value === undefined) throw new ActionError(otherwise);
  return value;
}
