import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeValues } from '../../src/store/database.js';
import { openDatabase, openStore, openUpgraded } from '../../src/store/open-store.js';
import { databaseUrl, tempFolder } from '../support/databases.js';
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
  const opened = await Promise.all([1, 2].map(() => openUpgraded(url)));
  await Promise.all(opened.map(({ database }) => database.close()));
  expect(opened.map(({ migrated }) => migrated?.from).sort()).toEqual([1, undefined]);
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

test('the bot first writes a private backup in the old format, logs where, and deletes it after 7 days', async () => {
  const stage = await emptyStage(await inFormat1());
  const BACKUP_DIR = tempFolder();
  await stage.startBot({ BACKUP_DIR });
  const backup = join(
    BACKUP_DIR,
    readdirSync(BACKUP_DIR).find((name) => name.endsWith('before-upgrade.backup')),
  );
  expect(stage.log.join()).toContain('Upgraded the store from format 1');
  expect(stage.log.join()).toContain(backup);
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  const [header, ...lines] = `${gunzipSync(readFileSync(backup))}`
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(header.format).toBe(1);
  expect(lines.slice(0, -1).filter(([name]) => name !== 'meta/store')).toEqual(RECORDS);
  await stage.pass(6.9 * DAY);
  await stage.stopBots();
  expect(existsSync(backup)).toBe(true);
  stage.clock.skip(0.2 * DAY);
  await stage.startBot({ BACKUP_DIR });
  await stage.stopBots();
  expect(existsSync(backup)).toBe(false);
});

test('if that backup cannot be written, nothing changes', async () => {
  const { env, databaseUrl: url } = await emptyStage(await inFormat1());
  const before = await rawRecords(url);
  const BACKUP_DIR = join(tempFolder(), 'backups');
  writeFileSync(BACKUP_DIR, 'A file is in the way.');
  expect(await runProgram(['serve'], { env: { ...env, BACKUP_DIR } })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^The store is unchanged, .*a file is in the way\.\n$/),
  });
  expect(await rawRecords(url)).toEqual(before);
});
