import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { openDuel } from '../../src/app/matches/open.js';
import { act } from '../../src/app/matches/play.js';
import { erase } from '../../src/app/privacy/erase.js';
import { sqlitePath } from '../../src/store/open-store.js';
import { beat, MINUTE, stageWithBot } from '../support/stage.js';
import { leaveTraces } from '../support/traces.js';

function bytesOf({ databaseUrl }) {
  const folder = dirname(sqlitePath(databaseUrl));
  return readdirSync(folder)
    .map((file) => readFileSync(join(folder, file), 'latin1'))
    .join('');
}

test('erasure reaches the bytes of the SQLite file and its log', async () => {
  const stage = await stageWithBot();
  const { leaver } = await leaveTraces(stage);
  expect(bytesOf(stage)).toContain(leaver.id);
  await leaver.run('rps-me delete');
  await leaver.press('Confirm');
  expect(bytesOf(stage).match(new RegExp(`${leaver.id}|zebulon`, 'gi'))).toBeNull();
});

test('it does so in a file whose pages have been split and merged many times', async () => {
  const stage = await stageWithBot();
  const { app, place } = stage;
  const people = Array.from({ length: 400 }, (_, index) => ({
    kind: 'person',
    id: `7${(index * 7919) % 1000}7777777${index}x`,
    name: `Name${index}x`,
    username: 'u',
  }));
  let requests = 0;
  const callerFor = (person) => ({ requestId: `${++requests}`, place, channelId: '1', person });
  await Promise.all(
    Array.from({ length: 1200 }, async (_, index) => {
      const [first, second] = [people[index % 400], people[(index * 7 + 1) % 400]];
      const { value } = await openDuel(app, callerFor(first), { rules: 'classic', firstTo: 1, pickMs: 60_000 });
      for (const action of ['join', 'forfeit']) await act(app, callerFor(second), value.stored.match.id, action);
    }),
  );
  await stage.pass(60_000);
  const leavers = people.filter((_, index) => index % 10 === 0);
  await Promise.all(leavers.map(({ id }) => erase(app, id)));
  await stage.pass(10 * MINUTE);
  const bytes = bytesOf(stage);
  expect(bytes).toContain(people[1].id);
  expect(leavers.filter(({ id, name }) => bytes.includes(id) || bytes.includes(name))).toEqual([]);
});

test('a user with no data causes no scrub, and erasures within ten minutes share one', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  const scrub = vi.spyOn(stage.app.store, 'scrub');
  const eraseAs = (actor) => actor.run('rps-me delete').then(() => actor.press('Confirm'));
  expect(await eraseAs(cat)).toContain('erased');
  await stage.pass(2 * MINUTE);
  expect(scrub.mock.calls).toHaveLength(0);
expect(bytesOf(stage).includes(cat.id)).toBe(false);
  for (const _time of [1, 2, 3]) {
    await beat(ann, bob);
    await eraseAs(ann);
    await stage.pass(2 * MINUTE);
  }
  expect(scrub).toHaveBeenCalledTimes(1);
  for (const _wait of [1, 2, 3]) await stage.pass(5 * MINUTE);
  expect(scrub.mock.calls).toHaveLength(2);
expect(bytesOf(stage).includes(ann.id)).toBe(false);
});
