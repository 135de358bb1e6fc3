import { readdirSync, readFileSync } from 'node:fs';
import { parse } from '@messageformat/parser';
import { describe, expect, test } from 'vitest';
import { checkRuleset } from '../src/game/rules/parse-ruleset.js';
import { LANGUAGES, readMessages } from '../src/locales/index.js';

const english = readMessages('en');

/** The code passes these as finished text, so they cannot choose a plural form. */
const TEXT =
  /^(name|names|first|second|other|score|rating|change|time|countdown|duration|pickTime|now|target|final|signed|digits|top|move|moves|seasons|title|stake|difference)$/;

/** Discord's limits for the fields that these messages fill. */
const LIMITS: [RegExp, number][] = [
  [
    /^(commands\.|paces\.|party\.finds|tournament\.formats|help\.topics\.\w+\.title|admin\.rulesForm\.(hint|example))/,
    100,
  ],
  [/^(buttons|moves)\./, 34],
  [/^admin\.rulesForm\.(title|name|rules)$/, 45],
  [/(\.choose|\.replay|removePrompt)$/, 150],
  [/^tournament\.(marks\.(won|forfeit|walkover)|columns\.(won|drawn|lost))$/, 2],
  [/^tournament\.columns\.(points|difference)$/, 6],
];

const tokensOf = (tokens) =>
  tokens.flatMap((token) => [token, ...tokensOf(token.cases?.flatMap((one) => one.tokens) ?? [])]);
const argumentsOf = (text) => tokensOf(parse(text)).filter(({ arg }) => arg);
const sorted = (items) => [...new Set(items)].sort().join(' ');
const keysOf = ({ cases }) => cases.map(({ key }) => key);

function faultsOf(language, key, text) {
  const [own, original] = [argumentsOf(text), argumentsOf(english.get(key))];
  const rules = new Intl.PluralRules(language);
  const forms = [...Array(200).keys()].map((count) => [count, rules.select(count)]);
  const alike = (what, pick) =>
    sorted(pick(own, text)) !== sorted(pick(original, english.get(key))) && `has other ${what} than English`;
  // English also uses "plural" to choose by number, as between a final and a semi-final.
  const counts = (token) =>
    original.some((same) => same.arg === token.arg && same.type === 'plural' && keysOf(same).includes('one')) ||
    tokensOf([token]).some(({ type }) => type === 'octothorpe') ||
    !keysOf(token).some((form) => form.startsWith('='));
  return [
    alike('placeholders', (tokens) => tokens.map(({ arg }) => arg)),
    alike('choices', (tokens) =>
      tokens.flatMap((token) =>
        token.type === 'select' ? keysOf(token).map((choice) => `${token.arg}:${choice}`) : [],
      ),
    ),
    alike('commands', (_, whole) => whole.match(/`\/[^`]*`/g) ?? []),
    /'[{#]/.test(text) && 'has an apostrophe that ICU takes for a quote: use ’',
    LIMITS.some(([pattern, limit]) => pattern.test(key) && text.length > limit) && 'is too long for its field',
    ...own
      .filter(({ type }) => type === 'plural')
      .flatMap((token) => [
        TEXT.test(token.arg) && `makes a plural of the text {${token.arg}}`,
        keysOf(token).some(
          (form) => !form.startsWith('=') && !rules.resolvedOptions().pluralCategories.includes(form),
        ) && 'has a plural form that the language lacks',
        counts(token) &&
          forms.some(
            ([count, form]) =>
              !keysOf(token).includes(form) && !keysOf(token).includes(`=${count}`) && !(form === 'one' && count === 0),
          ) &&
          `lacks a plural form for {${token.arg}}`,
      ]),
  ].filter(Boolean);
}

describe.each(Object.keys(LANGUAGES))('%s', (language) => {
  const messages = readMessages(language);

  test("has English's keys and no others", () => {
    const [missing, extra] = [
      [...english.keys()].filter((key) => !messages.get(key)),
      [...messages.keys()].filter((key) => !english.has(key)),
    ];
    expect({ missing, extra }).toEqual({ missing: [], extra: [] });
  });

  test("has English's placeholders, every plural form, and fits Discord's fields", () => {
    const faults = [...messages].flatMap(([key, text]) =>
      english.has(key) ? faultsOf(language, key, text).map((fault) => `${key} ${fault}`) : [],
    );
    expect(faults).toEqual([]);
  });

  test('gives an example ruleset that works', () => {
    expect(checkRuleset(messages.get('admin.rulesForm.example') ?? '')).toMatchObject({
      rules: { moves: { length: 3 } },
    });
  });
});

test('every language has a file, and every file a language', () => {
  expect(
    readdirSync('src/locales')
      .filter((file) => file.endsWith('.json'))
      .sort(),
  ).toEqual(
    Object.keys(LANGUAGES)
      .map((tag) => `${tag}.json`)
      .sort(),
  );
});

test('every message is used', () => {
  const files = ['commands', 'src/discord', 'src/app', 'src/game'].flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(`${folder}/${file}`, 'utf8')),
  );
  const code = files.join('\n');
  // A key that is put together in a template matches whatever that could make, if the code names its last part.
  const templates = [...code.matchAll(/`([a-z]\w*\.[\w.-]*\$\{[^`]*)`/g)].map(
    ([, template]) => new RegExp(`^${template.replace(/\$\{[^}]*\}/g, '[\\w-]+')}$`),
  );
  const isNamed = (key) =>
    key.startsWith('throws.') ||
    key.startsWith('moves.') ||
    new RegExp(`\\b${key.split(/\.(channel-)?/).at(-1)}\\b`).test(code);
  const unused = [...english.keys()].filter(
    (key) => !code.includes(`'${key}'`) && !(templates.some((template) => template.test(key)) && isNamed(key)),
  );
  expect(unused).toEqual([]);
});
