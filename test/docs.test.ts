/** Holds the manual's tables to the definitions that they describe. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ApplicationCommandType, ApplicationCommandOptionType as OptionType } from 'discord.js';
import { expect, test } from 'vitest';
import * as commands from '../commands/index.js';
import { LIMITS } from '../src/app/limits.js';
import { SETTING_NAMES } from '../src/program/config.js';

const read = (page) => readFileSync(page, 'utf8');
const PAGES = ['README.md', 'CHANGELOG.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((page) =>
  page.endsWith('.md'),
);

/** The cells of every table's rows, without the heads. */
const rowsOf = (text) =>
  [...text.matchAll(/^\| (?!---)(.*)\|$(?!\n\| ---)/gm)].map(([, row]) => row.split('|').map((cell) => cell.trim()));

const slashCommands = Object.values(commands)
  .map(({ data }) => data.toJSON())
  .filter(({ type }) => type === ApplicationCommandType.ChatInput)
  .flatMap(({ name, options }) =>
    options[0]?.type === OptionType.Subcommand
      ? options.map((subcommand) => ({ name: `/${name} ${subcommand.name}`, options: subcommand.options }))
      : { name: `/${name}`, options },
  );
const sections = Object.fromEntries(
  [...read('docs/commands.md').matchAll(/^### `(.+)`\n((?:(?!#).*\n)*)/gm)].map(([, name, text]) => [name, text]),
);

const LINK = /\]\(([^)#]+)/;
const MOST_CHOICES_IN_A_CELL = 3;
const PLAIN_TYPES = {
  [OptionType.User]: 'A person',
  [OptionType.Role]: 'A role',
  [OptionType.Channel]: 'A channel',
  [OptionType.Boolean]: 'True or false',
};

function whatItTakes({ type, choices, autocomplete, min_value, max_value, max_length }) {
  if (autocomplete || choices?.length > MOST_CHOICES_IN_A_CELL) return expect.stringMatching(LINK);
  if (choices) return choices.map(({ value }) => `\`${value}\``).join(', ');
  if (type === OptionType.String) return `Up to ${max_length} characters`;
  if (type !== OptionType.Integer) return PLAIN_TYPES[type];
  return max_value === undefined ? `${min_value} or more` : `${min_value} to ${max_value.toLocaleString('en')}`;
}

test('commands.md has a heading for every command, and for no other', () => {
  expect(Object.keys(sections).sort()).toEqual(slashCommands.map(({ name }) => name).sort());
});

test.each(slashCommands)('commands.md gives the options of $name, and what each takes', ({ name, options }) => {
  const rows = rowsOf(sections[name] ?? '');
  expect(rows.map(([option, takes, , byDefault]) => ({ option, takes, required: byDefault === 'Required' }))).toEqual(
    options.map((option) => ({
      option: `\`${option.name}\``,
      takes: whatItTakes(option),
      required: !!option.required,
    })),
  );
  for (const [index, { choices = [] }] of options.entries()) {
    if (choices.length <= MOST_CHOICES_IN_A_CELL) continue;
    const page = read(join('docs', LINK.exec(rows[index][1])[1])).replaceAll('\n', ' ');
    expect(choices.filter(({ name, value }) => !page.includes(name) && !page.includes(`\`${value}\``))).toEqual([]);
  }
});

test('commands.md gives the limits that refusals quote', () => {
  const limits = rowsOf(read('docs/commands.md').split('## Limits')[1]);
  const limitOf = (start) => Number(limits.find(([what]) => what.startsWith(start))[1]);
  expect(LIMITS).toMatchObject({
    openMatches: limitOf('Unfinished matches'),
    slowDuels: limitOf('Unfinished slow duels'),
    perMinute: limitOf('Games and'),
    parties: limitOf('Parties'),
    tournaments: limitOf('Tournaments in a server'),
    royales: limitOf('Royales in a server'),
    liveBoards: limitOf('Live boards'),
    rulesets: limitOf('Custom rulesets'),
  });
});

test('settings.md has a row for every setting, and .env.example a line for each that a host sets', () => {
  const rows = rowsOf(read('docs/settings.md').split('\n## ')[0]);
  expect(rows.map(([name]) => name).sort()).toEqual(SETTING_NAMES.map((name) => `\`${name}\``).sort());
  const inExample = read('.env.example').match(/^\w+(?==)/gm);
  expect(SETTING_NAMES.filter((name) => !inExample.includes(name))).toEqual(['PORT', 'REQUIRE_VOLUME']);
  expect(inExample.filter((name) => !SETTING_NAMES.includes(name))).toEqual(['POSTGRES_PASSWORD']);
});

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('every link in %s leads to a file, and to a heading in it', (page) => {
  const links = [...read(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]+))?/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README lists every page', () => {
  const readme = read('README.md');
  expect(PAGES.filter((page) => !readme.includes(`](${page})`))).toEqual(['README.md']);
});
