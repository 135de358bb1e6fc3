import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { sqlitePath } from '../../src/store/open-store.js';
import { databaseUrl, sqliteUrl, tempFolder, testStore } from '../support/databases.js';
import { runProgram, serve } from '../support/program.js';
import { damage, rawRecords } from '../support/raw-store.js';
import { beat, confirmed, DAY, emptyStage, exportOf, MINUTE, startDuel, textOf } from '../support/stage.js';

const dailyIn = (folder) => readdirSync(folder).filter((name) => /Z\.backup$/.test(name));
const notesIn = (folder) => {
  const name = readdirSync(folder).find((found) => found.endsWith('.json'));
  return name ? readFileSync(join(folder, name), 'utf8') : '';
};

/** Ann has beaten Bob, and the daily backup has that. The host's commands read the real clock, so the bot keeps to it. */
async function backedUp(url?: string) {
  const stage = await emptyStage(url);
  const BACKUP_DIR = tempFolder();
  // A backup that is under way must end before its folder is removed.
  onTestFinished(() => stage.stopBots());
  stage.clock.skip(-60 * MINUTE);
  await stage.startBot();
  await beat(stage.ann, stage.bob);
  await stage.stopBots();
  await stage.startBot({ BACKUP_DIR });
  await expect.poll(() => stage.log.join(), { timeout: 10_000 }).toContain('Backed up');
  const host = (line, env = {}) => runProgram(line.split(' '), { env: { ...stage.env, BACKUP_DIR, ...env } });
  return { ...stage, stage, host, BACKUP_DIR, backup: join(BACKUP_DIR, dailyIn(BACKUP_DIR)[0]) };
}

test('a host who sets nothing loses the store, is told how to restore it, and plays on', async () => {
  const stage = await emptyStage();
  const { ann, bob, cat } = stage;
  const [cwd, env] = [tempFolder(), { ...stage.env, DATABASE_URL: '' }];
  const folder = join(cwd, 'data/backups');
  const first = await serve(stage, env, { cwd });
  await first.printed(/Backed up/);
  await beat(ann, bob);
  const card = await startDuel(bob, cat);
  await bob.press('Paper');
  await first.end('SIGTERM');
  // The first backup was of an empty store, so the next is due at once.
  const second = await serve(stage, env, { cwd });
  await second.printed(/Backed up/);
  await second.end('SIGKILL');

  rmSync(join(cwd, 'data/rps.sqlite'));
  const sound = readFileSync(join(folder, dailyIn(folder)[0]));
  writeFileSync(join(folder, 'rps-2099-01-01T000000Z.backup'), sound.subarray(0, -20));
  const refusal = await runProgram(['serve'], { cwd, env });
  expect(refusal).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/is missing.*move .*backups away to start afresh/),
  });
  expect(existsSync(join(cwd, 'data/rps.sqlite'))).toBe(false);
  expect((await runProgram(['doctor'], { cwd, env })).stdout).toMatch(/^problem.*is missing.*rps-bot restore/m);
  const [, command] = /"rps-bot (restore [^"]+)"/.exec(refusal.stderr);
  expect((await runProgram(command.split(' '), { cwd, env })).stdout).toMatch(/The backup is from \d{4}-/);

  await serve(stage, env, { cwd });
  await cat.press('Rock');
  expect(textOf(card)).toContain('Bob wins 1–0');
  expect(await ann.run('rps-history')).toContain('against Bob');
});

test('an empty store is a loss too, until the backups are moved away', async () => {
  const { stage, host, BACKUP_DIR } = await backedUp();
  await stage.stopBots();
  const DATABASE_URL = await databaseUrl();
  await testStore(DATABASE_URL);
  expect(await host('serve', { DATABASE_URL })).toMatchObject({ code: 1, stderr: expect.stringContaining('is empty') });
  renameSync(BACKUP_DIR, join(tempFolder(), 'old'));
  expect((await serve(stage, { DATABASE_URL, BACKUP_DIR })).output.stdout).toContain('Ready');
});

test('BACKUP_DIR=off makes no backups', async () => {
  const stage = await emptyStage(sqliteUrl());
  const cwd = tempFolder();
  const bot = await serve(stage, { BACKUP_DIR: 'off' }, { cwd });
  await beat(stage.ann, stage.bob);
  await bot.end('SIGTERM');
  expect(readdirSync(dirname(sqlitePath(stage.databaseUrl)))).toEqual(['rps.sqlite']);
  expect(readdirSync(cwd)).toEqual([]);
});

test('a restore repeats later erasures, blocks and unblocks, from a file that names no user', async () => {
  const { stage, host, BACKUP_DIR, ann, bob, cat, admin } = await backedUp();
  const server = stage.discord.world.addChannel();
  await host(`block user ${admin.id}`);
  const backup = join(tempFolder(), 'own.backup');
  await host(`backup ${backup}`);
  await confirmed(ann, 'rps-me delete');
  expect(notesIn(BACKUP_DIR)).toContain('erasure');
  // These run where the backups are not, as another shard would.
  for (const line of [`block user ${cat.id}`, `unblock user ${admin.id}`, `block server ${server.guildId}`])
    await host(line, { BACKUP_DIR: tempFolder() });
  await stage.pass(31_000);
  await stage.stopBots();
  for (const { id } of [ann, cat, admin]) expect(notesIn(BACKUP_DIR)).not.toContain(id);

  const DATABASE_URL = await databaseUrl();
  expect((await host(`restore ${backup}`, { DATABASE_URL })).stdout).toContain(
    'Applied 1 erasure, 2 blocks and 1 unblock',
  );
  expect(JSON.stringify(await rawRecords(DATABASE_URL))).not.toContain(ann.id);
  await stage.startBot({ DATABASE_URL });
  expect(await bob.run('rps-history')).toContain('a former player');
  expect(await cat.run('rps')).toContain('blocked you');
  expect(await admin.run('rps')).toContain('Round 1');
  expect(await bob.in(server).run('rps')).toContain('blocked this server');
});

test('an erasure from before the backup is not repeated, and its note goes with the last backup from before it', async () => {
  const { stage, host, BACKUP_DIR, ann, bob } = await backedUp();
  await confirmed(ann, 'rps-me delete');
  await beat(ann, bob);
  const backup = join(tempFolder(), 'own.backup');
  await host(`backup ${backup}`);
  const DATABASE_URL = await databaseUrl();
  expect((await host(`restore ${backup}`, { DATABASE_URL })).stdout).toContain('Applied 0 erasures');
  expect(JSON.stringify(await rawRecords(DATABASE_URL))).toContain(ann.id);

  const startOnNextDay = async () => {
    await stage.stopBots();
    stage.clock.skip(DAY + MINUTE);
    await stage.startBot({ BACKUP_DIR, BACKUP_KEEP: 3 });
  };
  for (const _day of [1, 2, 3]) await startOnNextDay();
  expect((await exportOf(ann)).notesForBackups).toMatchObject([{ kind: 'erasure' }]);
  await startOnNextDay();
  expect((await exportOf(ann)).notesForBackups).toBeUndefined();
  expect(notesIn(BACKUP_DIR)).not.toContain('erasure');
});

test('--replace waits for the bot to stop, and first backs up what it replaces', async () => {
  const { stage, host, BACKUP_DIR, backup, ann, cat } = await backedUp();
  await beat(ann, cat);
  await stage.pass(60 * MINUTE);
  expect(await host(`restore ${backup} --replace`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('stop it first'),
  });
  stage.clock.skip(-MINUTE);
  await stage.stopBots();

  const [, replaced] = /kept for 7 days in (.+)\.\n/.exec((await host(`restore ${backup} --replace`)).stdout);
  expect(dirname(replaced)).toBe(BACKUP_DIR);
  await stage.startBot();
  expect((await exportOf(ann)).matches).toHaveLength(1);
  await stage.stopBots();
  await host(`restore ${replaced} --replace`);
  await stage.startBot();
  expect((await exportOf(ann)).matches).toHaveLength(2);
});

test('--replace changes nothing if it cannot make that backup', async () => {
  const { stage, host, backup } = await backedUp();
  await stage.stopBots();
  const before = await rawRecords(stage.databaseUrl);
  expect((await host(`restore ${backup} --replace`, { BACKUP_DIR: backup })).code).toBe(1);
  expect(await rawRecords(stage.databaseUrl)).toEqual(before);
});

test('--replace saves a damaged SQLite file as it is', async () => {
  const { stage, host, backup, ann } = await backedUp(sqliteUrl());
  await stage.stopBots();
  const damaged = 'Not a database. '.repeat(100);
  writeFileSync(sqlitePath(stage.databaseUrl), damaged);
  expect((await host(`restore ${backup}`)).stderr).toContain('add --replace');
  const [, saved] = /kept for 7 days in (.+)\.\n/.exec((await host(`restore ${backup} --replace`)).stdout);
  expect(readFileSync(saved, 'utf8')).toBe(damaged);
  await stage.startBot();
  expect(await ann.run('rps-history')).toContain('against Bob');
});

test('a server that removed the bot after the backup is deleted 30 days after the restore', async () => {
  const { stage, host, backup } = await backedUp();
  await stage.stopBots();
  stage.discord.world.setBotIn(stage.guild, false);
  const DATABASE_URL = await databaseUrl();
  await host(`restore ${backup}`, { DATABASE_URL });
  await stage.startBot({ DATABASE_URL });
  await stage.pass(29 * DAY);
  expect(await stage.app.store.list(`result/${stage.place}/`)).toHaveLength(1);
  await stage.pass(2 * DAY);
  expect(await stage.app.store.list(`result/${stage.place}/`)).toEqual([]);
});

test('backups with no id belong to the store that finds them at the upgrade, also once it is lost', async () => {
  const [file, BACKUP_DIR] = [join(tempFolder(), 'rps.sqlite'), tempFolder()];
  const old = join(BACKUP_DIR, 'rps-2020-01-01T000000Z.backup');
  copyFileSync('test/fixtures/format-1.sqlite', file);
  copyFileSync('test/fixtures/format-1.backup', old);
  const stage = await emptyStage(`sqlite://${file}`);
  await stage.startBot({ BACKUP_DIR });
  await confirmed(stage.ann, 'rps-me delete');
  await stage.stopBots();

  const DATABASE_URL = await databaseUrl();
  const { stdout } = await runProgram(['restore', resolve(old)], { env: { DATABASE_URL, BACKUP_DIR } });
  expect(stdout).toMatch(/from 2020-01-01 00:00 UTC.\nApplied 1 erasure/);
  const later = join(BACKUP_DIR, 'rps-2020-01-02T000000Z.backup');
  copyFileSync('test/fixtures/format-2.backup', later);
  stage.clock.skip(2 * DAY);
  await stage.startBot({ DATABASE_URL, BACKUP_DIR, BACKUP_KEEP: 1 });
  await stage.stopBots();
  expect(existsSync(old)).toBe(false);
  expect(existsSync(later)).toBe(true);
  expect(dailyIn(BACKUP_DIR)).toHaveLength(2);
});

test('a restored copy that runs beside its original takes the place of none of its later backups', async () => {
  const { stage, host, BACKUP_DIR, backup } = await backedUp();
  await stage.stopBots();
  const copy = await databaseUrl();
  await host(`restore ${backup}`, { DATABASE_URL: copy });
  for (const _day of [1, 2]) {
    stage.clock.skip(2 * DAY);
    for (const DATABASE_URL of [copy, stage.databaseUrl]) {
      await stage.startBot({ DATABASE_URL, BACKUP_DIR, BACKUP_KEEP: 1 });
      await stage.stopBots();
    }
  }
  expect(dailyIn(BACKUP_DIR)).toHaveLength(2);
});

test('a note that had expired before the backup is not applied to it', async () => {
  const { stage, host, BACKUP_DIR, ann, bob } = await backedUp();
  await stage.stopBots();
  stage.clock.skip(-20 * DAY);
  stage.pressedAt.clear();
  await stage.startBot({ BACKUP_DIR });
  await confirmed(ann, 'rps-me delete');
  await beat(ann, bob);
  await stage.stopBots();
  await damage(stage.databaseUrl, 'note/');
  const backup = join(tempFolder(), 'own.backup');
  await host(`backup ${backup}`);
  expect((await host(`restore ${backup}`, { DATABASE_URL: await databaseUrl() })).stdout).toContain(
    'Applied 0 erasures',
  );
});

test('an older backup that replaces the store keeps its application, and the blocks that it had at the upgrade', async () => {
  const [file, BACKUP_DIR] = [join(tempFolder(), 'rps.sqlite'), tempFolder()];
  copyFileSync('test/fixtures/format-3.sqlite', file);
  const stage = await emptyStage(`sqlite://${file}`);
  await stage.startBot({ BACKUP_DIR });
  await stage.stopBots();
  const identityNow = async () => JSON.parse((await rawRecords(stage.databaseUrl))['meta/store']).value;
  const { id, application } = await identityNow();
  const line = ['restore', resolve('test/fixtures/format-1.backup'), '--replace'];
  expect((await runProgram(line, { env: { ...stage.env, BACKUP_DIR } })).stdout).toMatch(
    /1 block and[\s\S]*noted no erasures/,
  );
  expect(await identityNow()).toMatchObject({ id, application });
});
