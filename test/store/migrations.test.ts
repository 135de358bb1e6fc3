import { existsSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeValues } from '../../src/store/database.js';
import { openDatabase, openStore, sqlitePath } from '../../src/store/open-store.js';
import { databaseUrl, onPostgres } from '../support/databases.js';
import { runProgram } from '../support/program.js';
import { damage, rawRecords } from '../support/raw-store.js';
import { DAY, emptyStage, exportOf } from '../support/stage.js';

const RECORDS = `${gunzipSync(readFileSync('test/fixtures/format-1.backup'))}`
  .trim()
  .split('\n')
  .slice(1, -1)
  .map((line) => JSON.parse(line));

async function write(url, records) {
  const database = await openDatabase(url);
  await database.write('test', (connection) => writeValues(connection, records)).finally(() => database.close());
}

async function inFormat1(more = []) {
  const url = await databaseUrl();
  await write(url, [['meta/format', 1], ...RECORDS, ...more]);
  return url;
}

test('two processes that start together migrate once, and doctor and backup never do', async () => {
  const url = await inFormat1();
  const { env } = await emptyStage(url);
  expect((await runProgram(['doctor'], { env })).stdout).toMatch(/^note .*format 1/m);
  expect(await runProgram(['backup', 'b'], { env })).toMatchObject({ code: 0, stderr: '' });
  const opened = [];
  const stores = await Promise.all(
    [1, 2].map(() => openStore(url, { onOpened: ({ migrated }) => opened.push(migrated?.from) })),
  );
  await Promise.all(stores.map((store) => store.close()));
  expect(opened.sort()).toEqual([1, undefined]);
  expect((await runProgram(['doctor'], { env })).stdout).not.toMatch(/^problem|format 1/m);
});

test('stats keep move ids, and the export still gives their names', async () => {
  const stage = await emptyStage(await inFormat1());
  await stage.startBot();
  const profiles = Object.entries(await rawRecords(stage.databaseUrl)).filter(([name]) => name.startsWith('profile/'));
  expect(profiles.join()).toContain('{"id":"paper","count":');
  expect(profiles.join()).not.toContain('Paper');
  const before = RECORDS.find(([, value]) => value.person?.id === stage.ann.id)[1].career;
  expect((await exportOf(stage.ann)).places[0].career).toEqual({
    ...before,
    movesByRules: [
      { id: 'rock', count: 2, rules: 'classic' },
      { id: 'paper', count: 1, rules: 'classic' },
    ],
  });
});

test("afterwards the database refuses the old release's games and erasures", async () => {
  const url = await inFormat1();
  await (await openStore(url)).close();
  const old = ['table/', 'venue/'].map((prefix) => RECORDS.find(([name]) => name.startsWith(prefix)));
  for (const record of [...old, ['erasing/1', true], ['meta/probe', 1]])
    await expect(write(url, [record])).rejects.toThrow(/upgraded/);
});

test('a damaged record and an unfinished erasure come through', async () => {
  const annId = '100000000000000001';
  const url = await inFormat1([[`erasing/${annId}`, true]]);
  await damage(url, 'table/');
  const stage = Object.assign(await emptyStage(url), { expectsErrors: true });
  await stage.startBot();
  expect(JSON.stringify(await rawRecords(url))).not.toContain(annId);
});

test('SQLite keeps a private copy from before, logs where, and deletes it after 7 days', async () => {
  const stage = await emptyStage(await inFormat1());
  await stage.startBot();
  const copy = `${sqlitePath(stage.databaseUrl)}.format-1`;
  expect(stage.log.join()).toContain('Upgraded the store from format 1');
  expect([stage.log.join().includes(copy), existsSync(copy)]).toEqual([!onPostgres, !onPostgres]);
  if (onPostgres) return;
  expect(statSync(copy).mode & 0o777).toBe(0o600);
  expect(Object.keys(await rawRecords(`sqlite://${copy}`))).toHaveLength(RECORDS.length + 1);
  await stage.pass(6.9 * DAY);
  expect(existsSync(copy)).toBe(true);
  await stage.pass(0.2 * DAY);
  expect(existsSync(copy)).toBe(false);
});
