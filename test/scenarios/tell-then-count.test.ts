import { setTimeout } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { expectRecordsToAddUp } from '../support/recount.js';
import {
  DAY,
  deadlineIn,
  exportOf,
  forfeit,
  isPost,
  MINUTE,
  playRound,
  stageWithBot,
  startDuel,
  textOf,
} from '../support/stage.js';
import {
  bracketOf,
  callsOf,
  pairsDue,
  playGame,
  playToTheEnd,
  startTournament,
  waitForBracket,
} from '../support/tournaments.js';

const faultyStage = async () => Object.assign(await stageWithBot(), { expectsErrors: true });
const secondsLeft = (stage, message) => (deadlineIn(message) - stage.clock.now()) / 1000;
const mend = (stage) => {
  stage.fault = (_request, proceed) => proceed();
};
const passInSteps = async (stage, ms) => {
  for (let passed = 0; passed < ms; passed += 5000) await stage.pass(5000);
};

describe('a player who has looked away', () => {
  test.each(['server', 'dm'])(
    'is pinged when their challenge is accepted in a %s, and has five minutes',
    async (kind) => {
      const stage = await stageWithBot();
      const channel = stage.discord.world.addChannel(kind);
      const [ann, bob] = [stage.ann.in(channel), stage.bob.in(channel)];
      await ann.run('rps', { opponent: bob.id, first_to: 1 });
      const { card } = stage;
      await stage.pass(8 * MINUTE);
      await bob.press('Accept');
      const ping = stage.card;
      expect(ping.pings).toEqual([ann.id]);
      expect(ping.content).toContain(`<@${ann.id}>, it's your pick`);
      await bob.press('Rock');
      await stage.pass(4.95 * MINUTE);
      await ann.press('Pick', ping);
      await ann.press('Paper');
      expect(textOf(card)).toContain('Ann wins 1–0');
      expect(stage.public.includes(ping)).toBe(false);
      expect(stage.card.pings).toEqual([bob.id]);
    },
  );

  test('after picking is pinged when they are next due, and loses only five minutes after that', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await ann.run('rps', { opponent: bob.id });
    const { card } = stage;
    await ann.press('Paper');
    await stage.pass(8 * MINUTE);
    await bob.press('Accept');
    expect(stage.pings).toEqual([bob.id]);
    for (const _round of [1, 2]) await bob.press('Rock');
    await stage.pass(4.9 * MINUTE);
    expect(stage.pings).toEqual([bob.id, ann.id]);
    expect(textOf(card)).toContain('Waiting for Ann');
    await stage.pass(0.2 * MINUTE);
    expect(textOf(card)).toContain('Bob wins by forfeit');
  });

  test('is pinged when a party starts, and those who have just clicked are not', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await ann.run('rps-party');
    await bob.press('Join');
    await stage.pass(2 * MINUTE);
    await cat.press('Join');
    await ann.press('Start');
    expect(stage.pings).toEqual([bob.id]);
    expect(secondsLeft(stage, stage.card) >= 299).toBe(true);
  });
});

test('whatever calls someone says so in classic content', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps', { opponent: bob.id });
  await startTournament(ann, [ann, bob]);
  const calling = stage.public.filter(({ pings }) => pings.length > 0);
  expect(calling.map(({ content, flags }) => [content.includes(`<@${bob.id}>`), flags])).toEqual([
    [true, 0],
    [true, 0],
  ]);
});

describe("a round's call that cannot be posted", () => {
  async function stuck(answer) {
    const stage = await faultyStage();
    const players = stage.crowd(4);
    const card = await startTournament(stage.ann, players);
    stage.fault = (request, proceed) => (isPost(request) ? answer : proceed());
    for (const [index, player] of players.entries()) await playGame(stage, player, index < 2 ? 'Paper' : 'Rock');
    return { stage, players, card };
  }

  test('is tried again, and the clocks start when it is posted', async () => {
    const { stage, players, card } = await stuck({ status: 503 });
    await passInSteps(stage, 3 * MINUTE);
    mend(stage);
    while (pairsDue(stage, players).length < 1) await stage.pass(5000);
    await playGame(stage, players[0], 'Paper');
    await stage.pass(1.9 * MINUTE);
    await playGame(stage, players[1], 'Rock');
    await waitForBracket(stage);
    expect(textOf(card)).toContain('Player 1 wins the tournament');
    expect(textOf(players[1].private)).toContain('wins 1–0');
  });

  test('makes the tournament wait, tells whoever clicks why, and calls it off after a day', async () => {
    const { stage, players, card } = await stuck({
      status: 403,
      body: { code: 50013, message: 'Missing Permissions' },
    });
    await stage.pass(0.9 * DAY);
    await players[0].press('My matches');
    expect(await players[0].press('Play')).toContain("can't post in this channel");
    await stage.pass(0.1 * DAY + MINUTE);
    await waitForBracket(stage);
    expect(textOf(card)).toContain('called off');
    expect((await exportOf(players[1])).matches).toHaveLength(1);
  });
});

describe('a picker', () => {
  test('whose token is dead gets its player a ping, and a new picker', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const card = await startDuel(ann, bob, { first_to: 2 });
    await bob.press('Rock');
    const dead = stage.requests
      .filter(({ path }) => path.endsWith('/callback'))
      .slice(1)
      .map(({ path }) => path.split('/')[3]);
    stage.fault = ({ path }, proceed) =>
      dead.some((token) => path.includes(token))
        ? { status: 401, body: { code: 50027, message: 'Invalid' } }
        : proceed();
    await ann.press('Paper');
    await stage.pass(30_000);
    expect(stage.card.pings).toEqual([bob.id]);
    expect(await bob.press('Pick', stage.card)).toContain('Round 2');
    await playRound(ann, 'Paper', bob, 'Rock');
    expect(textOf(card)).toContain('Ann wins 2–0');
  });

  test('that is held up past the end of the turn costs its player nothing', async () => {
    const stage = await stageWithBot();
    const { ann, bob, admin } = stage;
    await admin.run('rps-admin settings', { pick_seconds: 15 });
    const card = await startDuel(ann, bob, { first_to: 2 });
    await bob.press('Rock');
    const { token } = bob.last;
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    stage.fault = (request, proceed) =>
      request.path.includes(token) || isPost(request) ? held.then(proceed) : proceed();
    const picking = ann.press('Paper');
    await expect.poll(() => textOf(ann.private)).toContain('Round 2');
    for (const _step of [1, 2, 3, 4, 5]) {
      stage.clock.skip(5000);
      await setTimeout(100);
    }
    release();
    await picking;
    await ann.press('Paper');
    await stage.pass(10_000);
    await bob.press('Rock');
    expect(textOf(card)).toContain('Ann wins 2–0');
  });

  test('is the callback, so a party of 25 and a tournament of 64 in one channel never meet the ration on followups', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(64);
    const [host, ...guests] = players.slice(0, 25);
    await host.run('rps-party');
    const party = stage.card;
    await Promise.all(guests.map((guest) => guest.press('Join', party)));
    await host.press('Start', party);
    await host.press('Pick', party);
    await Promise.all([
      host.press('Paper', host.private),
      ...guests.map((guest) => guest.press('Rock', guest.private)),
    ]);
    const card = await startTournament(stage.ann, players);
    await playToTheEnd(stage, players);

    const results = await expectRecordsToAddUp(stage.app.store, stage.app);
    expect(results).toHaveLength(64);
    expect(results.filter(({ rounds }) => rounds.length === 0)).toEqual([]);
    expect(textOf(party)).toContain('Player 1 wins');
    expect(textOf(card)).toContain('Player 1 wins the tournament');
    expect(stage.requests.filter(({ status }) => status === 429)).toEqual([]);
  }, 180_000);
});

describe('no timeout is decided for a turn in which', () => {
  async function bobsTurn() {
    const stage = await faultyStage();
    const card = await startDuel(stage.ann, stage.bob);
    await stage.ann.press('Paper');
    return { stage, card };
  }

  async function expectBobToPlayOn(stage, card) {
    await expect.poll(() => secondsLeft(stage, card), { timeout: 20_000 }).toBeGreaterThan(25);
    await stage.bob.press('Scissors');
    expect(textOf(card)).toContain('Bob wins 1–0');
  }

  test('the process was frozen', async () => {
    const { stage, card } = await bobsTurn();
    stage.clock.freeze(3 * MINUTE);
    await stage.settle();
    await expectBobToPlayOn(stage, card);
  });

  test('the gateway was silent', async () => {
    const { stage, card } = await bobsTurn();
    stage.discord.gateway.isSilent = true;
    await stage.pass(3 * MINUTE);
    expect(textOf(card)).toContain('Waiting for Bob');
    stage.discord.gateway.isSilent = false;
    await passInSteps(stage, 15_000);
    await expectBobToPlayOn(stage, card);
  });

  test('the store was down', async () => {
    const { stage, card } = await bobsTurn();
    const down = vi.spyOn(stage.app.store, 'transaction').mockRejectedValue(new Error('The database is down'));
    await stage.bob.press('Scissors');
    stage.clock.freeze(3 * MINUTE);
    await stage.settle();
    down.mockRestore();
    await passInSteps(stage, 15_000);
    await expectBobToPlayOn(stage, card);
  });
});

describe('time that was lost', () => {
  test.each([
    [1000, 30],
    [50_000, 50],
  ])('in a restart of %i ms comes back as %i s, on the card and the picker', async (downMs, seconds) => {
    const stage = await stageWithBot();
    const card = await startDuel(stage.ann, stage.bob);
    await stage.ann.press('Paper');
    const first = deadlineIn(card);
    await stage.restart(downMs);
    await stage.pass(first - stage.clock.now() + 1000);
    const givenBack = (deadlineIn(card) - first) / 1000;
    expect(givenBack).toBeGreaterThanOrEqual(seconds);
    expect(givenBack).toBeLessThan(seconds + 10);
    await stage.pass(MINUTE);
    expect(textOf(card)).toContain('Ann wins by forfeit');
  });

  test("to one player's failed click comes back in their match alone", async () => {
    const stage = await faultyStage();
    const { ann, bob, cat, admin } = stage;
    const cards = [await startDuel(ann, bob), await startDuel(cat, admin)];
    for (const player of [ann, cat]) await player.press('Paper');
    const down = vi.spyOn(stage.app.store, 'transaction').mockRejectedValue(new Error('The database is down'));
    await bob.press('Rock');
    down.mockRestore();
    await stage.pass(2 * MINUTE + 2000);
    expect(cards.map(textOf)).toEqual([
      expect.stringContaining('Waiting for Bob'),
      expect.stringContaining('Cat wins by forfeit'),
    ]);
  });
});

describe('messages catch up after Discord has answered 503 for minutes', () => {
  test('for a finished duel', async () => {
    const stage = await faultyStage();
    const card = await startDuel(stage.ann, stage.bob);
    await stage.ann.press('Paper');
    stage.fault = ({ path }, proceed) => (path.endsWith('/callback') ? proceed() : { status: 503 });
    await stage.bob.press('Rock');
    await passInSteps(stage, 3 * MINUTE);
    expect(textOf(card)).toContain('Waiting for Bob');
    mend(stage);
    await passInSteps(stage, 3 * MINUTE);
    expect([card, stage.ann.private].map(textOf)).toEqual(Array(2).fill(expect.stringContaining('Ann wins 1–0')));
  });

  test("for a tournament's bracket", async () => {
    const stage = await faultyStage();
    let posts = 0;
    // The tournament starts only if its first post lands.
    stage.fault = (request, proceed) =>
      request.path.endsWith('/callback') || (isPost(request) && posts++ === 0) ? proceed() : { status: 503 };
    await startTournament(stage.ann, stage.crowd(4));
    await passInSteps(stage, MINUTE);
    expect(callsOf(stage)).toEqual([]);
    expect(bracketOf(stage)).toBeUndefined();
    mend(stage);
    await passInSteps(stage, 1.5 * MINUTE);
    expect(callsOf(stage)).toHaveLength(1);
    expect(textOf(bracketOf(stage))).toContain('Single');
  });
});

test("where the bot is absent and every token has expired, the deciding pick's token posts the result", async () => {
  const stage = await stageWithBot();
  const channel = stage.discord.world.addChannel('dm');
  const [ann, bob] = [stage.ann.in(channel), stage.bob.in(channel)];
  await startDuel(ann, bob);
  await ann.press('Paper');
  stage.expectsErrors = true;
  await stage.restart(20 * MINUTE);
  await bob.press('Rock');
  expect(stage.public.filter((message) => textOf(message).includes('Ann wins 1–0'))).toEqual([bob.last.followUps[0]]);
});

test('accounts that accept and forfeit at 0–0 are in history, and put nobody on a board', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  for (const throwaway of stage.crowd(3)) {
    await startDuel(ann, throwaway);
    await forfeit(throwaway);
  }
  expect((await exportOf(ann)).matches).toHaveLength(3);
  for (const board of ['rating', 'wins', 'streak'])
    expect(await ann.run('rps-leaderboard', { board })).not.toContain('Ann');
});

test('the deadline on a picker holds, also when Discord took the answer and did not say so', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob, { pace: 'slow' });
  stage.fault = (request, proceed) => {
    if (request.method === 'POST' && !request.path.endsWith('/callback'))
      return { status: 403, body: { code: 50001, message: 'Missing Access' } };
    const response = proceed();
    return request.path.endsWith('/callback') && response.status < 300 ? { status: 502 } : response;
  };
  await stage.pass(20 * MINUTE);
  await ann.press('Pick', card);
  await ann.press('Rock');
  await stage.pass(DAY / 2);
  await bob.press('Pick', card);
  await stage.pass(DAY - MINUTE);
  stage.fault = (_request, proceed) => proceed();
  expect((await exportOf(bob)).inPlay).toHaveLength(1);
});
