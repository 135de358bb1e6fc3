import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { playedGames } from '../../src/cli/logs/played-games.js';
import { seededRandom } from '../../src/game/random.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { tempFolder } from '../support/databases.js';
import { exportOf, playRound, stageWithBot, startDuel } from '../support/stage.js';
import { json, run } from '../support/terminal.js';

const MOVES = ['rock', 'paper', 'scissors'];
const random = seededRandom(3);
/** The player goes round in a circle, and the computer plays at random. */
const ROUNDS = Array.from({ length: 300 }, (_, round) => [round % 3, Math.floor(random() * 3)]);
const logOf = (write) => ({
  'log.csv': `round,player,computer\n${ROUNDS.map((moves, round) => [round + 1, ...moves.map(write)]).join('\n')}`,
});
const files = logOf((move) => MOVES[move]);

test('finds the tells of a predictable player, and none in dice', async () => {
  const { stdout } = await run('analyse log.csv --column player --against computer', { files });
  expect(stdout).toMatch(/^300 rounds\nRock +100 +33\.3%/);
  expect(stdout).toMatch(/switch to what beats your last move 100\.0%[\s\S]*you were predictable/);
  const dice = await json('analyse log.csv --column computer --against player --seed 1', { files });
  expect(dice.tells).toEqual([]);
  expect(Math.abs(dice.master.wins - dice.master.losses) < 40).toBe(true);
});

test('a stray tab in a cell costs only its own round', async () => {
  const stray = { files: { 'log.csv': files['log.csv'].replace('2,paper', '2,paper\tx') } };
  expect((await json('analyse log.csv --column player', stray)).rounds).toBe(299);
});

test.each([
  ['player', 'round,player,computer\n1,rock,paper,\n2,rock,scissors,'],
  ['player', 'player,computer\n"1",rock,paper\n"2",rock,scissors'],
  ['p', 'round,p,c\n1,rock,paper\n2,rock,scissors'],
  ['2 --numbers 0=r,1=p,2=s', ',0,1\n0,0,1\n1,0,2'],
])('finds the header (%#)', async (column, log) => {
  expect(await json(`analyse l.csv --column ${column}`, { files: { 'l.csv': log } })).toMatchObject({
    rounds: 2,
    shares: { rock: 1 },
  });
});

test.each([
  ['player,computer\nrock,paper\n,paper\ntimeout,rock', 'Whose moves'],
  ['round,player,move\n1,ann,rock\n1,bob,paper', 'Choose one with --player'],
])("never takes another's moves in silence (%#)", async (log, said) => {
  expect((await run('analyse l.csv', { files: { 'l.csv': log } })).stderr).toContain(said);
});

test('asks which column, and names them', async () => {
  const { code, stderr } = await run('analyse log.csv', { files });
  expect(code).toBe(1);
  expect(stderr).toMatch(/"player" \(2\) and "computer" \(3\)\. Add --column/);
});

test.each([0, 1])('numbers from %i need their order, and then give the same as names', async (first) => {
  const numbered = { files: logOf((move) => move + first) };
  const line = 'analyse log.csv --column player --against computer --seed 1';
  expect((await run(line, numbered)).stderr).toContain('--numbers rock,paper,scissors');
  expect(await json(`${line} --numbers rock,paper,scissors`, numbered)).toEqual(await json(line, { files }));
});

test('does not guess where numbers start', async () => {
  const { stderr } = await run('analyse l.csv --numbers r,p,s', { files: { 'l.csv': '1\n2\n1\n' } });
  expect(stderr).toContain('--numbers 1=rock,2=paper,3=scissors');
});

test("reads the bot's own export", async () => {
  const stage = await stageWithBot();
  await startDuel(stage.ann, stage.bob, { first_to: 4 });
  for (const move of ['Rock', 'Paper', 'Paper', 'Paper', 'Paper']) await playRound(stage.ann, move, stage.bob, 'Rock');
  const report = await json('analyse me.json', { files: { 'me.json': JSON.stringify(await exportOf(stage.ann)) } });
  expect(report).toMatchObject({ rounds: 5, shares: { rock: 0.2, paper: 0.8, scissors: 0 } });
});

/** In this process, since there are many. */
function gamesIn(text, options = {}) {
  const file = join(tempFolder(), 'log');
  writeFileSync(file, text);
  const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  try {
    return playedGames(file, rulesets.classic, options).map(({ own }) => own.map(([initial]) => initial).join(''));
  } finally {
    quiet.mockRestore();
  }
}
const PLAYER = { column: 'player' };
const TWO_PLAYERS = 'PlayerID,Round,Move\n1,1,rock\n2,1,paper\n1,2,rock\n2,2,scissors';

test.each([
  ['rock\nscissor\nPapers\n✂️', {}, ['rsps']],
  ['rock\n???\npaper\nrock\n???\npaper', {}, ['r', 'pr', 'p']],
  ['rock\npaper\n\nrock\n', {}, ['rp', 'r']],
  ['rock\n\npaper\n\nrock\n', {}, ['rpr']],
  ['rock,,paper,rock,-,paper,', {}, ['r', 'pr', 'p']],
  ['1,rock,2,paper', {}, ['rp']],
  ['n,player\n1,rock\n\n2,paper\n3,\n4,N/A\n5,rock\n6,rok\n7,rock', PLAYER, ['rp', 'r', 'r']],
  ['player,computer\nrock,paper\nrock,\npaper,rock', { ...PLAYER, against: 'computer' }, ['r', 'p']],
  ['n,player\n1,rock\nn,player\n1,paper\nn,player\n1,rock', PLAYER, ['r', 'p', 'r']],
  ['n,player\nN/A,r\n2,p\n3,s', PLAYER, ['rps']],
  [',rock\n2,paper\n3,rock', {}, ['rpr']],
  ['player,computer\nrock,paper,oops\npaper,rock\nrock,rock', PLAYER, ['rpr']],
  ['[{"player": "rock", "computer": "paper"}, {"computer": "rock", "player": "scissors"}]', PLAYER, ['rs']],
  ['[{"p": "rock", "c": "paper"}, {"c": "rock"}, {"p": "paper", "c": "rock"}]', { column: 'p' }, ['r', 'p']],
  ['["rock", "paper", null, "scissors"]', {}, ['rp', 's']],
  ['[["rock", "paper"], ["paper", "paper"]]', { column: '1' }, ['rp']],
  ['[0, 1, 2]', { numbers: 'r,p,s' }, ['rps']],
  ['RPSRRPSPPS', {}, ['rpsrrpspps']],
  ['rpsr rp\r\nsp?ps\r\n', {}, ['rpsrrpsp', 'ps']],
  ['RP\nSP\nRR', { column: '1' }, ['rsr']],
  ['RP RS,RP', { column: '2' }, ['psp']],
  ['{"player": "rock"}\r\n{"player": "paper"}\r\n', PLAYER, ['rp']],
  ['{"game": 1, "rounds": [{"player": "rock"}, {"player": "paper"}]}', PLAYER, ['rp']],
  ['RPS\nrock\npaper', {}, ['rp']],
  ['stone\nscissors\npaper\n'.repeat(2), {}, ['rsprsp']],
  ['round,player,computer\n#,move,move\n1,rock,paper\n2,paper,paper', PLAYER, ['rp']],
  ['Game,Ann,Bob\nround,player,computer\n1,rock,paper\n2,paper,paper', PLAYER, ['rp']],
  ['round,player\n1,oops\n2,rock\n3,paper', PLAYER, ['rp']],
  ['rp\nss\n-\npr\nrr\n---\nsp\nrps\npp', { column: '1' }, ['rs', 'pr', 's', 'p']],
  ['RRR\nPSP', { column: 'all' }, ['rrrpsp']],
  ['rock,paper\npaper,scissors', { column: 'all' }, ['rpps']],
  [TWO_PLAYERS, { player: '2' }, ['ps']],
  [TWO_PLAYERS, { player: 'all' }, ['rprs']],
  ['id,game_id,opponent,move,result\n1,1,Bob,rock,win\n2,2,Cat,paper,lose', {}, ['rp']],
  ['name1,name2,move1,move2\nAnn,Bob,r,p\nCat,Bob,s,p', { column: 'move1', player: 'cat' }, ['s']],
])('%j with %j has the unbroken runs %j', (text, options, runs) => {
  expect(gamesIn(text, options)).toEqual(runs);
});

const chatter = Array.from({ length: 300 }, (_, line) => `line number ${line}`).join('\n');
test.each([
  ['rock\nwell\npaper\n'.repeat(20), /has "well" 20 times/],
  ['well\nscissors\npaper\n'.repeat(20), /has "well" 20 times/],
  ['rp\nss\n-\npr\nrr', /Whose moves/],
  [TWO_PLAYERS, /"PlayerID" \(1\) .* names "1", "2"\. Choose one with --player/],
  [`subject,choice\n${'a,rock\n'.repeat(4000)}b,paper`, /"subject" \(1\) .* names "a", "b"/],
  ['Ann,rock\nBob,paper\n'.repeat(3), /Column 1 .* names "Ann", "Bob"/],
  ['x'.repeat(700_000), /a cell of over 500000 characters/],
  [`rock\n${chatter}\npaper`, /mostly not moves/],
  [`${chatter}\nrock\npaper`, /mostly not moves/],
  [`Ann\n${'rock\n'.repeat(14)}Bob\n${'paper\n'.repeat(14)}`, /under "Ann" and under "Bob"/],
  [
    '{"player":{"name":"Ann"},"move":"rock"}\n{"player":{"name":"Bob"},"move":"paper"}\n'.repeat(5),
    /names "Ann", "Bob"/,
  ],
  ['round,player,computer\n1,1,rock\n2,3,paper\n3,2,rock', /only the moves in column "computer"/],
  ['RPSRXPSPPS', /holds no moves/],
  ['RRRRR\nPSPSP', /two players or one/],
  ['RP\nSP\nRR', /Whose moves/],
  ['[{"player": "rock"}, {"pla', /not valid JSON/],
])('a log that would mislead is refused (%#)', (text, cause) => {
  expect(() => gamesIn(text)).toThrow(cause);
});

test.each(['round', 'played_at'])(
  'a log whose %s counts down is read from its oldest round, without its totals',
  (title) => {
    const moves = ['rock', 'paper', 'paper', 'scissors', 'rock', 'scissors'];
    const rows = moves.map((move, index) => `${title === 'round' ? index + 1 : `2031-01-0${index + 1} 20:00`},${move}`);
    expect(gamesIn([`${title},move`, ...rows.toReversed()].join('\n'))).toEqual(['rppsrs']);
    expect(gamesIn([`${title},move`, ...rows, 'Total,rock'].join('\n'))).toEqual(['rppsrs']);
  },
);

test('--player refuses a move that has no name beside it', async () => {
  const files = { 'l.csv': 'Player,Move\nAnn,rock\n,rock\nBob,paper\n,paper' };
  expect((await run('analyse l.csv --player Ann', { files })).stderr).toContain('is empty on line 3');
});

test('a gap makes no tell, and play goes on skipping what it cannot read', async () => {
  const gappy = { files: { 'l.csv': 'rock\n???\npaper\n???\n'.repeat(50) } };
  expect((await json('analyse l.csv', gappy)).tells.filter(({ after }) => after)).toEqual([]);
  const paired = { files: { 'l.csv': `a,b\n${'rock,rock\n?,rock\n'.repeat(50)}` } };
  expect((await json('analyse l.csv --column a --against b', paired)).tells).toMatchObject([{ situation: 'always' }]);
  const { stdout, stderr } = await run('play --moves l.csv --json', { files: { 'l.csv': 'rock\nwell\n'.repeat(20) } });
  expect(JSON.parse(stdout).rounds).toHaveLength(20);
  expect(stderr).toContain('Skipped 20 cells');
});

test.each(['player,computer\nrock,paper\nscissors,paper', 'rock,paper\nscissors,paper'])(
  'play takes both sides of %j only when told to, and counts what it skips',
  async (log) => {
    const given = { files: { 'l.csv': `${log}\noops,rock` } };
    expect(await run('play --moves l.csv --json', given)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('--column all'),
    });
    expect(await json('play --moves l.csv --column 1', given)).toMatchObject({
      rounds: [{ own: 'rock' }, { own: 'scissors' }],
      skipped: 1,
    });
    expect((await json('play --moves l.csv --column all', given)).rounds).toHaveLength(5);
  },
);

test('play names the computer, and a seed repeats a strategy that calls Math.random', async () => {
  const source = `const { random } = Math; const start = Math.floor(random() * 3);
    export const nextMove = () => ['rock', 'paper', 'scissors'][(start + Math.floor(random() * 2)) % 3];`;
  const given = { files: { 'dice.mjs': source, 'l.csv': 'rock\n'.repeat(40) } };
  const lines = ['play --moves l.csv --ai Robo=./dice.mjs', 'arena ./dice.mjs ./dice.mjs easy --rounds 30 --matches 2'];
  const outputs = (seed) => Promise.all(lines.map(async (line) => (await run(`${line} --seed ${seed}`, given)).stdout));
  const first = await outputs(1);
  expect(first[0]).toMatch(/Robo: \w+\. .* Robo\n/);
  expect(await outputs(1)).toEqual(first);
  expect((await outputs(2))[0]).not.toBe(first[0]);
});
