import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trailAfter } from '../../src/game/ratings/lifetime-stats.js';
import { deviationAt, NEW_RATING, rate } from '../../src/game/ratings/rating.js';
import { DAY_MS } from '../../src/game/time/calendar.js';

const rating = (value, deviation) => ({ ...NEW_RATING, value, deviation });

test("matches the worked example in Glickman's paper", () => {
  const games = [
    { against: rating(1400, 30), outcome: 'win' },
    { against: rating(1550, 100), outcome: 'loss' },
    { against: rating(1700, 300), outcome: 'loss' },
  ];
  const { value, deviation } = rate(rating(1500, 200), games, 0);
  expect(Math.abs(value - 1464.06)).toBeLessThan(0.02);
  expect(Math.abs(deviation - 151.52)).toBeLessThan(0.02);
});

test("grows less certain with idle days, up to a newcomer's", () => {
  expect([0, 30, 100_000].map((days) => Math.round(deviationAt(rating(1500, 60), days * DAY_MS)))).toEqual([
    60, 83, 350,
  ]);
});

test('keeps a bounded trail that spans every match', () => {
  let trail = [];
  for (let match = 1; match <= 5000; match++) trail = trailAfter(trail, match, match);
  expect(trail.length <= 101).toBe(true);
  expect(trail[0][0]).toBe(64);
  expect(trail.at(-1)).toEqual([5000, 5000]);
});

test('however surprising a long run of results is, volatility, deviation and each change stay bounded', () => {
  const run = fc.record({
    outcome: fc.constantFrom('win', 'loss'),
    length: fc.integer({ min: 1, max: 150 }),
    gap: fc.nat(1500),
  });
  const property = fc.property(fc.array(run, { minLength: 10, maxLength: 30 }), (runs) => {
    let own = NEW_RATING;
    const seen = [];
    for (const { outcome, length, gap } of runs) {
      for (let match = 0; match < length; match++) {
        const against = rating(own.value + (outcome === 'win' ? gap : -gap), 50);
        const next = rate(own, [{ against, outcome }], 0);
        seen.push({ ...next, change: Math.abs(next.value - own.value) });
        own = next;
      }
    }
    const isBounded = ({ volatility, deviation, change }) =>
      volatility <= 0.1 && deviation >= 45 && deviation <= 350 && change < 710;
    expect(seen.find((step) => !isBounded(step))).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});
