import { expect, test } from 'vitest';
import { bestForOneMove, shortestReturn, yearOfPuzzles } from '../../bench/ai/daily.js';
import { shareCleared, TRICKS } from '../../bench/ai/ladder.js';
import { replyOf } from '../../src/ai/puzzle/puzzle.js';
import { LEARNERS, scoreOf } from '../../src/ai/puzzle/solvers.js';
import { RUNGS } from '../../src/game/solo/ladder.js';

test.each(['one secret', 'another'])(
  'with %s, every puzzle of a year can be learnt and none falls to one move',
  (secret) => {
    const puzzles = yearOfPuzzles(secret);
    for (const learner of Object.values(LEARNERS)) {
      const scores = puzzles.map((puzzle) => scoreOf(learner, puzzle));
      expect(Math.min(...scores)).toBeGreaterThanOrEqual(2);
      expect(scores.reduce((total, score) => total + score) / 365).toBeGreaterThanOrEqual(7);
    }
    expect(Math.max(...puzzles.map(bestForOneMove))).toBeLessThanOrEqual(10);
    const plainCycles = puzzles.filter(
      ({ rule, later, twist }) => rule.kind === 'cycle' && !later && twist === undefined,
    );
    expect(plainCycles.length).toBeLessThanOrEqual(365 / 3);
    expect(shortestReturn(puzzles)).toBeGreaterThan(30);
    expect(yearOfPuzzles(`${secret}!`)).not.toEqual(puzzles);
  },
);

const cycle = { kind: 'cycle', moves: [0, 2] };

test.each([
  [{ rule: cycle, opening: 1 }, 'srsrsrsrsrsr'],
  [{ rule: cycle, twist: 1, opening: 0 }, 'rsrspsrsrprs'],
  [{ rule: { kind: 'reaction', delay: 2, step: 1 }, opening: 2 }, 'sspsrpsrpsrp'],
  [{ rule: { kind: 'outcome', steps: { win: 0, loss: 2, draw: 1 } }, opening: 0 }, 'rpsr'],
  [{ rule: cycle, later: { kind: 'reaction', delay: 1, step: 0 }, opening: 0 }, 'rsrsrsrsrsrp'],
])('%j answers rock, paper, scissors and so on with %s', (puzzle, replies) => {
  const rounds = [];
  while (rounds.length < replies.length) rounds.push([replyOf(puzzle, rounds), rounds.length % 3]);
  expect(rounds.map(([reply]) => 'rps'[reply]).join('')).toBe(replies);
});

test.each(RUNGS.filter(({ ai }) => ai in TRICKS))('$ai falls to its trick, and seldom to luck', (rung) => {
  expect(shareCleared(rung, 500)).toBeLessThan(0.1);
  expect(shareCleared(rung, 500, TRICKS[rung.ai])).toBeGreaterThan(0.9);
});
