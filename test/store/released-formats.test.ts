/**
 * The fixtures were written by the release that introduced their format, and are never regenerated.
 * The button ids are the ones that release put on its messages.
 */

import { copyFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writeValues } from '../../src/store/database.js';
import { openDatabase } from '../../src/store/open-store.js';
import { databaseUrl, tempFolder } from '../support/databases.js';
import { matrix } from '../support/matrix.js';
import { runProgram } from '../support/program.js';
import { emptyStage, exportOf, MINUTE, stageWithBot, textOf, turnPings } from '../support/stage.js';

/** By format, the ids of the open tournament, duel and match against the bot. */
const OPEN_GAMES = {
  1: ['2122961482793615402', '2122961485956120630', '2122961486102921276'],
  2: ['2122959223162667054', '2122959228917252154', '2122959229219242048'],
};

async function copied(format) {
  const file = join(tempFolder(), 'rps.sqlite');
  copyFileSync(`test/fixtures/format-${format}.sqlite`, file);
  return `sqlite://${file}`;
}

async function restored(format) {
  const DATABASE_URL = await databaseUrl();
  expect(
    await runProgram(['restore', resolve(`test/fixtures/format-${format}.backup`)], { env: { DATABASE_URL } }),
  ).toMatchObject({ code: 0 });
  return DATABASE_URL;
}

/** A backup's records, not yet migrated, with some fields of each open match changed. */
async function restoredAsItWas(name, change) {
  const records = `${gunzipSync(readFileSync(`test/fixtures/format-${name}.backup`))}`
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));
  for (const [key, value] of records)
    if (key.startsWith('table/') && value.match.phase === 'playing') Object.assign(value, change(value));
  const url = await databaseUrl();
  const database = await openDatabase(url);
  await database
    .write('test', (connection) => writeValues(connection, [['meta/format', 2], ...records]))
    .finally(() => database.close());
  return url;
}

function pressOld(stage, actor, id) {
  const components = [{ type: 1, components: [{ type: 2, style: 1, label: 'Old', custom_id: id }] }];
  const draft = { body: { flags: 1 << 15, components }, uploads: [] };
  return actor.press('Old', stage.discord.world.post(stage.channel, draft, { onlyFor: actor.user }));
}

test.each([
  ['store', 1, copied],
  ['backup', 1, restored],
  ['store', 2, copied],
  ['backup', 2, restored],
])('a %s in format %i opens whole, and its open games play on', async (_, format, prepare) => {
  const [TOURNAMENT, DUEL, SOLO] = OPEN_GAMES[format];
  const stage = await stageWithBot(await prepare(format));
  // Format 2's games were opened a little over two minutes after a stage's clock starts.
  if (format === 2) await stage.restart(3 * MINUTE);
  const { ann, bob, cat, admin } = stage;

  expect(await ann.run('rps-history')).toMatch(
    /Lost by forfeit against 🦉 Sensei\n.*\n.*Won 1–0 against Bob\n.*\n.*Lost 0–1 against Bob/,
  );
  expect(await cat.run('rps-leaderboard')).toContain('rating 1662` Ann');
  expect(await cat.run('rps-leaderboard', { season: 1 })).toContain('rating 1662` Bob');
  expect(await admin.run('rps-admin settings')).toContain('**First to** 3');
  expect(await cat.run('rps-help', { rules: 'Elements' })).toContain('Fire** beats Grass (burns)');
  expect(await exportOf(admin)).toMatchObject({
    challenges: false,
    places: [{ rulesetDraft: { text: 'Unfinished' } }],
  });
  expect((await exportOf(ann)).places).toMatchObject([{ masterMemory: [{ rules: 'classic', player: 'a' }] }]);

  expect(await pressOld(stage, cat, `move:${DUEL}:0:2`)).toMatch(/Ann wins 1–0[\s\S]*Fire burns Grass/);
  expect(await pressOld(stage, cat, `solo-move:${SOLO}:0:0`)).toContain('Round 2');
  expect(await cat.press('Proof')).toMatch(/`\w+:[0-9a-f]{32}`/);
  await pressOld(stage, cat, `cup-play:${TOURNAMENT}`);
  expect(await cat.press('Rock')).toContain('Bob wins 1–0');
  for (const [player, move] of [
    [ann, 'Rock'],
    [bob, 'Paper'],
  ]) {
    await pressOld(stage, player, `cup-play:${TOURNAMENT}`);
    await player.press(move);
  }
  expect(textOf(stage.card)).toContain(`<@${bob.id}> wins Winter Cup`);
});

test.each(
  matrix([
    ['store', copied],
    ['backup', restored],
  ]),
)("a %s in format 2 keeps a server's set-up, a ban, puzzles and a slow duel", async (_, prepare) => {
  const stage = await stageWithBot(await prepare('2-server'));
  await stage.restart(3 * MINUTE);
  const { ann, cat, admin } = stage;
  expect(await admin.run('rps-admin settings')).toMatch(/monthly\. Season 2[\s\S]*7 days old[\s\S]*Most wins/);
  expect(await admin.run('rps-admin bans')).toContain('Cat');
  expect(await exportOf(cat)).toMatchObject({ language: 'ja' });
  expect(await exportOf(ann)).toMatchObject({
    dailyPuzzle: { run: 1, scores: { all: -12 } },
    ladder: { tries: [1] },
    places: [{ career: { seasonsWon: [1] }, titlesTyped: ['the last biscuit'], rolesGiven: [expect.any(String)] }],
    inPlay: expect.arrayContaining([expect.objectContaining({ title: 'Friday Cup', isEntered: true })]),
  });
  await ann.run('rps-me matches');
  await ann.press('Resume 1');
  expect(await ann.press('Paper')).toContain('You won');
});

test.each(
  matrix([
    ['store', copied],
    ['backup', restored],
  ]),
)('a %s in format 2 makes its pending posts once, and pings whoever only an edit had told', async (_, prepare) => {
  const [SLOW, LIVE, STOPPED_AT] = ['2122958716117450777', '2122960006667042873', 1926223513431];
  const stage = await emptyStage(await prepare('2-pending'));
  const { ann, bob, cat } = stage;
  const players = stage.crowd(9);
  stage.clock.skip(STOPPED_AT + MINUTE - stage.clock.now());
  await stage.startBot();
  await stage.restart();
  const pingsOf = (pattern) =>
    stage.public.filter((post) => pattern.test(textOf(post))).map(({ pings }) => pings.toSorted());
  const ids = (from, to) => players.slice(from, to).map(({ id }) => id);
  expect([/Check in/, /Stuck Cup · Semi/, /Player 2 wins/, /Season 1 is over/].map(pingsOf)).toEqual([
    [ids(0, 1)],
    [ids(3, 7)],
    [ids(1, 3)],
    [[]],
  ]);
  expect(
    turnPings(stage)
      .flatMap(({ pings }) => pings)
      .sort(),
  ).toEqual([ann.id, cat.id]);

  await stage.pass(1.9 * MINUTE);
  expect(await pressOld(stage, ann, `move:${LIVE}:1:1`)).toContain('Ann wins 2–0');
  await pressOld(stage, cat, `nudge-pick:${SLOW}`);
  expect(await cat.press('Paper')).toContain('Cat wins 1–0');
  await stage.pass(MINUTE);
  expect((await exportOf(bob)).inPlay).toEqual([]);
  expect(pingsOf(/Stuck Cup · Final/)).toHaveLength(1);
});

test('matches of format 2 that are left alone run out of time, also where their clocks had been moved', async () => {
  const url = await restoredAsItWas(2, ({ match }) => ({ countedFrom: match.deadline - match.pickMs + 15 }));
  const stage = await stageWithBot(url);
  await stage.restart(3 * MINUTE);
  expect(await stage.app.openMatches.read(stage.app, () => true)).toBe(3);
  for (let step = 0; step < 20; step++) await stage.pass(2 * MINUTE);
  for (const prefix of ['table/', 'venue/']) expect(await stage.app.store.list(prefix)).toEqual([]);
});

test('a pick that came just before the end of a round is not taken as having seen the next', async () => {
  const url = await restoredAsItWas('2-pending', ({ match, pickers }) => {
    const expiresAt = match.deadline - match.pickMs - 700 + 14 * MINUTE;
    return {
      pickers: Object.fromEntries(Object.entries(pickers).map(([user, token]) => [user, { ...token, expiresAt }])),
    };
  });
  const stage = await emptyStage(url);
  stage.clock.skip(1926223513431 + MINUTE - stage.clock.now());
  await stage.startBot();
  expect(turnPings(stage).flatMap(({ pings }) => pings)).toContain(stage.ann.id);
});

test.each([
  ['store', copied],
  ['backup', restored],
])('a %s in format 3 keeps its records, a block, a pause and a waiting ping', async (_, prepare) => {
  const [PAUSED, SLOW, STOPPED_AT] = ['2122959285213200458', '2122959291861172312', 1926224537929];
  const stage = await emptyStage(await prepare(3));
  const { ann, cat, admin } = stage;
  const [, second, blocked] = stage.crowd(3);
  stage.clock.skip(STOPPED_AT + MINUTE - stage.clock.now());
  await stage.startBot();
  expect(await ann.run('rps-history')).toMatch(/Won 1–0 against 🤖 mine/);
  expect(await ann.run('rps-history', { show: 'tournaments' })).toMatch(/Winter Cup[\s\S]*Ann wins/);
  expect(await exportOf(ann)).toMatchObject({ dailyPuzzle: { run: 1 }, places: [{ finalStandings: [{ wins: 2 }] }] });
  expect(await admin.run('rps-admin settings')).toMatch(/Europe\/Berlin[\s\S]*Daily post\*\* on/);
  expect(await cat.run('rps-help', { rules: 'Elements' })).toContain('Ice** beats Fire');
  expect(await blocked.run('rps')).toContain('blocked you');
  expect(stage.pings).toEqual([cat.id]);
  await pressOld(stage, cat, `nudge-pick:${SLOW}`);
  expect(await cat.press('Rock')).toContain('Bob wins 1–0');
  expect(await pressOld(stage, second, `cup-play:${PAUSED}`)).toContain('A pause was called');
  await stage.pass(10 * MINUTE);
  expect(stage.pings).toContain(second.id);
});

test.each([
  ['store', copied],
  ['backup', restored],
])("a %s in format 4 keeps its records, rivals' throws and a royale in mid-round", async (_, prepare) => {
  const [SLOW, ROYALE, STOPPED_AT] = ['2122959253311324228', '2122959253646868554', 1926223330222];
  const stage = await emptyStage(await prepare(4));
  const { ann, bob, cat, admin } = stage;
  const [first, second, third, , blocked] = stage.crowd(5);
  stage.clock.skip(STOPPED_AT + MINUTE - stage.clock.now());
  await stage.startBot();
  expect(await ann.run('rps-history')).toMatch(/against a former player[\s\S]*the last biscuit/);
  expect(await ann.run('rps-history', { show: 'tournaments' })).toMatch(/Spring Cup[\s\S]*Ann wins/);
  expect(await admin.run('rps-admin settings')).toContain('Europe/Berlin');
  expect(await cat.run('rps-help', { rules: 'Elements' })).toContain('Fire** beats Ice');
  expect(await blocked.run('rps')).toContain('blocked you');
  expect(await exportOf(cat)).toMatchObject({ places: [{ career: { royalesWon: 1 } }] });
  expect((await exportOf(first)).inPlay).toContainEqual(expect.objectContaining({ title: 'Friday Cup' }));

  await bob.run('rps-me matches');
  expect(await bob.press('Resume 1')).toContain('Your last throws against each other');
  expect(await pressOld(stage, bob, `move:${SLOW}:0:0`)).toContain('You lost');
  expect(await pressOld(stage, second, `royale-pick:${ROYALE}:1:2`)).toContain('already picked');
  await pressOld(stage, third, `royale-pick:${ROYALE}:1:0`);
  await stage.pass(1000);
  expect(textOf(stage.card)).toMatch(/Round 3 · 2 left[\s\S]*❤️❤️ Player 1\n❤️ Player 2/);
});
