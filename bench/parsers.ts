/** Searches for the text on which each of our parsers is slowest. Slow cases are repetitions, so it tries those. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { z } from 'zod';
import { addedRulesView } from '../commands/rps-admin/rules.js';
import { playedGames } from '../src/cli/logs/played-games.js';
import { UserError } from '../src/cli/user-error.js';
import { count, snowflake } from '../src/discord/button.js';
import { english } from '../src/discord/translator.js';
import { range } from '../src/game/lists.js';
import { oneOf, type Random, seededRandom } from '../src/game/random.js';
import { checkRuleset } from '../src/game/rules/parse-ruleset.js';
import { rulesets } from '../src/game/rules/rulesets.js';
import { MAX_START_LENGTH, parseStart } from '../src/game/time/start-time.js';
import { median, millisecondsOf, printTable } from './report.js';

const LENGTH = 4000;
const SEARCH_MS = 15_000;
const PIECES = {
  rules: [
    'a',
    'B',
    ' ',
    '\n',
    '|',
    '|wins',
    '|loses',
    '\n--|--\n',
    ' beats ',
    ' beats:\n',
    ',',
    ' and ',
    '(',
    ')',
    '>',
    '<',
    '-',
    '=',
    '*',
    '_',
    '.',
    ';',
    '!',
    ':',
    '[[',
    '- ',
    '#',
    '🪨',
    ':x:',
    '<:x:1>',
    ' by',
    'rules',
    '1.',
    '、',
    ' und ',
    ' e ',
    ' y ',
    ' et ',
    ' i ',
    ' ve ',
    'と',
    '和',
    '§',
  ],
  starts: ['1', '1.', ' ', 'h', 'd', 'min', ':', ',', 'and', 'in', 'utc', '+', '<t:', '>', 'pm'],
  ids: ['1', '-', ':', 'a'],
  logs: ['rock', 'p', '1', ',', ';', '\t', ' ', '\n', '"', '|', '#', 'x', '\r', '§'],
};

/** Four runs, each a few pieces repeated. `§` becomes a different name each time. */
type Shape = { unit: string; times: number }[];

function textOf(shape: Shape): string {
  let names = 0;
  const text = shape.map(({ unit, times }) => unit.repeat(times)).join('');
  return text
    .slice(0, LENGTH)
    .replaceAll('§', () => (names++).toString(36))
    .slice(0, LENGTH);
}

function newRun(pieces: string[], random: Random): Shape[number] {
  const unit = range(0, 1 + Math.floor(random() * 4))
    .map(() => oneOf(pieces, random))
    .join('');
  return { unit, times: oneOf([1, 1, ...[4, 2, 1].map((share) => Math.floor(LENGTH / share / unit.length))], random) };
}

async function worstOf(
  pieces: string[],
  parse: (text: string) => unknown,
  known: Shape = [],
): Promise<(string | number)[]> {
  const random = seededRandom(1);
  const timeOf = (shape: Shape): Promise<number> => millisecondsOf(() => parse(textOf(shape)));
  let worst = { shape: known.length > 0 ? known : range(0, 4).map(() => newRun(pieces, random)), ms: 0 };
  let tries = 0;
  for (const endAt = performance.now() + SEARCH_MS; performance.now() < endAt; tries++) {
    const share = tries === 0 ? 0 : oneOf([0.3, 1], random);
    const shape = worst.shape.map((run) => (random() < share ? newRun(pieces, random) : run));
    if ((await timeOf(shape)) <= worst.ms) continue;
    const ms = median([await timeOf(shape), await timeOf(shape), await timeOf(shape)]);
    if (ms > worst.ms) worst = { shape, ms };
  }
  return [
    tries,
    worst.ms.toFixed(1),
    `\`${worst.shape.map(({ unit, times }) => `${JSON.stringify(unit)}×${times}`).join(' ')}\``,
  ];
}

const WIDE_TABLE = [
  { unit: 'm', times: 1 },
  { unit: '|wins', times: 400 },
  { unit: '\n--|--\n', times: 1 },
  { unit: 'a|\n', times: 660 },
];

function answerRulesForm(text: string): unknown {
  const checked = checkRuleset(text);
  return 'problems' in checked && addedRulesView(english, checked, true);
}

export async function benchParsers(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  const file = join(folder, 'log.csv');
  const readLog = async (text: string): Promise<unknown> => {
    writeFileSync(file, text);
    return Promise.resolve()
      .then(() => playedGames(file, rulesets.classic, {}))
      .catch((error: unknown) => error instanceof UserError || Promise.reject(error));
  };
  const move = z.tuple([snowflake, count, count]);
  const readId = (id: string): unknown => move.safeParse(id.split(':').slice(1));
  // A log's notes on what was skipped are of no interest here.
  const quiet = mock.method(process.stderr, 'write', () => true);
  printTable(`The slowest ${LENGTH} characters found`, [
    ['Parser', 'Texts tried', 'ms', 'Text'],
    ['Rules, with the answer to the form', ...(await worstOf(PIECES.rules, answerRulesForm, WIDE_TABLE))],
    [
      `Start times, cut to Discord's ${MAX_START_LENGTH}`,
      ...(await worstOf(PIECES.starts, (text) =>
        parseStart(text.slice(0, MAX_START_LENGTH), 0, { languages: ['fr'], timeZone: 'UTC' }),
      )),
    ],
    ['Button ids', ...(await worstOf(PIECES.ids, readId))],
    ['Logs', ...(await worstOf(PIECES.logs, readLog))],
  ]);
  quiet.mock.restore();
  rmSync(folder, { recursive: true });
}
