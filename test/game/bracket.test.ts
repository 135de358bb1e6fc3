import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { layOut } from '../../src/game/tournament/bracket.js';
import { championOf, leagueTable } from '../../src/game/tournament/standings.js';
import { readyGames, winnerOf } from '../../src/game/tournament/tournament.js';

async function playOut(format, size, random) {
  let games = await layOut(format, size, []);
  for (let wave = 1; readyGames(games).length > 0; wave++) {
    const ready = readyGames(games);
    expect(new Set(ready.flatMap(({ sides }) => sides)).size).toBe(2 * ready.length);
    for (const game of ready)
      Object.assign(game, { wave, result: { winner: random() < 0.5 ? 0 : 1, score: [0, 0], played: true } });
    games = await layOut(format, size, games);
  }
  return { format, games, entrants: Array(size).fill({}), withdrawn: [] };
}

test.each([
  ['single', 1],
  ['double', 2],
])('in %s elimination everyone but the champion loses %i times', async (format, lives) => {
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 20 }), fc.nat(), async (size, seed) => {
    const tournament = await playOut(format, size, seededRandom(seed));
    const losses = tournament.entrants.map(
      (_, entrant) =>
        tournament.games.filter((game) => game.result && game.sides.includes(entrant) && winnerOf(game) !== entrant)
          .length,
    );
    expect(losses[championOf(tournament)]).toBeLessThan(lives);
    expect(losses.filter((count) => count === lives)).toHaveLength(size - 1);
  });
  await fc.assert(property, { seed: 7, numRuns: 40, examples: [[128, 1]] });
});

test.each([2, 3, 7, 16])('in a league of %i everyone meets once', async (size) => {
  const { games } = await playOut('round-robin', size, seededRandom(1));
  const meetings = games.filter(({ result }) => result).map(({ sides }) => `${sides.toSorted()}`);
  expect(meetings.length).toEqual((size * (size - 1)) / 2);
  expect(new Set(meetings).size).toEqual((size * (size - 1)) / 2);
});

test('the top seeds get the byes', async () => {
  const games = await layOut('single', 13, []);
  expect(
    games
      .filter(({ sides }) => sides.includes('bye'))
      .map(({ sides }) => sides[0])
      .sort(),
  ).toEqual([0, 1, 2]);
});

const league = (size, results) => ({
  entrants: Array(size).fill({}),
  withdrawn: [],
  games: results.map(([winner, loser, conceded]) => ({
    sides: [winner, loser],
    result: { winner: 0, score: [3, conceded], played: true },
  })),
});

test('league ties break by head to head before round difference', () => {
  const results = [
    [1, 0, 2],
    [0, 2, 0],
    [0, 3, 0],
    [1, 2, 2],
    [3, 1, 0],
    [2, 3, 2],
  ];
  expect(leagueTable(league(4, results)).map(({ entrant }) => entrant)).toEqual([1, 0, 2, 3]);
});

test('and by round difference when head to head is level', () => {
  expect(
    leagueTable(
      league(3, [
        [0, 1, 2],
        [1, 2, 1],
        [2, 0, 0],
      ]),
    ).map(({ entrant }) => entrant),
  ).toEqual([1, 2, 0]);
});
