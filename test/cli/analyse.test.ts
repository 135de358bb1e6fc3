import { expect, test } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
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
  expect([dice.tells, Math.abs(dice.master.wins - dice.master.losses) < 40]).toEqual([[], true]);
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
  ['round,player,move\n1,ann,rock\n1,bob,paper', 'names several players'],
])("never takes another's moves in silence (%#)", async (log, said) => {
  expect((await run('analyse l.csv', { files: { 'l.csv': log } })).stderr).toContain(said);
});

test('asks which column, and names them', async () => {
  const { code, stderr } = await run('analyse log.csv', { files });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/"player" \(2\) and "computer" \(3\)\. Add --column/)]);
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
