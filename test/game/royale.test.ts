import { expect, test } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { closeRound, withPlayers } from '../../src/game/royale/close-round.js';
import { addPick, headcountOf } from '../../src/game/royale/pick.js';
import { createRoyale } from '../../src/game/royale/royale.js';
import { standingOf } from '../../src/game/royale/standing.js';
import { recountRoyale } from '../support/royales.js';

const LABELS = ['Rock', 'Paper', 'Scissors'];
const person = (number) => ({ kind: 'person', id: `${number}`, name: `P${number}`, username: `p${number}` });
const names = ({ named }) => named.map(({ name }) => name).join(' ');

class Game {
  readonly players = new Map();
  royale;

  constructor(hearts = 3, rules = 'classic') {
    this.royale = createRoyale({ rules, hearts, pickMs: 20_000 });
  }

  pick(number, position, round = this.royale.rounds.length) {
    const added = addPick(this.royale, this.players.get(number), { by: person(number), round, position });
    if (!added.ok) return added.reason;
    this.royale = added.value.royale;
    this.players.set(number, added.value.player);
  }

  /** Each round has a letter for each player, or - for no pick. */
  play(...rounds: string[]) {
    for (const moves of rounds) {
      for (const [number, letter] of [...moves].entries()) if (letter !== '-') this.pick(number, 'RPS'.indexOf(letter));
      this.royale = closeRound(this.royale, [...this.players.values()]);
    }
    return this;
  }

  get hearts() {
    return [...this.players].sort(([a], [b]) => a - b).map(([, player]) => standingOf(this.royale, player).hearts);
  }
}

test.each([
  ['the move that beats the most', 'RRRPS', [2, 2, 2, 3, 2]],
  ['each move that shares the best score', 'RRRSSP', [3, 3, 3, 2, 2, 3]],
  ['everyone, when all are level', 'RPS', [3, 3, 3]],
  ['everyone, when all pick the same', 'SS', [3, 3]],
])('%s is safe', (_, moves, hearts) => {
  expect(new Game().play(moves).hearts).toEqual(hearts);
});

test('a missed pick costs a heart, a latecomer pays for each round missed, and an unplayed round is free', () => {
  expect(new Game().play('RRR', 'RR-').hearts).toEqual([3, 3, 2]);
  expect(new Game().play('RR--', 'RRR-', 'RRRR').hearts).toEqual([3, 3, 2, 1]);
  expect(new Game().play('RR-', '---', 'RRR').hearts).toEqual([3, 3, 2]);
});

test('two unplayed rounds in a row call it off, whatever those who are out pick', () => {
  expect(new Game(1).play('PPR', '--R', 'RR-', '--R').royale.ending).toBeUndefined();
  expect(new Game(1).play('PPR', '--R', '--P').royale.ending).toEqual({ calledOff: 'nobody-picked' });
});

test('those who are out are scored against the crowd, and are not part of it', () => {
  const { royale } = new Game(1).play('PPRRR', 'RRPPS', 'SSRPP', 'PRSRR');
  expect(royale.rounds[1]).toEqual({ counts: [['rock', 2]], safe: ['rock', 'paper'], wentOut: 0 });
  const { ranks, readers, players } = royale.ending.podium;
  expect(ranks.map((group) => [group.rank, names(group)])).toEqual([
    [1, 'P0'],
    [2, 'P1'],
    [3, 'P2 P3 P4'],
  ]);
  expect(players).toEqual(5);
  expect(names(readers)).toEqual('P1');
  expect(readers.safeRounds).toEqual(3);
});

test('someone who came too late for a heart has no rank', () => {
  const { podium } = new Game(2).play('PPR-', 'PPR-', 'PR-S', 'RP-S', 'PR-S').royale.ending;
  expect(podium.players).toEqual(3);
  expect(podium.ranks.map(names)).toEqual(['P0', 'P1', 'P2']);
});

test('the best reader is whoever, after the winner, was safe most often, in or out', () => {
  const { ranks, readers } = new Game(2).play('PPRR', 'PPRR', 'PRPP', 'PPPR', 'PRPP').royale.ending.podium;
  expect(ranks.map(names)).toEqual(['P0', 'P1', 'P2 P3']);
  expect(names(readers)).toEqual('P1 P2');
  expect(readers.safeRounds).toEqual(3);
  expect(new Game(1).play('PR').royale.ending.podium.readers).toBeUndefined();
});

test('after 30 rounds those with the most hearts share the win, and no group names more than ten', () => {
  const game = new Game().play(`${'P'.repeat(50)}RRR`, `${'P'.repeat(51)}RR`, `${'P'.repeat(52)}R`);
  game.play(...Array(26).fill('R'.repeat(53)));
  expect(game.royale.ending).toBeUndefined();
  const { ranks } = game.play('R'.repeat(53)).royale.ending.podium;
  expect(ranks).toMatchObject([{ rank: 1, count: 50, named: { length: 10 } }]);
});

test('a pick is final, belongs to its round, and the 5,001st player is turned away', () => {
  const game = new Game();
  for (let number = 0; number < 5000; number++) game.pick(number, number % 3);
  expect(game.pick(0, 1)).toEqual('already-picked');
  expect(game.pick(5000, 1)).toEqual('royale-full');
  expect(game.pick(1, 3)).toEqual('unknown-move');
  game.play('');
  expect(game.pick(0, 1, 0)).toEqual('pick-late');
  expect(game.pick(0, 1)).toEqual(undefined);
  expect(game.pick(5000, 1)).toEqual('royale-full');
});

test('the last one left wins when the others are taken out, but not in the lobby', () => {
  const lobby = new Game();
  lobby.pick(0, 0);
  expect(withPlayers(lobby.royale, [...lobby.players.values()]).ending).toBeUndefined();
  const { royale, players } = new Game().play('RP');
  expect(names(withPlayers(royale, [players.get(0)]).ending.podium.ranks[0])).toBe('P0');
});

test.each([1, 2, 3, 4, 5, 6])('with seed %i, careless players end as a plain recount says', (seed) => {
  const random = seededRandom(seed);
  const hearts = 1 + (seed % 5);
  const game = new Game(hearts);
  const rounds = [];
  while (!game.royale.ending) {
    const picks = new Map();
    for (let number = 0; number < 12 * seed; number++)
      if (random() < 0.85) picks.set(number, LABELS[Math.floor(random() * 3)]);
    for (const [number, label] of picks) game.pick(number, LABELS.indexOf(label));
    const { lastFew, ...running } = game.royale.headcount;
    expect(headcountOf(game.royale, [...game.players.values()])).toMatchObject({
      ...running,
      lastFew: { length: lastFew.length },
    });
    rounds.push(picks);
    game.play('');
    const recount = recountRoyale(rounds, hearts);
    expect(game.hearts).toEqual([...recount.hearts].sort(([a], [b]) => a - b).map(([, left]) => left));
    expect(game.royale.headcount.left).toBeGreaterThan(0);
  }
  expect(game.royale.ending.podium.ranks[0].count).toBe(1);
});
