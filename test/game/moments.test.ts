import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlightsOf } from '../../src/game/match/highlights.js';
import { momentOf } from '../../src/game/match/moments.js';
import { tierAt } from '../../src/game/ratings/tiers.js';

const ROUNDS = { w: ['paper', 'rock'], l: ['rock', 'paper'], d: ['rock', 'rock'] };

test.each([
  [2, 'w', 'match-point'],
  [2, 'wld', 'decider'],
  [2, 'wdw', 'sweep'],
  [2, 'lww', 'comeback'],
  [2, 'wll', 'comeback'],
  [2, 'wlw', undefined],
  [1, 'w', undefined],
  [5, 'llww', 'comeback'],
  [5, 'llwwd', undefined],
  [5, 'llwwlw', undefined],
  [3, 'lwww', undefined],
])('first to %i, after %s, is called %s', (firstTo, played, moment) => {
  const leaders = ['w', 'l'].flatMap((mark, seat) => (played.split(mark).length > firstTo ? seat : []));
  const phase = leaders.length > 0 ? 'over' : 'playing';
  const rounds = [...played].map((mark) => ROUNDS[mark]);
  expect(momentOf({ mode: { kind: 'duel' }, rules: 'classic', firstTo, rounds, phase, leaders, reason: 'score' })).toBe(
    moment,
  );
});

test('every highlight is true of its match, and every kind comes up', () => {
  const seen = new Set();
  const move = fc.constantFrom('rock', 'paper', 'scissors');
  const property = fc.property(fc.array(fc.tuple(move, move), { maxLength: 12 }), (rounds) => {
    const own = rounds.map(([mine]) => mine[0]).join('');
    const marks = rounds
      .map(([a, b]) => (a === b ? 'd' : ['pr', 'rs', 'sp'].includes(a[0] + b[0]) ? 'w' : 'l'))
      .join('');
    const after = (mark) =>
      [...marks.slice(0, -1)].flatMap((got, index) => (got === mark ? own[index] === own[index + 1] : []));
    for (const { kind, count, move: [letter] = '' } of highlightsOf({ rules: 'classic', rounds }, 0)) {
      seen.add(kind);
      const checks = {
        'one-move': () => own === letter.repeat(count),
        'stayed-after-wins': () => `${after('w')}` === `${Array(count).fill(true)}`,
        'switched-after-losses': () => `${after('l')}` === `${Array(count).fill(false)}`,
        'same-move-run': () => own.includes(letter.repeat(count)) && !own.includes(letter.repeat(count + 1)),
        'winning-run': () => marks.includes('w'.repeat(count)) && !marks.includes('w'.repeat(count + 1)),
        'every-point': () => [...own].filter((_, index) => marks[index] === 'w').join('') === letter.repeat(count),
        'never-played': () => own.length === count && !own.includes(letter),
        'never-repeated': () => own.length === count && !/(.)\1/.test(own),
      };
      expect(kind).toEqual(kind);
      expect(checks[kind]()).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(seen.size).toBe(8);
});

test.each([
  [1399, 'bronze'],
  [1399.6, 'silver'],
  [1500, 'gold'],
  [1749, 'platinum'],
  [1750, 'diamond'],
])('a rating of %d is %s', (rating, tier) => {
  expect(tierAt(rating)).toBe(tier);
});
