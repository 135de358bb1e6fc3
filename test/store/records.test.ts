import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createApp } from '../../src/app/create-app.js';
import { openDuel, openSolo } from '../../src/app/matches/open.js';
import { act, pickMove } from '../../src/app/matches/play.js';
import { pickAgainstAi } from '../../src/app/matches/play-ai.js';
import { boardPage } from '../../src/app/records/leaderboard.js';
import { CHANGE_SLOTS, noteChange } from '../../src/app/records/place.js';
import { seededRandom } from '../../src/game/random.js';
import { TestClock } from '../support/clock.js';
import { testStore } from '../support/databases.js';
import { expectRecordsToAddUp } from '../support/recount.js';

let requests = 0;
const person = (id) => ({ kind: 'person', id: `${id}`, name: `P${id}`, username: `p${id}` });
const caller = (id) => ({ requestId: `${++requests}`, place: 'g1', channelId: '1', person: person(id) });

/** Plays the rounds given, and has the first player forfeit if they do not end it. */
async function playMatch(app, { first, other, firstTo, rounds }) {
  const terms = { rules: 'classic', firstTo, pickMs: 1000 };
  const isSolo = typeof other === 'string';
  const second = (first + other) % 5;
  const { value } = await (isSolo
    ? openSolo(app, caller(first), { ...terms, ai: other })
    : openDuel(app, caller(first), terms));
  const { id } = value.stored.match;
  if (!isSolo) await act(app, caller(second), id, 'join');
  for (const [round, [own, reply]] of rounds.entries()) {
    await (isSolo ? pickAgainstAi : pickMove)(app, caller(first), { matchId: id, round, position: own });
    if (!isSolo) await pickMove(app, caller(second), { matchId: id, round, position: reply });
  }
  await act(app, caller(first), id, 'forfeit');
}

const anyMatch = fc.record({
  first: fc.nat(4),
  other: fc.constantFrom(1, 1, 1, 2, 'mix', 'master'),
  firstTo: fc.integer({ min: 1, max: 2 }),
  rounds: fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { maxLength: 5 }),
  hoursLater: fc.constantFrom(0.1, 0.1, 0.1, 0.1, 9),
});

test('after random matches, records, history and boards equal a plain recount', async () => {
  const property = fc.asyncProperty(fc.array(anyMatch, { minLength: 20, maxLength: 50 }), async (matches) => {
    const clock = new TestClock();
    const store = await testStore();
    const app = createApp(store, { now: clock.now, after: () => () => {} }, seededRandom(1));
    for (const [index, match] of matches.entries()) {
      clock.skip(match.hoursLater * 3_600_000);
      await playMatch(app, match);
      // Checking as we go also tests boards that are kept up to date rather than loaded afresh.
      if (index % 10 === 0) await expectRecordsToAddUp(store, app);
    }
    expect(await expectRecordsToAddUp(store, app)).toHaveLength(matches.length);
    await Promise.all([store.close(), app.aiPlayers.close()]);
  });
  await fc.assert(property, { seed: 4, numRuns: 8 });
});

test('boards that have fallen too far behind are loaded afresh', async () => {
  const app = createApp(await testStore(), new TestClock(), seededRandom(1));
  const names = async () => (await boardPage(app, caller(0), 'wins', 'all', 0)).value.rows.map(({ name }) => name);
  expect(await names()).toEqual([]);
  await playMatch(app, { first: 0, other: 1, firstTo: 1, rounds: [[0, 1]] });
  await app.store.transaction('g1', async (tx) => {
    for (let change = 0; change < CHANGE_SLOTS; change++) await noteChange(tx, 'g1', []);
  });
  expect(await names()).toEqual(['P1']);
});
