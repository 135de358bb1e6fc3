import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { KeyvSqlite } from '@keyv/sqlite';
import { test } from 'vitest';
import { sqlitePath } from '../../src/store/open-store.js';
import { expectToRideOut, serveWithHealth } from '../support/outage.js';
import { emptyStage } from '../support/stage.js';

async function start() {
  const stage = await emptyStage();
  return {
    stage,
    bot: await serveWithHealth(stage),
    connect: () => new KeyvSqlite({ uri: stage.databaseUrl, busyTimeout: 5000 }),
  };
}

test('a locked file', async () => {
  const { stage, bot, connect } = await start();
  const other = connect();
  await expectToRideOut(
    stage,
    bot,
    () => other.query('BEGIN EXCLUSIVE'),
    () => other.close(),
  );
});

test('a full disk', async () => {
  const { stage, bot } = await start();
  // With a limit on the size of its files, the process's writes fail as they do when the disk is full.
  const limitFiles = (size) => execFileSync('prlimit', [`--pid=${bot.child.pid}`, `--fsize=${size}:`]);
  await expectToRideOut(
    stage,
    bot,
    () => limitFiles(1),
    () => limitFiles('unlimited'),
  );
});

test.each([
  // File permissions would not stop root, or a file that is open already. SQLite obeys this byte of its header.
  ['a read-only file', (bytes) => bytes.fill(3, 18, 19)],
  ['a corrupt file', (bytes) => bytes.fill(0xff, 4096)],
])('%s', async (_, damage) => {
  const { stage, bot, connect } = await start();
  const path = sqlitePath(stage.databaseUrl);
  let sound;
  const breakFile = async () => {
    const other = connect();
    await other.query('PRAGMA wal_checkpoint(TRUNCATE)');
    await other.close();
    sound = readFileSync(path);
    writeFileSync(path, damage(Buffer.from(sound)), { flag: 'r+' });
  };
  await expectToRideOut(stage, bot, breakFile, () => writeFileSync(path, sound, { flag: 'r+' }));
});
