import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { makerOf } from '../../src/store/define-key.js';
import { titledKey } from '../../src/store/keys.js';
import { damage, rawRecords } from '../support/raw-store.js';
import { beat, exportOf, MINUTE, stageWithBot, startDuel, textOf } from '../support/stage.js';
import { leaveTraces } from '../support/traces.js';

async function dump({ store }) {
  const names = await store.list('');
  return JSON.stringify([names, await store.getMany(names.map((name) => ({ name, schema: z.unknown() })))]);
}

test("an export holds the caller's matches in every place, and nobody else's secret", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const dm = stage.discord.world.addChannel('dm');
  await beat(ann, bob);
  await beat(bob.in(dm), ann.in(dm));
  await startDuel(ann, bob);
  await bob.press('Scissors');
  const data = await exportOf(ann);
  expect(ann.wasToldPrivately).toBe(true);
  expect(data.matches).toMatchObject([
    { id: expect.any(String), result: 'loss', rounds: [{ own: 'rock', other: 'paper', outcome: 'loss' }] },
    { id: expect.any(String), result: 'win', rounds: [{ own: 'paper', other: 'rock', outcome: 'win' }] },
  ]);
  expect(data.places).toMatchObject([
    { name: 'Ann', career: { matches: 1 } },
    { standing: { rating: { matches: 1 } } },
  ]);
  expect(JSON.stringify(data)).not.toMatch(new RegExp(`scissors|${bob.id}`));
  expect((await exportOf(bob)).inPlay).toContainEqual(expect.objectContaining({ pick: 'scissors' }));
});

test('an export past the size limit is compressed, and then split', async () => {
  const stage = await stageWithBot();
  const { ann, bob, discord } = stage;
  for (let match = 0; match < 24; match++) await beat(ann, bob);
  await stage.pass(60_000);
  const { matches } = await exportOf(ann);
  const partsUnder = async (limit) => {
    discord.world.fileSizeLimit = limit;
    await ann.run('rps-me export');
    const files = [ann.last.original, ...ann.last.followUps].flatMap((message) => message.files);
    expect(files.flatMap(({ data }) => JSON.parse(`${gunzipSync(data)}`).matches)).toEqual(matches);
    return files;
  };
  const [whole, ...more] = await partsUnder(5000);
  expect(more).toEqual([]);
  expect((await partsUnder(whole.data.length - 50)).length).toBeGreaterThan(1);
});

test('erasure forfeits open matches, removes every trace, and leaves opponents their records', async () => {
  const stage = await stageWithBot();
  const { bob } = stage;
  const { leaver, openCard } = await leaveTraces(stage);
  await leaver.run('rps-me delete');
  expect(await dump(stage.app)).toContain(leaver.id);
  expect(await leaver.press('Confirm')).toContain('erased');

  expect(await dump(stage.app)).not.toMatch(new RegExp(`${leaver.id}|${leaver.user.name}`, 'i'));
  expect(textOf(openCard)).toMatch(/Bob wins by forfeit\na former player/);
  expect(await bob.run('rps-history')).toContain('Lost 0–1 against a former player');
  expect(await bob.run('rps-leaderboard', { season: 1 })).toMatch(
    /a rank.\n`rating \d+` \*\*Bob\*\*\n`rating \d+` Cat\n-#/,
  );
  expect(await bob.run('rps-leaderboard')).not.toContain(leaver.user.name);
  expect(await bob.press('Rematch', openCard)).toContain("isn't around");
  expect(await exportOf(leaver)).toMatchObject({ matches: [], places: [], inPlay: [], challenges: true });
});

test('a match goes altogether once both its players have erased their data', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  for (const [player, left] of [
    [stage.ann, 1],
    [stage.bob, 0],
  ]) {
    await player.run('rps-me delete');
    await player.press('Confirm');
    expect(await stage.app.store.list('result/')).toHaveLength(left);
  }
});

test('an erasure that was interrupted is finished after a restart', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const { leaver } = await leaveTraces(stage);
  const { store } = stage.app;
  const transaction = store.transaction.bind(store);
  vi.spyOn(store, 'transaction').mockImplementation((place, work) =>
    place === stage.place ? Promise.reject(new Error('The disk is full.')) : transaction(place, work),
  );
  await leaver.run('rps-me delete');
  expect(await leaver.press('Confirm')).toContain('went wrong');
  await stage.restart(MINUTE);
  expect(await dump(stage.app)).not.toContain(leaver.id);
});

test('two opponents who erase at once leave no result behind', async () => {
  const stage = await stageWithBot();
  const players = [stage.ann, stage.bob];
  for (const _match of [1, 2, 3]) await beat(...players);
  for (const player of players) await player.run('rps-me delete');
  await Promise.all(players.map((player) => player.press('Confirm')));
  expect(await stage.app.store.list('result/')).toEqual([]);
});

test("export and erasure read nobody else's open matches", async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  await stage.cat.run('rps');
  const [others] = await stage.app.store.list(`playing/${stage.cat.id}/`);
  const spies = ['get', 'getMany', 'list'].map((method) => vi.spyOn(stage.app.store, method));
  await exportOf(stage.ann);
  await stage.ann.run('rps-me delete');
  await stage.ann.press('Confirm');
  const asked = spies.flatMap((spy) => spy.mock.calls.flat(2)).map((key) => key.name ?? key);
  expect(asked.length).toBeGreaterThan(10);
  expect(asked.filter((name) => name.includes(others.split('/')[2]) || /^(table|venue)\/$/.test(name))).toEqual([]);
});

test('challenges can be turned off and on', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  expect(await bob.run('rps-me challenges')).toContain('**off**');
  expect(await ann.run('rps', { opponent: bob.id })).toContain('turned challenges off');
  expect(stage.public).toEqual([]);
  expect(await bob.run('rps-me challenges', { allow: false })).toContain('**off**');
  expect(await bob.run('rps-me challenges')).toContain('**on**');
  expect(textOf(await beat(ann, bob))).toContain('Ann wins');
});

test('a chosen language, and the one kept with a match in a DM, are exported and erased', async () => {
  const stage = await stageWithBot();
  stage.looksForEnglish = false;
  const dm = stage.discord.world.addChannel('dm');
  const [ann, bob] = [stage.ann.in(dm), stage.bob.in(dm)];
  await beat(ann, bob);
  await ann.run('rps-me language', { language: 'de' });
  expect(await exportOf(ann)).toMatchObject({ language: 'de', matches: [{ language: 'en' }] });
  await ann.run('rps-me delete');
  await ann.press('Bestätigen');
  expect((await exportOf(ann)).language).toBeUndefined();
  expect((await exportOf(bob)).matches[0].language).toBeUndefined();
});

test("no record that is declared to be nobody's names a person", async () => {
  const stage = await stageWithBot();
  const { leaver } = await leaveTraces(stage);
  await stage.admin.in(stage.discord.world.addChannel()).run('rps-admin ban', { user: leaver.id });
  const naming = Object.entries(await rawRecords(stage.databaseUrl))
    .filter((record) => new RegExp(`${leaver.id}|zebulon`, 'i').test(record.join()))
    .map(([name]) => makerOf(name.replace(/^by-place\/\w+\//, ''))?.ownership.owner);
  expect(new Set(naming)).toEqual(new Set(['user', 'user-in-place', 'player', 'shared']));
});

test('erasure reaches a check-in, and a title whose author release 1.0 did not note', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await beat(ann, bob, { for: 'a secret wish' });
  await damage(stage.databaseUrl, 'result/', (text) => text.replace(',"hasTitleKey":true', ''));
  await stage.app.store.transaction(stage.place, async (tx) => {
    for (const id of await tx.list(titledKey.under(ann.id, stage.place))) tx.delete(titledKey(ann.id, stage.place, id));
  });
  await bob.run('rps-tournament', { starts: '15m' });
  await ann.press('Join');
  await stage.pass(6 * MINUTE);
  await ann.press('Check in');
  await ann.run('rps-me delete');
  await ann.press('Confirm');
  expect(await dump(stage.app)).not.toMatch(new RegExp(`${ann.id}|secret wish`));
});
