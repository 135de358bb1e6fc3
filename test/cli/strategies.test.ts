import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { json, run } from '../support/terminal.js';

const strategy = (body) => ({
  'mine.mjs': `// Mine\nexport function nextMove(player, ai, { rules, random }) {\n${body}\n}\n`,
});
const COUNTER = strategy("return { rock: 'paper', paper: 'scissors', scissors: 'rock' }[player.at(-1)] ?? 'rock';");

test("nextMove gets the opponent's moves and then its own", async () => {
  const files = strategy("return player.at(-1) === 'scissors' && ai.at(-1) === 'rock' ? 'paper' : rules.moves[0].id;");
  const { rounds } = await json('play --ai ./mine.mjs', { files, input: 's\ns\ns\n' });
  expect(rounds.map(({ other }) => other)).toEqual(['rock', 'paper', 'rock']);
});

test('nextMove plays a million rounds', async () => {
  const { results } = await json('arena ./mine.mjs repeat-last --rounds 1000000', { files: COUNTER });
  expect(results[0].wins).toBeGreaterThanOrEqual(999_999);
});

test.each([
  [
    "if (player.length === 2)\nthrow new Error('Oops');\nreturn 'rock';",
    /mine\.mjs:4 threw in nextMove\(\): Oops\. .*round 3/,
  ],
  ["player.push('rock');", /mine\.mjs:3 .*playerHistory is read-only.*round 1/],
  ["return ai.length < 4 ? 'rock' : 'well';", /mine\.mjs:2 played an illegal move, 'well'.*round 5/],
])('a fault names its file, line, round, opponent and seed (%#)', async (body, place) => {
  const { code, stderr } = await run('arena easy ./mine.mjs --seed 9', { files: strategy(body) });
  expect(code).toBe(1);
  expect(stderr).toMatch(place);
  expect(stderr).toMatch(/against easy\. To repeat it, add --seed 9\n$/);
});

test('the seed in an error repeats it', async () => {
  const files = strategy("return random() < 0.01 ? 'well' : 'rock';");
  const { stderr } = await run('arena ./mine.mjs mix --rounds 100000', { files });
  const again = await run(`arena ./mine.mjs mix --rounds 100000 --seed ${/--seed (\d+)/.exec(stderr)[1]}`, { files });
  expect(again.stderr).toBe(stderr);
});

test('--all says whom it beats, whom it loses to, and what could be luck', async () => {
  const { stdout } = await run(`arena ${resolve('docs/examples/counter-last.mjs')} --all --rounds 200 --seed 1`);
  expect(stdout).toMatch(/beats .*repeat-last.*\nIt loses to .*master.*\nAgainst .*random.*could be luck\.\n$/);
});

test('--trace writes every round under the labels, and analyse reads it', async () => {
  const cwd = tempFolder();
  const { entrants, results } = await json('arena A,1=easy B=easy --rounds 40 --trace t.csv', { cwd });
  const [header, ...rows] = readFileSync(join(cwd, 't.csv'), 'utf8').trimEnd().split('\n');
  expect(entrants).toEqual(['A,1', 'B']);
  expect(header).toBe('match,round,first,second,first_move,second_move,outcome');
  expect(rows).toHaveLength(40);
  expect(rows[39]).toMatch(/^1,40,"A,1",B,\w+,\w+,\w+$/);
  expect(rows.filter((row) => row.endsWith(',win'))).toHaveLength(results[0].wins);
  expect((await json('analyse t.csv --column first_move', { cwd })).rounds).toBe(40);
});

const COUNTING = "let count = 0; const nextMove = () => (count++ < 3 ? 'paper' : 'rock');";
test.each([
  ['mine.mjs', `${COUNTING} export { nextMove };`, ''],
  ['mine.cjs', `${COUNTING} exports.nextMove = nextMove;`, ' --trace t.csv'],
])('each match and each seat has its own copy of %s', async (name, source, more) => {
  const files = { [name]: source, 'rock.mjs': "export const nextMove = () => 'rock';" };
  const { results } = await json(`arena ./${name} ./${name} ./rock.mjs --rounds 5 --matches 6${more}`, { files });
  expect(results.map(({ wins, losses }) => [wins, losses])).toEqual([
    [0, 0],
    [18, 0],
    [18, 0],
  ]);
});

test.each(['arena ./mine.mjs easy --rounds 1', 'arena ./mine.mjs easy --rounds 1 --matches 4', 'play --ai ./mine.mjs'])(
  'in %s a strategy logs to stderr, and may spell its move as a file does',
  async (line) => {
    const files = strategy(
      "console.log('think'); process.stdout.write('ing'); return ['ROCK', 'p', 'Scissors'][Math.floor(random() * 3)];",
    );
    const { code, stdout, stderr } = await run(`${line} --json`, { files, input: 'r\n' });
    expect(code).toBe(0);
    expect(stderr.match(/think|ing/g).length).toEqual(2 * (JSON.parse(stdout).matches ?? 1));
  },
);

test('a seed gives the same cross-table on every core as on one', async () => {
  const { results } = await json('arena master mix easy --rounds 60 --matches 7 --seed 5');
  // As release 1.1 gave it, on one core.
  expect(results.map(({ wins }) => wins)).toEqual([173, 267, 187]);
});

test('a trace from several cores is in order, and a strategy that exits is named', async () => {
  const cwd = tempFolder();
  await run('arena mix easy --rounds 2 --matches 120 --trace t.csv', { cwd });
  const matches = readFileSync(join(cwd, 't.csv'), 'utf8').match(/^\d+/gm).map(Number);
  expect(matches).toEqual(Array.from({ length: 240 }, (_, row) => Math.floor(row / 2) + 1));
  const { code, stderr } = await run('arena ./mine.mjs easy mix', { files: strategy('process.exit(0);') });
  expect(code).toBe(1);
  expect(stderr).toContain('mine.mjs:3 threw');
});

test('no cell of a trace can become a formula', async () => {
  const cwd = tempFolder();
  await run('arena @SUM(1)=easy +1=easy --rounds 1 --trace t.csv', { cwd });
  expect(readFileSync(join(cwd, 't.csv'), 'utf8')).toContain("\n1,1,'@SUM(1),'+1,");
});
