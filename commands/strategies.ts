import {
  ApplicationCommandOptionType,
  type CommandInteraction,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { Command } from '../src/discord/command.js';
import * as commands from './index.js';

/** Every command, with the host's strategies added to each option of `/rps` and `/rps-watch` that names an AI. */
export function commandsWith(strategies: readonly string[]): Command<CommandInteraction>[] {
  const added = strategies.map((value) => ({ name: `🤖 ${value}`, value }));
  return Object.values(commands).map((command) => {
    if (command !== commands.rps && command !== commands.rpsWatch) return command;
    const definition = structuredClone(command.data.toJSON()) as RESTPostAPIChatInputApplicationCommandsJSONBody;
    for (const option of definition.options ?? [])
      if (
        option.type === ApplicationCommandOptionType.String &&
        option.choices?.some(({ value }) => value === 'master')
      )
        Object.assign(option, { choices: [...option.choices, ...added] });
    return { ...command, data: { name: definition.name, toJSON: () => definition } };
  });
}
