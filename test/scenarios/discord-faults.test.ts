import { EventEmitter } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { MessageSync } from '../../src/discord/delivery/message-sync.js';
import { seededRandom } from '../../src/game/random.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, exportOf, MINUTE, playRound, stageWithBot, startDuel, textOf } from '../support/stage.js';

const isCallback = ({ path }) => path.endsWith('/callback');
const TOO_LATE = { status: 404, body: { code: 10062, message: 'Unknown interaction' } };

function once(stage, matches, fault) {
  stage.fault = (request, proceed) => {
    if (!matches(request)) return proceed();
    stage.fault = (_request, next) => next();
    return fault(proceed);
  };
}

const holdStore = (stage, ms) => stage.app.store.transaction(stage.place, () => setTimeout(ms));

test('when storage takes 4 s, Discord hears in time, the pick counts once, and a challenge still pings', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  const card = await startDuel(ann, bob);
  void holdStore(stage, 4000);
  await Promise.all([ann.press('Paper'), cat.run('rps', { opponent: admin.id, first_to: 1 })]);
  expect(textOf(ann.private)).toContain('You picked 📄 Paper');
  await bob.press('Rock');
  expect(textOf(card)).toContain('Ann wins 1–0');
  await admin.press('Accept');
  await playRound(cat, 'Rock', admin, 'Scissors');
  expect(textOf(stage.card)).toContain('Cat wins 1–0');
  expect(stage.pings).toEqual([bob.id, admin.id]);
});

test('a pick whose callback is rejected (10062) is kept, and shown by another route', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true, allowsUnanswered: true });
  const { ann, bob } = stage;
  await startDuel(ann, bob);
  once(stage, isCallback, () => TOO_LATE);
  await ann.press('Paper');
  expect(textOf(ann.private)).toContain('You picked 📄 Paper');
  expect(await bob.press('Rock')).toContain('Ann wins 1–0');
});

test('a challenge whose callback is rejected (10062) leaves nothing behind', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true, allowsUnanswered: true });
  once(stage, isCallback, () => TOO_LATE);
  await stage.ann.run('rps', { opponent: stage.bob.id });
  expect(await stage.app.store.list('table/')).toEqual([]);
  await beat(stage.ann, stage.bob);
  expect(stage.pings).toEqual([stage.bob.id]);
});

test('callbacks that land but are resent (40060) carry on through the webhook', async () => {
  const stage = await stageWithBot();
  stage.fault = (request, proceed) => {
    const response = proceed();
    return isCallback(request) && response.status < 300 ? { status: 502 } : response;
  };
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins 1–0');
  expect(stage.requests.filter(({ code }) => code === 40060)).toHaveLength(4);
  expect(stage.public).toHaveLength(1);
  expect(textOf(stage.ann.private)).toContain('Ann wins 1–0');
});

test('an edit that keeps failing is made later', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const card = await startDuel(stage.ann, stage.bob);
  stage.fault = ({ method }, proceed) => (method === 'PATCH' ? { status: 503 } : proceed());
  await playRound(stage.ann, 'Paper', stage.bob, 'Rock');
  stage.fault = (_request, proceed) => proceed();
  await stage.pass(10_000);
  expect(textOf(card)).toContain('Ann wins 1–0');
});

test('through 429s, 5xx and slow answers, every duel ends on its card and the records add up', async () => {
  const stage = await stageWithBot();
  const random = seededRandom(8);
  const failed = new Set();
  stage.fault = async (request, proceed) => {
    const roll = random();
    // Each request fails once at most, which is within what discord.js retries.
    if (roll < 0.3 && !failed.has(request.path) && failed.add(request.path)) {
      const isLimited = roll < 0.15 && !isCallback(request);
      return isLimited
        ? { status: 429, headers: { 'Retry-After': '0.05' }, body: { retry_after: 0.05, global: false } }
        : { status: 500 };
    }
    await setTimeout(roll > 0.8 ? 300 * roll : 0);
    return proceed();
  };
  const players = stage
    .crowd(16)
    .map((player, index) =>
      player.in(index % 2 ? [...stage.discord.world.channels.values()].at(-1) : stage.discord.world.addChannel()),
    );
  const cards = await Promise.all(
    Array.from({ length: 8 }, async (_, pair) => {
      const [first, second] = players.slice(2 * pair);
      const card = await startDuel(first, second, { first_to: 2 });
      for (const _round of [1, 2]) await Promise.all([first.press('Paper'), second.press('Rock')]);
      return card;
    }),
  );
  for (const card of cards) expect(textOf(card)).toContain('wins 2–0');
  expect(new Set(stage.requests.map(({ status }) => status))).toEqual(new Set([200, 204, 429, 500]));
  expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(8);
});

test('a dropped gateway resumes, replayed events count once, and nobody forfeits for the outage', async () => {
  const stage = await stageWithBot();
  const { ann, bob, discord } = stage;
  const card = await startDuel(ann, bob, { first_to: 2 });
  await playRound(ann, 'Paper', bob, 'Rock');
  await ann.press('Paper');
  Object.assign(discord.gateway, { replayOnResume: 10, isDown: true }).disconnect();
  stage.expectsErrors = true;
  await setTimeout(200);
  await stage.pass(5 * MINUTE);
  discord.gateway.isDown = false;
  await vi.waitFor(() => expect(discord.gateway.connections).toBe(1), 20_000);
  await setTimeout(100);
  await stage.pass(10_000);
  await bob.press('Rock');
  expect(textOf(card)).toContain('Ann wins 2–0');
  expect(stage.pings).toEqual([bob.id, ann.id]);
  expect((await exportOf(ann)).matches).toMatchObject([{ rounds: [{ own: 'paper' }, { own: 'paper' }] }]);
});

test('while work is waiting, the bot says "busy" to new matches there, and still takes picks', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps-help');
  await startDuel(ann, bob);
  const gate = new EventEmitter();
  const opened = new Promise((resolve) => gate.on('open', resolve));
  const held = stage.app.store.transaction(stage.place, () => opened);
  const waiting = [bob.press('Rock'), ...stage.crowd(25).map((player) => player.run('rps'))];
  await expect.poll(() => stage.app.load.isBusy(stage.place)).toBe(true);
  expect(stage.app.load.isBusy('another place')).toBe(false);
  for (const start of [() => ann.run('rps'), () => ann.press("Today's puzzle")]) {
    waiting.push(start());
    await ann.last.answered;
    expect(textOf(ann.last.original)).toContain("I'm busy");
  }
  gate.emit('open');
  await Promise.all([held, ...waiting]);
  expect(textOf(bob.private)).toContain('You picked 🪨 Rock');
  expect(await ann.run('rps')).toContain('pick your move');
});

test('when the answer to a landed callback is lost, the picker is still private and the card stays a card', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const { ann, bob } = stage;
  await ann.run('rps', { opponent: bob.id, first_to: 2 });
  stage.fault = (request, proceed) => {
    const response = proceed();
    return isCallback(request) && request.body.type === 4 ? { status: 502 } : response;
  };
  await bob.press('Accept');
  stage.fault = (_request, proceed) => proceed();
  await playRound(ann, 'Paper', bob, 'Rock');
  await bob.press('Scissors');
  await stage.restart();
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('Waiting for Ann')]);
  expect(textOf(bob.private)).toContain('You picked ✂️ Scissors');
});

test('a pick is one transaction, and after a crash only what changed just before it is redrawn', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await startDuel(ann, bob);
  const transaction = vi.spyOn(stage.app.store, 'transaction');
  await ann.press('Rock');
  expect(transaction.mock.calls.length).toBe(1);
  await stage.pass(MINUTE);
  await cat.run('rps');
  stage.requests.length = 0;
  vi.spyOn(MessageSync.prototype, 'noteWhatIsDrawn').mockResolvedValueOnce();
  await stage.restart();
  expect(stage.requests.filter(({ method }) => method === 'PATCH')).toMatchObject([
    { path: expect.stringContaining(cat.last.token) },
  ]);
});
