import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { matrix } from '../support/matrix.js';
import { json, run } from '../support/terminal.js';

describe('play', () => {
  test('takes names, initials and numbers, asks again, stops at finish, and sums up without colour', async () => {
    const { code, stdout, stderr } = await run('play --ai counter-last --seed 1', {
      input: 'ROCK\nbanana\ns\r\n2\nfinish\nrock\n',
    });
    expect(code).toBe(0);
    expect(stderr).toMatch(/^"banana" is not a move\. Try again.*\n$/);
    expect(stdout).toMatch(
      /Round 2\. You: Scissors, Computer: Paper\. Scissors cut Paper: you win.*\nRound 3\. You: Paper, Computer: Rock\. Paper wraps Rock: you win.*\n\nWins: \d, losses: \d, draws: \d\nYou win the game!\n$/,
    );
    expect(stdout).not.toContain('\x1b');
  });

  test('has colour on a terminal, unless NO_COLOR is set', async () => {
    const files = {
      'terminal.mjs': `
        import { WriteStream } from 'node:tty';
        const { hasColors, getColorDepth } = WriteStream.prototype;
        Object.assign(process.stdout, { isTTY: true, hasColors, getColorDepth });`,
    };
    const play = async (more) => {
      const env = { NODE_OPTIONS: '--import ./terminal.mjs', TERM: 'xterm-256color', ...more };
      return (await run('play --ai counter-last --seed 1', { input: 'r\ns\n', files, env })).stdout;
    };
    const coloured = await play({});
    expect(coloured).toContain('\x1b[32myou win');
    expect(await play({ NO_COLOR: '1' })).toBe(stripVTControlCharacters(coloured));
  });

  test('is first to 20, and the same seed gives the same game', async () => {
    const [first, second] = await Promise.all(
      [1, 2].map(() => json('play --seed 7 --ai master', { input: 'r\n'.repeat(500) })),
    );
    expect(first.losses).toBe(20);
    expect(second).toEqual(first);
  });

  test('can pick for the player, and says so', async () => {
    const { stdout, stderr } = await run('play --on-invalid random --rules lizard-spock --json', { input: 's\n5' });
    expect(stderr).toMatch(/could be Scissors or Spock, so I picked \w+ for you/);
    expect(JSON.parse(stdout).rounds).toMatchObject([{}, { own: 'spock' }]);
  });

  test('plays every move of a file, unless --first-to is given', async () => {
    const files = { 'm.csv': 'rock,paper,rock\n'.repeat(100) };
    const game = await json('play --moves m.csv', { files });
    expect(Object.keys(game)).toEqual(['rounds', 'wins', 'losses', 'draws', 'skipped', 'seed']);
    expect(game.rounds).toHaveLength(300);
    expect(game.wins + game.losses + game.draws).toBe(300);
    expect(Object.keys(game.rounds[0])).toEqual(['own', 'other', 'outcome']);
    const short = await json('play --moves m.csv --first-to 3', { files });
    expect(Math.max(short.wins, short.losses)).toBe(3);
  });

  test('plays one column of a log, and without one asks which', async () => {
    const files = { 'm.csv': 'round,player,computer,result\n1,rock,paper,lose\n2,scissors,paper,win\n' };
    for (const column of ['Player', '2']) {
      const { stdout, stderr } = await run(`play --moves m.csv --column ${column} --json`, { files });
      expect(JSON.parse(stdout).rounds.map(({ own }) => own)).toEqual(['rock', 'scissors']);
      expect(stderr).toBe('');
    }
    const { stderr } = await run('play --moves m.csv --json', { files });
    expect(stderr).toMatch(/"player" \(2\) and "computer" \(3\).*--column/);
  });

  test("uses the player's name, and prints a seed that repeats the game", async () => {
    const input = 'r\np\ns\n'.repeat(5);
    const { stdout, stderr } = await run('play --name Ann', { input });
    expect(stdout).toMatch(/Round 1\. Ann: Rock, Computer: \w+\./);
    expect((await run(`play --name Ann --seed ${/--seed (\d+)/.exec(stderr)[1]}`, { input })).stdout).toBe(stdout);
  });

  test('takes a move however its words are joined', async () => {
    const input = 'BLUNT_SCISSORS\nblunt scissors\nblunt-scissors\nBluntScissors\n';
    for (const flags of ['', ' --moves m.csv']) {
      const { rounds } = await json(`play --rules extended${flags}`, { input, files: { 'm.csv': input } });
      expect(rounds.map(({ own }) => own)).toEqual(Array(4).fill('blunt-scissors'));
    }
  });

  test('reads an accent that comes late in a long file', async () => {
    const files = { 'r.txt': 'Té > Rock\nRock > Mud\nMud > Té', 'm.csv': `${'rock\n'.repeat(20_000)}Té` };
    expect((await json('play --rules r.txt --moves m.csv --ai random', { files })).rounds).toHaveLength(20_001);
  });

  test('refuses an endless line', async () => {
    const { code, stderr } = await run('play', { input: 'r'.repeat(5e6) });
    expect(code).toBe(1);
    expect(stderr).toMatch(/^[^\n]*line of input is over[^\n]*\n$/);
  });

  test('refuses a file that turns out not to be text', async () => {
    const files = { 'm.csv': `${'r\n'.repeat(200_000)}\0not text\0x` };
    expect((await run('play --moves m.csv --ai random', { files })).stderr).toContain('not a text file');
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

test.each(
  matrix(
    [
      ['play --ai nobody', {}, 'neither a file nor an opponent'],
      ['play --first-to 0', {}, 'whole number'],
      ['play --rules nope', {}, 'neither a file nor a built-in'],
      ['play --moves gone.csv', {}, 'no such file'],
      ['play --moves .', {}, 'a folder'],
      ['play --moves big.csv', { 'big.csv': 11_000_000 }, 'limit of 10 MB'],
      ['play --column 2', {}, 'needs a file'],
      ['play --moves m.csv --column you', { 'm.csv': 'me,it\nr,p' }, 'Its columns are "me" (1) and "it" (2)'],
      ['arena mix easy --all', {}, 'takes one entrant'],
      ['arena mix easy --trace a.mjs', { 'a.mjs': 'precious' }, 'not an earlier trace'],
      ['arena mix', {}, 'at least two entrants'],
      ['arena mix nobody', {}, 'neither a file nor an opponent'],
      ['arena mix a.mjs', { 'a.mjs': 'export default (' }, 'a.mjs:1 could not be loaded'],
      ['arena mix a.mjs', { 'a.mjs': 'export default () => 1' }, 'a.mjs must return'],
      [
        'arena mix a.mjs',
        { 'a.mjs': 'export default () => ({ choose: () => "well", observe() {} })' },
        "a.mjs:1 played an illegal move, 'well'",
      ],
      [
        'arena mix a.mjs',
        { 'a.mjs': 'export default () => ({ choose: () => "rock", observe() { throw new Error("Oops") } })' },
        'a.mjs:1 threw in observe(): Oops',
      ],
    ],
    3,
  ),
)('%s gets one line and a failing exit (%#)', async (line, files, cause) => {
  const { code, stdout, stderr } = await run(line, { files });
  expect(code).toBe(1);
  expect(stdout).toBe('');
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('rules whose verb is unknown are refused until --winner says who wins', async () => {
  const files = { 'r.txt': 'Ice dreads Fire\nMud dreads Ice\nFire dreads Mud' };
  expect(await run('rules r.txt', { files })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Line 1: .*"Ice dreads Fire"[\s\S]*--winner first.*--winner last/),
  });
  expect((await run('rules r.txt --winner last', { files })).stdout).toContain('Fire beats Ice\n');
});
