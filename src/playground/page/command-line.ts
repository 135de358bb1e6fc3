/** Reads a line such as `/command name:value`, and works out what could come next. */
import type { Choice, PageCommand, PageOption, Person, Values } from './protocol.js';

const [INTEGER, BOOLEAN, USER, NUMBER] = [4, 5, 6, 10];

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

function typedValue({ type, choices }: PageOption, typed: string, people: readonly Person[]): Values[string] {
  const text = typed.trim();
  if (type === USER)
    return (
      people.find(({ name }) => [name, `@${name}`].some((form) => form.toLowerCase() === text.toLowerCase()))?.id ??
      text
    );
  if (type === BOOLEAN && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if ((type === INTEGER || type === NUMBER) && text !== '' && Number.isFinite(Number(text))) return Number(text);
  return (
    choices?.find(({ name, value }) => [name, `${value}`].some((form) => form.toLowerCase() === text.toLowerCase()))
      ?.value ?? text
  );
}

export const valuesOf = ({ given }: Typed, people: readonly Person[]): Values =>
  Object.fromEntries(
    given
      .filter(({ text }) => text.trim() !== '')
      .map(({ option, text }) => [option.name, typedValue(option, text, people)]),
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

export function knownChoices(option: PageOption, text: string, people: readonly Person[]): Choice[] {
  const plain = (values: string[]): Choice[] => values.map((value) => ({ name: value, value }));
  const byType = { [USER]: plain(people.map(({ name }) => `@${name}`)), [BOOLEAN]: plain(['true', 'false']) };
  return (option.choices ?? byType[option.type] ?? []).filter(
    ({ name, value }) => holds(name, text) || holds(`${value}`, text),
  );
}
