import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { cellsOf } from '../../src/cli/logs/cells.js';
import { GameLog } from '../../src/cli/logs/game-log.js';
import { cellFinder, movesIn, Skipped } from '../../src/cli/logs/moves-file.js';
import { table } from '../../src/cli/output.js';
import { decodeText, readText } from '../../src/cli/read-text.js';
import { UserError } from '../../src/cli/user-error.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { tempFolder } from '../support/databases.js';

/** In pieces of a few characters, so that quotes and line ends fall across them. */
async function read(content, rules = rulesets.classic) {
  const [find, skipped, moves] = [cellFinder(rules), new Skipped(), []];
  const text = decodeText(Buffer.from(content), 'f.csv');
  const cells = () => cellsOf(text, 'f.csv', 7);
  const log = new GameLog('f.csv', cells, (cell) => find(cell) !== undefined);
  for (const some of movesIn(log, find, skipped)) moves.push(...some);
  if (moves.length === 0) throw skipped.noMoves('f.csv', rules);
  return { moves, warning: skipped.warning };
}
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  'rock,paper,scissors',
  'R\nP\nS\n',
  '\x1b[1mMy moves\x1b[0m\nrock\npaper\nscissors',
  'Rock.,ｐａｐｅｒ,s.',
  'rocks,📄,scissor',
  "['rock', 'paper', 'scissors']",
  'Rock;PAPER;s\r\n\r\n',
  'rock\tpaper\rscissors',
  '"rock", "paper" ,\'scissors\'',
  '\uFEFF"My moves, ""best"" first"\n\nRound,Move\n1,rock\n2,paper\n3,scissors',
  '"A title that never closes\nrock\npaper\nscissors',
  utf16('\uFEFFrock\r\npaper\r\nscissors'),
  utf16('\uFEFFrock\tpaper\tscissors').swap16(),
  utf16('rock,paper,scissors'),
  Buffer.from('Caf\xe9\nrock\npaper\nscissors', 'latin1'),
])('reads rock, paper, scissors (%#)', async (content) => {
  expect((await read(content)).moves).toEqual(['rock', 'paper', 'scissors']);
});

test.each([
  'The king beats the queen and the queen beats the knight in the café\n',
  'Èclair beats Rock\nRock beats Tea\nTea beats Èclair',
  'Crème beats Bœuf, “Pâté” and €',
  '',
])('%j is the same text in every encoding', (text) => {
  const marked = `\uFEFF${text}`;
  const files = [
    Buffer.from(text),
    Buffer.from(marked),
    utf16(marked),
    utf16(marked).swap16(),
    iconv.encode(text, 'windows-1252'),
  ];
  expect(files.map((bytes) => decodeText(bytes, 'f'))).toEqual(files.map(() => text));
});

test.each(['utf8', 'windows-1252'])('a long file in %s may have its first accent late', async (encoding) => {
  const text = `${'rock,paper\n'.repeat(20_000)}José,Josè\n`;
  const file = join(tempFolder(), 'long.csv');
  writeFileSync(file, iconv.encode(text, encoding));
  const read = readText(file, 1e6);
  expect(read.slice(-21)).toBe('rock,paper\nJosé,Josè\n');
  expect(read.length).toEqual(text.length);
});

test('columns line up whatever the script', () => {
  expect(
    table([
      ['グー', '1'],
      ['Rock', '22'],
      ['a', '3'],
    ]),
  ).toBe('グー   1\nRock  22\na      3');
});

test('says how many cells it skipped, and where', async () => {
  expect((await read('"Two\nlines",r\n\nr,,rok\n1,2,3,4,5,papr')).warning).toBe(
    'Skipped 8 cells that are not moves: "Two\\nlines" at line 1, column 1; "rok" at line 4, column 3; "papr" at line 5, column 6; "1" at line 5, column 1; "2" at line 5, column 2; and 3 more.',
  );
});

test('takes no initial that two moves share', async () => {
  expect((await read('s,l,Spock', rulesets['lizard-spock'])).moves).toEqual(['lizard', 'spock']);
  expect((await read('blunt-scissors,Blunt  Scissors,b', rulesets.extended)).moves).toEqual(
    Array(3).fill('blunt-scissors'),
  );
});

test.each([
  ['', 'it is empty'],
  ['1,2,3', 'not numbers'],
  ['PK\x03\x04 rock', 'a workbook'],
  [Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, 0, 0]), 'an Excel workbook'],
  [Buffer.from([1, 0, 0, 2, 0, 0, 3]), 'not a text file'],
])('names the cause when there is nothing to play (%#)', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('any bytes give moves or a clear error', async () => {
  const pieces = fc
    .array(fc.constantFrom('"', ',', ';', '\n', '\r', '\t', 'r', 'rock', ' ', '\0', 'é'))
    .map((parts) => parts.join(''));
  const property = fc.asyncProperty(fc.oneof(fc.uint8Array(), pieces), async (content) => {
    try {
      expect((await read(content)).moves.length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(UserError);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 1000 });
});

test('any mix of separators, quotes, case and clutter gives the same moves', async () => {
  const cell = fc.record({
    move: fc.constantFrom('rock', 'paper', 'scissors'),
    dress: fc.constantFrom(
      (move) => move[0],
      (move) => `"${move.toUpperCase()}"`,
      (move) => ` ${move} `,
    ),
    after: fc.constantFrom(',', ';', '\t', '\r\n', '\n\n', ',17,', ',"a, r, b"\n'),
  });
  const property = fc.asyncProperty(fc.array(cell, { minLength: 1 }), async (cells) => {
    expect((await read(cells.map(({ move, dress, after }) => dress(move) + after).join(''))).moves).toEqual(
      cells.map(({ move }) => move),
    );
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
