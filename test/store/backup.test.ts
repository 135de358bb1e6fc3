import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sqlitePath } from '../../src/store/open-store.js';
import { databaseUrl, sqliteUrl, tempFolder, testStore } from '../support/databases.js';
import { runProgram } from '../support/program.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, stageWithBot, startDuel, textOf } from '../support/stage.js';

const run = (command, file, DATABASE_URL) => runProgram([command, file], { env: { DATABASE_URL } });

test('a backup taken while people play adds up, and moves an open match from SQLite to this database and back', async () => {
  const stage = await stageWithBot(sqliteUrl());
  const { ann, bob, cat, admin } = stage;
  const card = await startDuel(cat, admin);
  await cat.press('Paper');
  const [first, second] = ['first', 'second'].map((name) => join(tempFolder(), name));
  let backedUp;
  run('backup', first, stage.databaseUrl).then((ended) => {
    backedUp = ended;
  });
  while (!backedUp) {
    await beat(ann, bob);
    await stage.pass(2100);
    await cat.press('Pick', card);
    if (stage.public.length > 40) await expect.poll(() => backedUp, { timeout: 30_000 }).toBeDefined();
  }
  expect(backedUp).toMatchObject({ code: 0, stdout: expect.stringMatching(/Backed up \d+ records/) });
  await stage.stopBots();

  const [middle, last] = [await databaseUrl(), sqliteUrl()];
  for (const [command, file, url] of [
    ['restore', first, middle],
    ['backup', second, middle],
    ['restore', second, last],
  ]) {
    expect(await run(command, file, url)).toMatchObject({ code: 0 });
  }
  const recordsIn = (file) =>
    `${gunzipSync(readFileSync(file))}`
      .split('\n')
      .filter((line) => line.startsWith('[') && !line.startsWith('["meta/store'));
  expect(recordsIn(second)).toEqual(recordsIn(first));
  await stage.startBot({ DATABASE_URL: middle });
  await admin.press('Rock');
  expect(textOf(card)).toContain('Cat wins 1–0');
  expect((await expectRecordsToAddUp(stage.app.store, stage.app)).length).toBeGreaterThan(1);
});

test('restore refuses a damaged file or a store that has data, and changes nothing', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  const file = join(tempFolder(), 'backup');
  await run('backup', file, stage.databaseUrl);
  const bytes = readFileSync(file);
  const text = `${gunzipSync(bytes)}`;
  expect(await run('restore', file, stage.databaseUrl)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already has data'),
  });

  const empty = await databaseUrl();
  const damaged = [
    [bytes.subarray(0, -20), 'damaged'],
    [gzipSync(text.replace('Ann', 'Eve')), 'damaged'],
    [gzipSync(text.replace(/.*\n$/, '')), 'cut short'],
    [gzipSync(text.replace(/"format":\d+/, '"format":99')), 'newer release'],
    ['hello', 'not a backup'],
  ];
  for (const [content, cause] of damaged) {
    writeFileSync(file, content);
    expect(await run('restore', file, empty)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`^Cannot restore .*${cause}.*\n$`)),
    });
  }
  expect((await run('restore', `${file}-missing`, empty)).stderr).toContain('no such file');
  expect(await (await testStore(empty)).list('')).toEqual(['meta/format', 'meta/store']);
});

test('backup overwrites nothing but a backup, and makes no store', async () => {
  const url = sqliteUrl();
  expect((await run('backup', 'out', url)).stderr).toContain('There is no store');
  expect(existsSync(sqlitePath(url))).toBe(false);
  await testStore(url);
  expect((await run('backup', sqlitePath(url), url)).stderr).toContain('is not a backup');
  expect((await run('backup', 'no/such/folder', url)).stderr).toContain('no such file or folder');
});

test('neither doctor nor backup makes a store, and no store overwrites the backup of another', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  const file = join(tempFolder(), 'good.backup');
  await run('backup', file, stage.databaseUrl);
  const good = readFileSync(file);

  const wrong = await databaseUrl();
  await runProgram(['doctor'], { env: { ...stage.env, DATABASE_URL: wrong } });
  for (const _try of [1, 2])
    expect(await run('backup', file, wrong)).toMatchObject({ code: 1, stderr: expect.stringContaining('no store at') });
  await testStore(wrong);
  expect(await run('backup', file, wrong)).toMatchObject({ code: 1, stderr: expect.stringContaining('another store') });
  expect(readFileSync(file)).toEqual(good);
  for (const _time of [1, 2]) expect((await run('backup', `${file}-2`, wrong)).stdout).toContain('0 records');
  expect((await run('backup', file, stage.databaseUrl)).code).toBe(0);
});
