/** What a person can do in Discord's app. Whatever the app itself would not send throws an `ActionError`. */

import {
  ApplicationCommandType,
  ComponentType,
  InteractionType,
  ApplicationCommandOptionType as OptionType,
} from 'discord-api-types/v10';
import { type Command, isSubcommand, type Option } from './command-rules.js';
import { flatten } from './component-schemas.js';
import type { Gateway } from './gateway.js';
import type { Interaction, Interactions, Opening } from './interactions.js';
import {
  channelPayload,
  channelTypeOf,
  contextOf,
  interactionPayload,
  memberPayload,
  rolePayload,
  userPayload,
} from './payloads.js';
import { type Channel, hasBot, type Message, type User, type World } from './world.js';

export class ActionError extends Error {}

/** By option name. A user, role or channel is given by id. */
export type Values = Record<string, string | number | boolean>;

function problemWith(option: Option, value: Values[string]): string | false {
  const { type, choices, min_value: min = -Infinity, max_value: max = Infinity, max_length: maxLength = 6000 } = option;
  if (choices?.length)
    return (
      !choices.some((choice) => choice.value === value) &&
      `must be one of ${choices.map((choice) => choice.value).join(', ')}`
    );
  if (type === OptionType.Boolean) return typeof value !== 'boolean' && 'must be true or false';
  if (type !== OptionType.Integer && type !== OptionType.Number)
    return `${value}`.length > maxLength && `is longer than ${maxLength} characters`;
  if (!(type === OptionType.Integer ? Number.isSafeInteger(value) : Number.isFinite(value))) return 'must be a number';
  return (Number(value) < min && `must be at least ${min}`) || (Number(value) > max && `must be at most ${max}`);
}

export class Actions {
  constructor(
    private readonly world: World,
    private readonly interactions: Interactions,
    private readonly gateway: Gateway,
  ) {}

  /** `path` is the command's name and any subcommand's. With `focused`, this asks for autocomplete on that option. */
  run(user: User, channel: Channel, path: string, values: Values = {}, focused?: string): Interaction {
    const [name = '', ...subcommands] = path.split(' ');
    const command = this.commandIn(channel, name, ApplicationCommandType.ChatInput);
    const userIds: string[] = [];
    const named = { roles: {}, channels: {} };

    const fill = (defined: Option[], [next, ...rest]: string[]): object[] => {
      if (next !== undefined || defined.some(isSubcommand)) {
        const subcommand = defined.find((option) => isSubcommand(option) && option.name === next);
        if (!subcommand) throw new ActionError(`/${path} is not a whole command.`);
        return [{ type: subcommand.type, name: next, options: fill(subcommand.options ?? [], rest) }];
      }
      const missing = defined.find((option) => option.required && !(option.name in values));
      if (missing && !focused) throw new ActionError(`${missing.name} is required.`);
      return Object.entries(values).map(([optionName, value]) => {
        const option = defined.find((candidate) => candidate.name === optionName);
        const problem = option ? problemWith(option, value) : 'is not an option';
        if (problem) throw new ActionError(`${optionName} ${problem}.`);
        if (option?.type === OptionType.User) userIds.push(`${value}`);
        if (option?.type === OptionType.Role) Object.assign(named.roles, this.resolveRole(channel, `${value}`));
        if (option?.type === OptionType.Channel)
          Object.assign(named.channels, this.resolveChannel(channel, `${value}`, option));
        return { type: option?.type, name: optionName, value, focused: optionName === focused || undefined };
      });
    };
    const options = fill(command.options ?? [], subcommands);
    const type = focused ? InteractionType.ApplicationCommandAutocomplete : InteractionType.ApplicationCommand;
    const data = {
      id: command.id,
      name,
      type: command.type,
      options,
      resolved: { ...this.resolve(channel, userIds), ...named },
    };
    return this.send({ type, user, channel, commandName: `/${path}` }, data);
  }

  runOnUser(user: User, channel: Channel, name: string, targetId: string): Interaction {
    const { id, type } = this.commandIn(channel, name, ApplicationCommandType.User);
    const data = { id, name, type, target_id: targetId, resolved: this.resolve(channel, [targetId]) };
    return this.send({ type: InteractionType.ApplicationCommand, user, channel, commandName: name }, data);
  }

  /** Presses a button or chooses in a select. `seen` is the message as the person's app shows it, which may be behind. */
  press(
    user: User,
    message: Message,
    customId: string,
    values?: string[],
    seen: Pick<Message, 'components'> = message,
  ): Interaction {
    const { channel, onlyFor } = message;
    const control = flatten(seen.components).find(({ custom_id }) => custom_id === customId);
    if ((onlyFor && onlyFor !== user) || !control || control.disabled)
      throw new ActionError('That control is not there to use.');
    if (control.options && !values?.every((value) => control.options?.some((option) => option.value === value))) {
      throw new ActionError('That is not one of the options.');
    }
    const resolved =
      control.type === ComponentType.ChannelSelect
        ? { channels: this.resolveChannel(channel, values?.[0] ?? '', control) }
        : control.type === ComponentType.UserSelect
          ? this.resolve(channel, values ?? [])
          : undefined;
    const data = { custom_id: customId, component_type: control.type, values, resolved };
    return this.send({ type: InteractionType.MessageComponent, user, channel, clicked: message }, data);
  }

  /** Submits the modal that answered an interaction. `fields` go by `custom_id`. */
  submit({ modal, user, channel, clicked }: Interaction, fields: Record<string, string>): Interaction {
    if (!modal) throw new ActionError('No form is open.');
    const components = modal.components.map(
      ({ label, component: { custom_id, type, required = true, max_length = 4000 } }) => {
        const value = fields[custom_id] ?? '';
        if (required && value === '') throw new ActionError(`${label} is required.`);
        if (value.length > max_length) throw new ActionError(`${label} is longer than ${max_length} characters.`);
        return { type: ComponentType.Label, component: { type, custom_id, value } };
      },
    );
    return this.send(
      { type: InteractionType.ModalSubmit, user, channel, clicked },
      { custom_id: modal.custom_id, components },
    );
  }

  private commandIn(channel: Channel, name: string, type: ApplicationCommandType): Command {
    const command = this.world.commands.find((known) => known.name === name && known.type === type);
    const isInstalled = hasBot(channel) || (command?.integration_types?.includes(1) ?? false);
    const isOffered = isInstalled && (command?.contexts?.includes(contextOf(channel)) ?? true);
    if (!command || !isOffered) throw new ActionError(`There is no command called ${name} here.`);
    return command;
  }

  private resolve({ guildId }: Channel, ids: readonly string[]): object {
    const payloads = (payloadOf: (user: User) => object): object =>
      Object.fromEntries(
        ids.map((id) => {
          const user = this.world.users.get(id);
          if (!user) throw new ActionError(`There is nobody called ${id} here.`);
          return [id, payloadOf(user)];
        }),
      );
    return {
      users: payloads(userPayload),
      members: guildId ? payloads((user) => memberPayload(user, this.world.guilds.get(guildId))) : undefined,
    };
  }

  private resolveRole({ guildId = '' }: Channel, id: string): object {
    const role = this.world.guilds.get(guildId)?.roles.find((known) => known.id === id);
    if (!role) throw new ActionError(`There is no role called ${id} here.`);
    return { [id]: rolePayload(role) };
  }

  private resolveChannel(
    { guildId }: Channel,
    id: string,
    { channel_types: types }: Pick<Option, 'channel_types'>,
  ): object {
    const channel = this.world.channels.get(id);
    if (!channel || channel.guildId !== guildId || types?.includes(channelTypeOf(channel)) === false)
      throw new ActionError(`There is no such channel as ${id} here.`);
    return { [id]: channelPayload(channel, this.world) };
  }

  private send(opening: Opening, data: object): Interaction {
    const interaction = this.interactions.open(opening);
    if (!this.world.application.interactionsEndpointUrl) {
      this.gateway.dispatch(
        'INTERACTION_CREATE',
        interactionPayload(this.world, interaction, data),
        opening.channel.guildId,
      );
    }
    return interaction;
  }
}
