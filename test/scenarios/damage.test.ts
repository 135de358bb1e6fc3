import { join } from 'node:path';
import { expect, test } from 'vitest';
import { databaseUrl, tempFolder } from '../support/databases.js';
import { freePort } from '../support/free-port.js';
import { matrix } from '../support/matrix.js';
import { runProgram } from '../support/program.js';
import { damage, rawRecords } from '../support/raw-store.js';
import { beat, DAY, exportOf, MINUTE, stageWithBot, startDuel, textOf } from '../support/stage.js';
import { pairsDue, playGame, playToTheEnd, startTournament } from '../support/tournaments.js';
import { leaveTraces } from '../support/traces.js';

const damagedStage = async () => Object.assign(await stageWithBot(), { expectsErrors: true });
const eraseAs = (actor) => actor.run('rps-me delete').then(() => actor.press('Confirm'));

test('a damaged match affects its own players alone, and is logged and counted once', async () => {
  const stage = await damagedStage();
  const { ann, bob, cat, admin } = stage;
  const HEALTH_PORT = await freePort();
  await stage.stopBots();
  await stage.startBot({ HEALTH_PORT });
  await startDuel(ann, bob);
  await damage(stage.databaseUrl, 'table/');
  for (const player of [ann, bob]) expect(await player.press('Rock')).toContain('damaged');
  await stage.pass(5 * MINUTE);
  expect(textOf(await beat(ann, cat))).toContain('Ann wins');
  expect(await admin.run('rps-party')).toContain('1/25');
  expect((await exportOf(ann)).matches).toHaveLength(1);
  const errors = stage.log.filter((line) => line.includes('"level":50')).map((line) => JSON.parse(line));
  expect(errors).toMatchObject([{ kind: 'table', place: stage.place }]);
  const metrics = await (await fetch(`http://127.0.0.1:${HEALTH_PORT}/metrics`)).text();
  expect(metrics).toContain('rps_damaged_records_total{kind="table"} 1');
});

test.each(['standing', 'profile'])(
  'with one damaged %s the board works, and a duel ends unrated without writing over it',
  async (kind) => {
    const stage = await damagedStage();
    const { ann, bob, cat } = stage;
    await beat(ann, bob);
    const name = `${kind}/${stage.place}/0`;
    await damage(stage.databaseUrl, name);
    const before = (await rawRecords(stage.databaseUrl))[name];
    await stage.restart();
    expect(await cat.run('rps-leaderboard')).toContain('rating 1338` Bob');
    expect(textOf(await beat(cat, ann))).toMatch(/Cat wins 1–0[\s\S]*Unrated.*damaged/);
    expect(await cat.run('rps-history')).toContain('Won 1–0');
    expect((await exportOf(ann)).places).toMatchObject([{ damaged: true }]);
    expect((await rawRecords(stage.databaseUrl))[name]).toBe(before);
  },
);

test('a tournament goes on past a damaged match', async () => {
  const stage = await damagedStage();
  const players = stage.crowd(4);
  const card = await startTournament(stage.ann, players);
  const [winner, loser] = pairsDue(stage, players)[0];
  await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
  await stage.pass(MINUTE);
  await damage(stage.databaseUrl, 'table/');
  await stage.pass(MINUTE);
  await playToTheEnd(stage, players);
  expect(textOf(card)).toContain('Player 1 wins the tournament');
});

test('a damaged ban is reported, holds until it is lifted, and can be', async () => {
  const stage = await damagedStage();
  const { ann, bob, cat, admin } = stage;
  await beat(ann, bob);
  await admin.run('rps-admin ban', { user: ann.id, days: 1 });
  await damage(stage.databaseUrl, 'hold/');
  await stage.pass(2 * DAY);
  expect(stage.log.join('')).toContain('"kind":"hold"');
  expect(await ann.run('rps', { opponent: cat.id })).toContain('damaged');
  await admin.run('rps-admin unban', { user: ann.id });
  expect(textOf(await beat(ann, cat))).toContain('Ann wins');
  expect(await cat.run('rps-leaderboard')).toContain('Ann');
});

test('with a damaged secret, nobody is told that a ban does not exist', async () => {
  const { ann, admin, databaseUrl: url } = await damagedStage();
  await admin.run('rps-admin ban', { user: ann.id });
  await damage(url, 'secret/hashes');
  expect(await admin.run('rps-admin unban', { user: ann.id })).toContain('damaged');
});

test.each(['table', 'result'])("a puzzle's damaged %s costs no later day's puzzle", async (kind) => {
  const stage = await damagedStage();
  const { ann } = stage;
  await ann.run('rps-daily');
  for (let round = 0; round < (kind === 'result' ? 20 : 1); round++) await ann.press('Rock');
  await damage(stage.databaseUrl, `${kind}/`);
  expect(await ann.run('rps-daily')).toContain('damaged');
  await stage.pass(DAY);
  expect(await ann.run('rps-daily')).toContain('Round 1');
});

test('damage to what an erasure left behind costs nobody else their puzzle', async () => {
  const { ann, bob, databaseUrl: url } = await damagedStage();
  await ann.run('rps-daily');
  await eraseAs(ann);
  await damage(url, 'place/anywhere');
  expect(await bob.run('rps-daily')).toContain('Round 1');
});

test("a server's damaged set-up is never written over, stops no game, and carries on once mended", async () => {
  const stage = await damagedStage();
  const { ann, bob, admin } = stage;
  await admin.run('rps-admin settings', { seasons: 'monthly' });
  await admin.run('rps-admin live-board');
  await damage(stage.databaseUrl, 'setup/', (text) => `${text}!`);
  await stage.restart();
  expect(await admin.run('rps-admin settings', { seasons: 'manual' })).toContain('damaged');
  expect(textOf(await beat(ann, bob))).toContain('Ann wins');
  expect(await ann.run('rps-tournament')).toContain('0/128');
  await stage.pass(20 * DAY);
  await damage(stage.databaseUrl, 'setup/', (text) => text.slice(0, -1));
  await stage.pass(60 * MINUTE);
  expect(await admin.run('rps-admin settings')).toMatch(/monthly\. Season 2[\s\S]*Live/);
});

test.each(['place', 'profile', 'standing'])('a damaged %s takes no match out of an export', async (kind) => {
  const { ann, bob, databaseUrl: url } = await damagedStage();
  await beat(ann, bob);
  await damage(url, `${kind}/`);
  expect(await exportOf(ann)).toMatchObject({ matches: [{ result: 'win' }], places: [{ headToHead: [{}] }] });
});

const KINDS = `table venue parties place setup season result profile standing rivalry history change player opened draft
  preferences playing titled job daily ladder hold held banned secret cup entered hosted final`;

test.each(matrix(KINDS.split(/\s+/), 2))('an erasure goes through when every %s record is damaged', async (kind) => {
  const stage = await damagedStage();
  const { leaver } = await leaveTraces(stage);
  const elsewhere = stage.admin.in(stage.discord.world.addChannel());
  await elsewhere.run('rps-admin ban', { user: leaver.id });
  await elsewhere.run('rps-admin live-board');
  await stage.stopBots();
  await damage(stage.databaseUrl, `${kind}/`, (text) => `${text}!`);
  await stage.startBot({ PICTURES: false });
  expect(await eraseAs(leaver)).toContain('erased');
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toMatch(new RegExp(`${leaver.id}|zebulon`, 'i'));
});

test('doctor finds damage and says what to do, and a backup keeps its bytes and warns', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob);
  await stage.stopBots();
  const names = [`standing/${stage.place}/0`, `profile/${stage.place}/1`];
  await damage(stage.databaseUrl, names[0]);
  await damage(stage.databaseUrl, names[1], (text) => text.replace('"matches":1', '"matches":"one"'));
  const { env } = stage;
  const { code, stdout } = await runProgram(['doctor'], { env });
  expect(code).toBe(1);
  expect(stdout.match(/^problem.*/gm)).toEqual([
    expect.stringMatching(/career.matches.*restore a backup/),
    expect.stringContaining(`WHERE key = '${names[0]}'`),
  ]);

  const file = join(tempFolder(), 'backup');
  expect((await runProgram(['backup', file], { env })).stderr).toContain('2 of its records are damaged');
  const DATABASE_URL = await databaseUrl();
  await runProgram(['restore', file], { env: { DATABASE_URL } });
  const [original, restored] = [await rawRecords(stage.databaseUrl), await rawRecords(DATABASE_URL)];
  expect(names.map((name) => restored[name])).toEqual(names.map((name) => original[name]));
});
