import { truncateSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { runProgram } from '../support/program.js';

function run(line: string, { input = '', files = {} } = {}) {
  const cwd = tempFolder();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(cwd, name), typeof content === 'number' ? '' : content);
    if (typeof content === 'number') truncateSync(join(cwd, name), content);
  }
  return runProgram(line.split(' '), { input, cwd });
}
const json = async (line, options) => JSON.parse((await run(`${line} --json`, options)).stdout);

describe('play', () => {
  test('takes names, initials and numbers, asks again, stops at finish, and sums up without colour', async () => {
    const { code, stdout, stderr } = await run('play --ai counter-last --seed 1', {
      input: 'ROCK\nbanana\ns\r\n2\nfinish\nrock\n',
    });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^"banana" is not a move\. Try again.*\n$/)]);
    expect(stdout).toMatch(
      /Round 2\. Scissors cut Paper: you win.*\nRound 3\. Paper wraps Rock: you win.*\n\nWins: \d, losses: \d, draws: \d\nYou win the game!\n$/,
    );
    expect(stdout).not.toContain('\x1b');
  });

  test('is first to 20, and the same seed gives the same game', async () => {
    const [first, second] = await Promise.all(
      [1, 2].map(() => json('play --seed 7 --ai master', { input: 'r\n'.repeat(500) })),
    );
    expect([first.losses, second]).toEqual([20, first]);
  });

  test('can pick for the player, and says so', async () => {
    const { stdout, stderr } = await run('play --on-invalid random --rules lizard-spock --json', { input: 's\n5' });
    expect(stderr).toMatch(/could be Scissors or Spock, so I picked \w+ for you/);
    expect(JSON.parse(stdout).rounds).toMatchObject([{}, { own: 'spock' }]);
  });

  test('plays every move of a file, unless --first-to is given', async () => {
    const files = { 'm.csv': 'rock,paper\n'.repeat(150) };
    const game = await json('play --moves m.csv', { files });
    expect(Object.keys(game)).toEqual(['rounds', 'wins', 'losses', 'draws']);
    expect([game.rounds.length, game.wins + game.losses + game.draws, Object.keys(game.rounds[0])]).toEqual([
      300,
      300,
      ['own', 'other', 'outcome'],
    ]);
    const short = await json('play --moves m.csv --first-to 3', { files });
    expect(Math.max(short.wins, short.losses)).toBe(3);
  });

  test('plays a million moves', async () => {
    expect(
      (await json('play --moves m.csv --ai random', { files: { 'm.csv': `Move,Note\n${'r\n'.repeat(1e6)}` } })).rounds,
    ).toHaveLength(1e6);
  });
});

describe('arena', () => {
  test('plays two entrants, one of them the example module', async () => {
    const { results } = await json(`arena ${resolve('docs/examples/win-stay.mjs')} repeat-last --rounds 50 --seed 1`);
    expect(results[0].wins).toBeGreaterThanOrEqual(49);
  });

  test('gives three a cross-table with standard errors', async () => {
    const { stdout } = await run('arena counter-last repeat-last random --rounds 100 --seed 1');
    expect(stdout).toMatch(/\ncounter-last +· +\+9\d\.\d ± 0\.\d .*\nrepeat-last +-9\d\.\d ± 0\.\d +· /);
  });
});

test('rules prints the table and the equilibrium', async () => {
  expect((await run('rules extended')).stdout).toMatch(
    /1 Rock +· +L +W +W +W +33\.3%[\s\S]*Never worth playing: Blunt Scissors, Crumbling Rock/,
  );
  const { equilibrium } = await json('rules --rules r.txt', {
    files: { 'r.txt': 'A beats B, C\nB beats C\nC beats nothing' },
  });
  expect(equilibrium).toEqual({ a: 1, b: 0, c: 0 });
});

test.each([
  ['play --ai nobody', {}, 'Allowed choices'],
  ['play --first-to 0', {}, 'whole number'],
  ['play --rules nope', {}, 'neither a file nor a built-in'],
  ['play --moves gone.csv', {}, 'no such file'],
  ['play --moves .', {}, 'a folder'],
  ['play --moves big.csv', { 'big.csv': 60_000_000 }, 'limit of 50 MB'],
  ['arena mix', {}, 'at least two entrants'],
  ['arena mix nobody', {}, 'neither a file nor an opponent'],
  ['arena mix a.mjs', { 'a.mjs': 'export default (' }, 'a.mjs could not be loaded'],
  ['arena mix a.mjs', { 'a.mjs': 'export default () => 1' }, 'a.mjs must return'],
  [
    'arena mix a.mjs',
    { 'a.mjs': 'export default () => ({ choose: () => "well", observe() {} })' },
    "a.mjs played an illegal move, 'well'",
  ],
  [
    'arena mix a.mjs',
    { 'a.mjs': 'export default () => ({ choose: () => "rock", observe() { throw new Error("Oops") } })' },
    'a.mjs threw in observe(): Oops',
  ],
])('%s gets one line and a failing exit (%#)', async (line, files, cause) => {
  const { code, stdout, stderr } = await run(line, { files });
  expect([code, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringContaining(cause)]]);
});
