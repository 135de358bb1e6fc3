import { describe, expect, test } from 'vitest';
import { rawRecords } from '../support/raw-store.js';
import {
  beat,
  DAY,
  deadlineIn,
  exportOf,
  isPost,
  MINUTE,
  playRound,
  runOutOfTime,
  stageWithBot,
  startDuel,
  textOf,
  turnPings,
} from '../support/stage.js';
import { callsOf, playGame, removePlayer, startTournament } from '../support/tournaments.js';

const HOUR = 60 * MINUTE;
const faultyStage = async () => Object.assign(await stageWithBot(), { expectsErrors: true });
const isFollowUp = ({ method, path }) => method === 'POST' && path.startsWith('/webhooks');
const NO_MORE_FOLLOW_UPS = { status: 400, body: { code: 40094, message: 'Maximum number of follow up messages' } };
const failPosts = (stage, answer) => {
  stage.fault = (request, proceed) => (answer && isPost(request) ? answer : proceed());
};

function shutOut(stage) {
  stage.channel.isClosedToBot = true;
  stage.fault = (request, proceed) => (isFollowUp(request) ? NO_MORE_FOLLOW_UPS : proceed());
}

async function startParty(stage, guests, options = {}) {
  await stage.ann.run('rps-party', options);
  const { card } = stage;
  for (const guest of guests) await guest.press('Join');
  await stage.ann.press('Start');
  return card;
}

describe('a turn', () => {
  test('that an edit showed is pinged, runs from the ping, and leaves no ping behind', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const card = await startDuel(ann, bob, { first_to: 2 });
    await playRound(ann, 'Paper', bob, 'Rock');
    await bob.press('Rock');
    expect([card, ann.private].map(deadlineIn)).toEqual([Number.NaN, Number.NaN]);
    await stage.pass(30_000);
    const [ping] = turnPings(stage);
    expect(ping.pings).toEqual([ann.id]);
    expect(ping.edits).toBe(0);
    for (const message of [card, ping, ann.private, bob.private])
      expect(deadlineIn(message) - stage.clock.now()).toBeCloseTo(2 * MINUTE, -4);
    await stage.pass(1.9 * MINUTE);
    await ann.press('Paper');
    expect(textOf(card)).toContain('Ann wins 2–0');
    expect(turnPings(stage)).toEqual([]);
  });

  test('is not told by an answer that never arrived', async () => {
    const stage = Object.assign(await faultyStage(), { allowsUnanswered: true });
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 2 });
    await ann.press('Paper');
    stage.fault = ({ path }, proceed) =>
      path.endsWith('/callback') ? { status: 404, body: { code: 10062 } } : proceed();
    await bob.press('Rock');
    await ann.press('Paper');
    await stage.pass(30_000);
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[bob.id]]);
  });

  test.each([true, false])(
    'in a brisk duel takes 9 calls at most (the challenger picks first: %s)',
    async (isFirst) => {
      const stage = await stageWithBot();
      const { ann, bob } = stage;
      stage.requests.length = 0;
      await startDuel(ann, bob);
      expect(textOf(ann.private)).toContain('⏱️ 2 minutes a pick');
      await (isFirst ? playRound(ann, 'Paper', bob, 'Rock') : playRound(bob, 'Rock', ann, 'Paper'));
      await stage.pass(MINUTE);
      expect(stage.requests).toHaveLength(9);
      expect(stage.public).toHaveLength(1);
    },
  );

  test('with no route calls a duel off, and says why', async () => {
    const stage = await stageWithBot();
    const card = await startDuel(stage.ann, stage.bob);
    await stage.bob.press('Rock');
    shutOut(stage);
    await runOutOfTime(stage);
    expect(textOf(card)).toMatch(/Called off\nI couldn't reach Ann/);
    stage.fault = (_request, proceed) => proceed();
    expect((await exportOf(stage.ann)).matches).toEqual([]);
  });

  test('with no route has a party go on without that player, and with no loss', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    const card = await startParty(stage, [bob, cat]);
    await playRound(ann, 'Paper', bob, 'Rock');
    shutOut(stage);
    await runOutOfTime(stage);
    expect(textOf(card)).toMatch(/Ann wins[\s\S]*Couldn't be reached: Cat/);
    expect(await cat.run('rps-history')).toContain("Couldn't be reached in a party of 3");
    expect((await exportOf(cat)).places[0].career.parties).toEqual({ win: 0, loss: 0, draw: 0 });
  });
});

test('when a party goes on without someone, whoever was told and has not picked still runs out of time', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await stage.admin.run('rps-admin settings', { pick_seconds: 15 });
  await ann.run('rps-party');
  const { card } = stage;
  for (const guest of [bob, cat]) await guest.press('Join');
  await stage.pass(2 * MINUTE);
  shutOut(stage);
  await ann.press('Start');
  await bob.press('Rock');
  await stage.pass(16_000);
  expect(textOf(card)).toMatch(/Bob wins[\s\S]*Out of time: Ann\n.*reached: Cat/);
});

describe('an ending', () => {
  test('names a challenger who picked and left', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await ann.run('rps', { opponent: bob.id, first_to: 1 });
    await ann.press('Paper');
    await stage.pass(5 * MINUTE);
    await bob.press('Accept');
    await bob.press('Rock');
    expect(stage.card.pings).toEqual([ann.id]);
    expect(textOf(stage.card)).toContain('Ann wins 1–0');
  });

  test('of a party names only those who were still in it', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await startParty(stage, [bob, cat]);
    await cat.press('Rock');
    await playRound(ann, 'Paper', bob, 'Paper');
    await ann.press('Paper');
    await stage.pass(1.5 * MINUTE);
    await bob.press('Rock');
    expect(stage.pings).toEqual([ann.id]);
    expect(textOf(stage.card)).toContain('Ann wins');
  });

  test.each([
    [1, 1],
    [3, 0],
  ])('that cannot be posted for %i hours is posted %i times', async (hours, count) => {
    const stage = await faultyStage();
    await startDuel(stage.ann, stage.bob);
    await stage.ann.press('Paper');
    failPosts(stage, { status: 503 });
    await stage.pass(2 * MINUTE);
    await stage.restart(hours * HOUR);
    failPosts(stage);
    await stage.pass(5 * MINUTE);
    await stage.pass(2 * HOUR);
    expect(stage.public.length - 1).toEqual(count);
    expect(await stage.app.store.list('outbox/')).toEqual([]);
    expect(await stage.app.store.list('table/')).toEqual([]);
  });
});

describe('a slow duel', () => {
  test('without the bot keeps its ping until the pick is made', async () => {
    const stage = await stageWithBot();
    const dm = stage.discord.world.addChannel('dm');
    const [ann, bob] = [stage.ann.in(dm), stage.bob.in(dm)];
    await startDuel(ann, bob, { pace: 'slow' });
    await bob.press('Rock');
    for (const wait of [5 * MINUTE, 5 * HOUR]) await stage.pass(wait);
    const [ping] = turnPings(stage);
    await ann.press('Pick', ping);
    stage.discord.world.remove(ann.private);
    await stage.pass(HOUR);
    await ann.press('Pick', turnPings(stage)[0]);
    await ann.press('Paper');
    expect(turnPings(stage)).toEqual([]);
  });

  test.each([
    ['server', {}, "I'll ping you"],
    ['server', { botPermissions: 0n }, 'rps-me matches'],
    ['dm', {}, 'rps-me matches'],
  ])('in a %s with %o says "%s"', async (kind, more, promise) => {
    const stage = await stageWithBot();
    const ann = stage.ann.in(stage.discord.world.addChannel(kind, more));
    await ann.run('rps', { opponent: stage.bob.id, pace: 'slow' });
    await ann.press('Rock');
    expect(ann.visible.map(textOf)).toEqual([expect.stringContaining(promise), expect.stringContaining(promise)]);
  });

  test('stops promising pings once a post has been refused', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    stage.channel.isClosedToBot = true;
    await startDuel(ann, bob, { pace: 'slow' });
    await bob.press('Rock');
    await stage.pass(5 * MINUTE);
    expect(turnPings(stage)).toHaveLength(1);
    expect(textOf(bob.private)).toContain('rps-me matches');
  });

  test('in a thread that archives catches up when a post reopens it', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    stage.channel.thread = 'open';
    const card = await startDuel(ann, bob, { pace: 'slow' });
    await ann.press('Paper');
    for (const wait of [5 * MINUTE, 18 * HOUR]) await stage.pass(wait);
    stage.channel.thread = 'archived';
    failPosts(Object.assign(stage, { expectsErrors: true }), { status: 503 });
    await stage.pass(6 * HOUR);
    expect(stage.requests.some(({ code }) => code === 50083)).toBe(true);
    expect(textOf(card)).toContain('Waiting');
    failPosts(stage);
    await stage.pass(10_000);
    expect(textOf(card)).toContain('Ann wins by forfeit');
    expect(turnPings(stage)).toEqual([]);
  });
});

describe('a tournament', () => {
  test('merges the pings of its matches into one post in 10 s, and deletes each once it is spent', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(6);
    await startTournament(stage.ann, [...players, ...stage.crowd(2)], { first_to: 2 });
    const pairs = textOf(callsOf(stage)[0])
      .split('\n')
      .map((line) => players.filter(({ id }) => line.includes(id)))
      .filter(({ length }) => length === 2);
    const third = players.filter((player) => !pairs.flat().includes(player));
    expect(pairs).toHaveLength(2);
    expect(third).toHaveLength(2);
    for (const [first] of pairs) await playGame(stage, first, 'Rock');
    await stage.pass(MINUTE);
    for (const [, second] of pairs) await playGame(stage, second, 'Rock');
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[pairs[0][0].id]]);
    for (const [, second] of pairs) await second.press('Rock');
    await stage.pass(10_000);
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual(pairs.map(([first]) => [first.id]));
    await pairs[0][0].press('Paper');
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[pairs[1][0].id]]);
  });

  test('names in one post all whose pings are due together', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(16);
    await startTournament(stage.ann, players, { first_to: 2 });
    for (const player of players) await playGame(stage, player, 'Rock');
    for (const wait of [30_000, 10_000]) await stage.pass(wait);
    expect(turnPings(stage).length <= 2).toBe(true);
    expect(turnPings(stage).flatMap(({ pings }) => pings)).toHaveLength(8);
  });

  test("that is slow has no countdown on its call, which cannot follow every match's", async () => {
    const stage = await stageWithBot();
    await startTournament(stage.ann, stage.crowd(4), { pace: 'slow' });
    expect(textOf(callsOf(stage)[0])).toContain('24 hours a pick');
    expect(deadlineIn(callsOf(stage)[0])).toEqual(Number.NaN);
  });

  test.each([{ code: 40333, message: 'Blocked' }, {}])('that is weekly outlives a 403 with %j', async (body) => {
    const stage = await faultyStage();
    await stage.admin.run('rps-tournament', { starts: '2h', repeat: 'weekly' });
    await stage.ann.press('Join');
    failPosts(stage, { status: 403, body });
    await stage.pass(110 * MINUTE);
    failPosts(stage);
    await stage.pass(5000);
    expect(stage.card.pings).toEqual([stage.ann.id]);
    expect(textOf(stage.card)).toContain('Check in');
  });

  test('has its posts made in order, once each, after they have failed and the bot has restarted', async () => {
    const stage = await faultyStage();
    const [first, second, third, fourth] = stage.crowd(4);
    await startTournament(stage.ann, [first, second, third, fourth]);
    const before = stage.public;
    // The first lands, and its answer is lost.
    stage.fault = (request, proceed) => (isPost(request) ? proceed() && { status: 502 } : proceed());
    for (const player of [third, fourth]) await removePlayer(stage.ann, player);
    await stage.restart();
    failPosts(stage);
    await stage.pass(MINUTE);
    expect(stage.public.filter((post) => !before.includes(post)).map(({ pings }) => pings[0])).toEqual([
      third.id,
      fourth.id,
      first.id,
    ]);
  });

  test('has no post that names someone who has erased their data', async () => {
    const stage = await faultyStage();
    const { ann, bob } = stage;
    await ann.run('rps-tournament');
    await bob.press('Join');
    failPosts(stage, { status: 503 });
    await removePlayer(ann, bob, stage.card);
    await bob.run('rps-me delete');
    await bob.press('Confirm');
    expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toContain(bob.id);
    failPosts(stage);
    await stage.pass(MINUTE);
    expect(stage.pings).toEqual([]);
  });

  test('of more than 64 checks everyone in, in two posts', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(70);
    await stage.ann.run('rps-tournament', { starts: '2h' });
    const { card } = stage;
    await Promise.all(players.map((player) => player.press('Join', card)));
    await stage.pass(110 * MINUTE);
    expect(stage.public.map(({ pings }) => pings.length)).toEqual([0, 64, 6]);
    expect(stage.public.flatMap((post) => textOf(post).match(/(?<=<@)\d+/g) ?? []).sort()).toEqual(
      players.map(({ id }) => id),
    );
  });
});

describe("a season's announcement in a closed channel", () => {
  async function refused() {
    const stage = await stageWithBot();
    await stage.admin.run('rps-admin settings', { seasons: 'monthly' });
    await beat(stage.ann, stage.bob);
    await stage.pass(HOUR);
    stage.channel.isClosedToBot = true;
    await stage.pass(17 * DAY);
    return stage;
  }
  const announcements = (stage) => stage.public.filter((message) => textOf(message).includes('Season 1 is over'));

  test('is tried hourly, and posted when it opens', async () => {
    const stage = await refused();
    for (let step = 0; step < 12; step++) await stage.pass(10 * MINUTE);
    expect(stage.requests.filter(({ status }) => status === 403)).toHaveLength(3);
    stage.channel.isClosedToBot = false;
    await stage.pass(HOUR);
    expect(announcements(stage)).toHaveLength(1);
    expect(await stage.admin.run('rps-admin settings')).not.toContain('⚠️');
  });

  test('is tried at a click there, also after a restart', async () => {
    const stage = await refused();
    await stage.restart();
    stage.channel.isClosedToBot = false;
    await stage.cat.run('rps-help');
    expect(announcements(stage)).toHaveLength(1);
  });

  test('is dropped after a week', async () => {
    const stage = await refused();
    await stage.pass(7 * DAY);
    stage.channel.isClosedToBot = false;
    await stage.cat.run('rps-help');
    expect(announcements(stage)).toEqual([]);
    expect(await stage.app.store.list('outbox/')).toEqual([]);
  });
});
