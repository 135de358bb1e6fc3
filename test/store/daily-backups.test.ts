import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DailyBackups } from '../../src/program/backups/daily.js';
import { TestClock } from '../support/clock.js';
import { databaseUrl, tempFolder, testStore } from '../support/databases.js';
import { freePort } from '../support/free-port.js';
import { runProgram } from '../support/program.js';
import { beat, DAY, MINUTE, stageWithBot, textOf } from '../support/stage.js';

const made = (stage) => stage.log.filter((line) => line.includes('Backed up')).length;
const expectMade = (stage, count) => expect.poll(() => made(stage), { timeout: 10_000 }).toBe(count);
const daysIn = (folder) =>
  readdirSync(folder).flatMap((name) => /^rps-2031-01-(\d\d)T\d{6}Z\.backup$/.exec(name)?.[1] ?? []);

async function afterOneDuel() {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  await stage.stopBots();
  return stage;
}

test('one of two processes backs up each day, keeps the newest, and deletes only files that it named', async () => {
  const stage = await afterOneDuel();
  const settings = { BACKUP_DIR: tempFolder(), BACKUP_KEEP: 2 };
  const others = ['notes.txt', 'rps-2020-01-01.backup', 'rps-2020-01-01T000000Z.backup.keep'];
  for (const name of others) writeFileSync(join(settings.BACKUP_DIR, name), 'Mine');
  await Promise.all([stage.startBot(settings), stage.startBot(settings)]);
  await expectMade(stage, 1);
  for (const count of [2, 3]) {
    await stage.pass(DAY + MINUTE);
    await expectMade(stage, count);
  }
  await stage.stopBots();
  await stage.startBot(settings);
  await stage.stopBots();
  expect(made(stage)).toBe(3);
  expect(daysIn(settings.BACKUP_DIR)).toEqual(['16', '17']);
  stage.clock.skip(3 * DAY);
  await stage.startBot(settings);
  await expectMade(stage, 4);
  expect(daysIn(settings.BACKUP_DIR)).toEqual(['17', '20']);
  expect(readdirSync(settings.BACKUP_DIR)).toEqual(expect.arrayContaining(others));

  const DATABASE_URL = await databaseUrl();
  await runProgram(['restore', join(settings.BACKUP_DIR, readdirSync(settings.BACKUP_DIR).at(-1))], {
    env: { DATABASE_URL },
  });
  await stage.stopBots();
  await stage.startBot({ DATABASE_URL });
  expect(await stage.ann.run('rps-history')).toContain('against Bob');
});

test("two stores in one folder each keep their own backups, and neither deletes or overwrites the other's", async () => {
  const settings = { BACKUP_DIR: tempFolder(), BACKUP_KEEP: 1 };
  const [first, second] = [await afterOneDuel(), await afterOneDuel()];
  second.clock.skipped = first.clock.skipped;
  await Promise.all([first.startBot(settings), second.startBot(settings)]);
  await Promise.all([expectMade(first, 1), expectMade(second, 1)]);
  for (const count of [2, 3]) {
    await second.pass(DAY + MINUTE);
    await expectMade(second, count);
  }
  expect(daysIn(settings.BACKUP_DIR)).toEqual(['15', '17']);
});

test('a failure is logged and counted, stops no play, and is tried again', async () => {
  const stage = Object.assign(await afterOneDuel(), { expectsErrors: true });
  const BACKUP_DIR = join(tempFolder(), 'backups');
  writeFileSync(BACKUP_DIR, 'A file is in the way.');
  const HEALTH_PORT = await freePort();
  await stage.startBot({ BACKUP_DIR, HEALTH_PORT });
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins');
  expect(stage.log.join('')).toContain('daily backup to BACKUP_DIR failed');
  expect(await (await fetch(`http://127.0.0.1:${HEALTH_PORT}/metrics`)).text()).toContain(
    'rps_backup_failures_total 1',
  );
  rmSync(BACKUP_DIR);
  await stage.pass(10 * MINUTE);
  await expectMade(stage, 1);
});

test.each([
  ['is slow keeps its claim', (clock) => clock.skip(MINUTE), 'first'],
  ['is frozen past its claim leaves the backup to the other', (clock) => (clock.skipped += MINUTE), 'second'],
])('a process that %s', async (_, passMinute, expected) => {
  const { databaseUrl: url } = await afterOneDuel();
  const [store, folder, events] = [await testStore(url), tempFolder(), []];
  const clocks = [new TestClock(), new TestClock()];
  let resume;
  const stalled = new Promise((resolve) => {
    resume = resolve;
  });
  // The first process's second transaction is the one that publishes its backup.
  let transactions = 0;
  const stalling = {
    get: (key) => store.get(key),
    transaction: (...given) =>
      ++transactions === 2 ? stalled.then(() => store.transaction(...given)) : store.transaction(...given),
  };
  const [first, second] = ['first', 'second'].map((name, index) => {
    const plan = { url, folder, keep: 2, onDone: () => events.push(name), onError: (error) => events.push(error) };
    return new DailyBackups([stalling, store][index], clocks[index], plan);
  });
  first.start();
  await vi.waitFor(() => expect(transactions).toBe(2), 10_000);
  for (let minute = 0; minute < 15; minute++) {
    for (const clock of clocks) passMinute(clock);
    await store.check();
  }
  second.start();
  await second.stop();
  resume();
  await first.stop();
  expect(events).toEqual([expected]);
  expect(readdirSync(folder)).toHaveLength(1);
});
