/** Reads a line such as `/command name:value`, and works out what could come next. */

import type { Choice, Directory, Named, PageCommand, PageOption, Values } from './protocol.js';

const [INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER] = [4, 5, 6, 7, 8, 10];

/** What an option of this type can name, each with the sign that goes before it. */
function mentionable(type: number, { people, roles, channels }: Directory): Named[] | undefined {
  const found = { [USER]: people, [ROLE]: roles, [CHANNEL]: channels }[type];
  return found?.map(({ id, name }) => ({ id, name: `${type === CHANNEL ? '#' : '@'}${name}` }));
}

export interface Typed {
  command: PageCommand;
  /** In the order typed. `start` is where the value begins in the line. */
  given: { option: PageOption; text: string; start: number }[];
  /** Text after the command that belongs to no option. */
  stray: string;
}

export interface Suggestion {
  label: string;
  detail?: string;
  /** The whole line, once this is chosen. */
  line: string;
}

const holds = (text: string, part: string): boolean => text.toLowerCase().includes(part.trim().toLowerCase());

export function readLine(line: string, commands: readonly PageCommand[]): Typed | undefined {
  const command = commands.find(({ path }) => `${line.toLowerCase()} `.startsWith(`/${path.toLowerCase()} `));
  if (!command) return undefined;
  const names = [...line.matchAll(/ ([\w-]+):/g)].flatMap(({ 0: whole, 1: name, index }) => {
    const option = command.options.find((candidate) => candidate.name === name);
    return option ? [{ option, index, start: index + whole.length }] : [];
  });
  const given = names.map(({ option, start }, position) => ({
    option,
    start,
    text: line.slice(start, names[position + 1]?.index),
  }));
  return { command, given, stray: line.slice(command.path.length + 1, names[0]?.index).trim() };
}

function typedValue({ type, choices }: PageOption, typed: string, directory: Directory): Values[string] {
  const text = typed.trim();
  const named = mentionable(type, directory);
  if (named)
    return (
      named.find(({ name }) => [name, name.slice(1)].some((form) => form.toLowerCase() === text.toLowerCase()))?.id ??
      text
    );
  if (type === BOOLEAN && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if ((type === INTEGER || type === NUMBER) && text !== '' && Number.isFinite(Number(text))) return Number(text);
  return (
    choices?.find(({ name, value }) => [name, `${value}`].some((form) => form.toLowerCase() === text.toLowerCase()))
      ?.value ?? text
  );
}

export const valuesOf = ({ given }: Typed, directory: Directory): Values =>
  Object.fromEntries(
    given
      .filter(({ text }) => text.trim() !== '')
      .map(({ option, text }) => [option.name, typedValue(option, text, directory)]),
  );

export const commandSuggestions = (line: string, commands: readonly PageCommand[]): Suggestion[] =>
  commands
    .filter(({ path }) => holds(path, line.slice(1)))
    .map(({ path, description }) => ({ label: `/${path}`, detail: description, line: `/${path} ` }));

/** The options not yet given whose names begin with the last word. */
export function optionSuggestions(line: string, { command, given }: Typed): Suggestion[] {
  const word = line.slice(line.lastIndexOf(' ') + 1);
  return command.options
    .filter((option) => option.name.startsWith(word) && !given.some((entry) => entry.option === option))
    .map(({ name, description, required }) => ({
      label: `${name}:`,
      detail: required ? `${description} (required)` : description,
      line: `${line.slice(0, line.length - word.length)}${name}:`,
    }));
}

export function knownChoices(option: PageOption, text: string, directory: Directory): Choice[] {
  const plain = (values: string[]): Choice[] => values.map((value) => ({ name: value, value }));
  const byType =
    option.type === BOOLEAN ? ['true', 'false'] : mentionable(option.type, directory)?.map(({ name }) => name);
  return (option.choices ?? plain(byType ?? [])).filter(
    ({ name, value }) => holds(name, text) || holds(`${value}`, text),
  );
}

/** A command as Discord shows it to someone with this locale. */
export const localised = (command: PageCommand, locale: string): PageCommand => ({
  ...command,
  description: command.description_localizations?.[locale] ?? command.description,
  options: command.options.map((option) => ({
    ...option,
    description: option.description_localizations?.[locale] ?? option.description,
    choices: option.choices?.map((choice) => ({ ...choice, name: choice.name_localizations?.[locale] ?? choice.name })),
  })),
});
