import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { pagesUnder, readValues, writeValues } from '../../src/store/database.js';
import { openDatabase } from '../../src/store/open-store.js';
import { tempFolder } from '../support/databases.js';
import { launch, serve } from '../support/program.js';
import { emptyStage } from '../support/stage.js';

async function withStore(url, work) {
  const database = await openDatabase(url);
  return database.write('test', work).finally(() => database.close());
}

/** The store's format, and the formats that its profiles are in. */
const formatsIn = (url) =>
  withStore(url, async (connection) => {
    const found = new Set();
    for await (const page of pagesUnder(connection, 'profile/'))
      for (const [, { career }] of page) if (career.moves[0]) found.add(Array.isArray(career.moves[0]) ? 1 : 2);
    return [...(await readValues(connection, ['meta/format'])), ...found];
  });

test('a migration that is killed happens whole or not at all', async () => {
  const file = join(tempFolder(), 'rps.sqlite');
  copyFileSync('test/fixtures/format-1.sqlite', file);
  const stage = await emptyStage(`sqlite://${file}`);
  await withStore(stage.databaseUrl, async (connection) => {
    const [[, profile]] = (await pagesUnder(connection, 'profile/').next()).value;
    await writeValues(
      connection,
      Array.from({ length: 30_000 }, (_, index) => [`profile/g1/${index}`, profile]),
    );
  });
  const bot = launch(['serve'], { env: stage.env });
  // The backup is made just before the first record changes.
  const folder = join(file, '../backups');
  while (!existsSync(folder) || !readdirSync(folder).some((name) => name.endsWith('.backup'))) await setTimeout(5);
  await setTimeout(100);
  await bot.end('SIGKILL');
  expect(await formatsIn(stage.databaseUrl)).toEqual([1, 1]);
  await (await serve(stage)).end('SIGKILL');
  expect(await formatsIn(stage.databaseUrl)).toEqual([4, 2]);
});
