import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { leaveRoyales } from '../../src/app/royales/leave.js';
import { damage } from '../support/raw-store.js';
import { openRoyale, pickAll, royaleKeys, runOut, screenOf, startRoyale } from '../support/royales.js';
import { DAY, deadlineIn, exportOf, isPost, MINUTE, stageWithBot, textOf } from '../support/stage.js';

async function inRoundTwo() {
  const stage = await stageWithBot();
  const players = [stage.ann, stage.bob, stage.cat];
  await startRoyale(stage, players, 'RRR');
  return { stage, players };
}

const secondsLeft = (stage) => (deadlineIn(stage.card) - stage.clock.now()) / 1000;

/** Holds back reads of players' languages, which come before a pick's save, until `release` is called. */
function holdPicks({ app: { store } }) {
  let release: (value: unknown) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const getMany = store.getMany.bind(store);
  const spy = vi.spyOn(store, 'getMany').mockImplementation(async (keys) => {
    if (keys[0]?.name.startsWith('preferences/')) await released;
    return getMany(keys);
  });
  return () => release(spy.mockRestore());
}

test('the close waits for a pick that has arrived, however long it queues, and its answer is no followup', async () => {
  const { stage, players } = await inRoundTwo();
  await pickAll(stage, players, 'RR-');
  const release = holdPicks(stage);
  const picking = stage.cat.press('Paper');
  await setTimeout(100);
  stage.clock.skip(MINUTE);
  await setTimeout(2000);
  expect(screenOf(stage)).toContain('Round 2');
  release();
  expect(await picking).toContain('You picked 📄 Paper');
  expect(stage.cat.wasToldPrivately).toEqual(true);
  expect(stage.cat.last.followUps).toEqual([]);
  expect(screenOf(stage)).toContain('✅ `████░░░░` **📄 Paper 1**');
});

test('a crowd is never told "busy", and makes nobody else hear it', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(30);
  await openRoyale(stage.ann);
  const release = holdPicks(stage);
  const picking = pickAll(stage, players, 'R'.repeat(30));
  await setTimeout(400);
  expect(stage.app.load.isBusy(stage.place)).toBe(false);
  vi.spyOn(stage.app.load, 'isBusy').mockReturnValue(true);
  release();
  expect(new Set(await picking)).toEqual(new Set([expect.stringContaining('You picked')]));
  expect(await openRoyale(stage.bob.in(stage.discord.world.addChannel()))).toContain('busy');
});

test("a round's clock starts when Discord has taken its message", async () => {
  const { stage, players } = await inRoundTwo();
  stage.fault = (request, proceed) => {
    if (isPost(request)) stage.clock.skip(15_000);
    return proceed();
  };
  await pickAll(stage, players, 'RRR');
  await stage.pass(18_000);
  expect(screenOf(stage)).toContain('Round 3');
  await stage.pass(3100);
  expect(screenOf(stage)).toContain('Round 4');
});

test('a busy round takes few calls', async () => {
  const { stage, players } = await inRoundTwo();
  const from = stage.requests.length;
  for (const player of stage.crowd(20)) {
    await player.press('Rock');
    await stage.pass(500);
    await stage.pass(450);
  }
  await pickAll(stage, players, 'RRR');
  const calls = stage.requests.slice(from).filter(({ path }) => path.startsWith('/channels'));
  expect(calls.filter(({ method }) => method !== 'PATCH').map(({ method }) => method)).toEqual(['POST', 'DELETE']);
  expect(calls.length).toBeGreaterThan(5);
  expect(calls.length).toBeLessThanOrEqual(12);
});

test('after a restart the round gets its time back, and picks stand', async () => {
  const { stage, players } = await inRoundTwo();
  await pickAll(stage, players, 'P--');
  await stage.restart(10 * MINUTE);
  await stage.pass(3000);
  expect(screenOf(stage)).toMatch(/Round 2.*1 picked/s);
  expect(secondsLeft(stage)).toBeGreaterThan(15);
  await pickAll(stage, players, '-RR');
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('❤️❤️❤️ Ann\n❤️❤️ Bob')]);
});

test('a deleted message is posted again with the whole time, even at the last moment, but not for ever', async () => {
  const { stage, players } = await inRoundTwo();
  await pickAll(stage, players, 'P--');
  await stage.pass(18_500);
  stage.discord.world.remove(stage.card);
  await stage.pass(1500);
  expect(screenOf(stage)).toMatch(/Round 2.*1 picked/s);
  expect(secondsLeft(stage)).toBeGreaterThan(19);
  await stage.pass(2000);
  expect(screenOf(stage)).toContain('Round 2');

  for (let deleted = 1; !screenOf(stage).includes('Called off'); deleted++) {
    expect(deleted).toBeLessThan(12);
    stage.discord.world.remove(stage.card);
    await stage.pass(12_000);
  }
  expect(await royaleKeys(stage.app)).toEqual([]);
});

test('while the bot cannot post, the game waits and says so, and after 5 minutes it is called off', async () => {
  const { stage, players } = await inRoundTwo();
  const { channel } = stage;
  const allowed = channel.botPermissions;
  const mayOnlyView = 1024n;
  channel.botPermissions = mayOnlyView;
  await pickAll(stage, players, 'PRR');
  await stage.pass(4 * MINUTE);
  expect(await stage.ann.press('Rock')).toContain('nobody loses a heart');
  channel.botPermissions = allowed;
  await stage.pass(10_000);
  expect(stage.public.map(textOf)).toEqual([expect.stringMatching(/Round 3.*❤️❤️ Bob/s)]);

  channel.botPermissions = mayOnlyView;
  await runOut(stage);
  await stage.pass(5 * MINUTE);
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining("I couldn't keep a message")]);
  expect(await royaleKeys(stage.app)).toEqual([]);
});

test("when Discord's answers are lost, no message comes twice and none is left behind", async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const players = [stage.ann, stage.bob];
  await startRoyale(stage, players, 'PR', { hearts: 3 });
  for (const expected of ['Round 3', 'Ann wins']) {
    stage.fault = (request, proceed) =>
      request.path.startsWith('/channels') && proceed() ? { status: 502 } : proceed();
    await pickAll(stage, players, 'PR');
    stage.fault = (_request, proceed) => proceed();
    await stage.pass(10_000);
    expect(stage.public.map(textOf)).toEqual([expect.stringContaining(expected)]);
  }
  expect(stage.pings).toEqual([stage.ann.id]);
  expect(await royaleKeys(stage.app)).toEqual([]);
});

test('nothing about its players is kept for more than a day, whatever has happened to it', async () => {
  const { stage, players } = await inRoundTwo();
  await stage.restart(DAY - 30 * MINUTE);
  expect(screenOf(stage)).toContain('away for too long');
  expect(await royaleKeys(stage.app)).toEqual([]);

  stage.expectsErrors = true;
  await startRoyale(stage, players, 'RRR');
  await damage(stage.databaseUrl, 'royale/');
  expect(await stage.bob.press('Rock')).toContain('damaged');
  await stage.pass(DAY - 30 * MINUTE);
  expect((await royaleKeys(stage.app)).filter((name) => name.includes('royale'))).toEqual([]);
});

test('a pick that the bot failed to save costs no heart: the round gets more time', async () => {
  const { stage, players } = await inRoundTwo();
  stage.expectsErrors = true;
  await pickAll(stage, players, 'RR-');
  const down = vi.spyOn(stage.app.store, 'transaction').mockRejectedValue(new Error('The disk is full.'));
  expect(await stage.cat.press('Paper')).toContain('went wrong');
  down.mockRestore();
  await runOut(stage);
  expect(screenOf(stage)).toContain('Round 2');
  await stage.cat.press('Paper');
  expect(screenOf(stage)).toContain('❤️❤️❤️ Cat');
});

test('a double tap that has queued for seconds is answered with the first pick', async () => {
  const { stage } = await inRoundTwo();
  const [paper, rock] = ['Paper', 'Rock'].map((move) => stage.cat.aim(move));
  const release = holdPicks(stage);
  const taps = Promise.all([paper(), rock(100)]);
  await setTimeout(2000);
  release();
  await taps;
  expect(stage.cat.visible.slice(-2).map(textOf)).toEqual(Array(2).fill(expect.stringContaining('picked 📄 Paper')));
});

test('whoever presses again after their pick has closed the round hears that it stands', async () => {
  const { stage, players } = await inRoundTwo();
  const again = stage.cat.aim('Rock');
  await pickAll(stage, players, 'RRP');
  expect(await again()).toContain('Your first pick stands');
});

test('removing the bot calls it off, and nobody wins for having picked before that', async () => {
  const stage = await stageWithBot();
  await startRoyale(stage, [stage.ann, stage.bob], 'RR', { hearts: 1 });
  await stage.ann.press('Rock');
  stage.discord.world.setBotIn(stage.guild, false);
  await expect.poll(() => royaleKeys(stage.app)).toEqual([]);
  await runOut(stage);
  expect((await exportOf(stage.ann)).places).toEqual([]);
});

test("an erasure on another shard leaves the close to the server's own, which waits for the picks it has", async () => {
  const stage = await stageWithBot();
  await stage.stopBots();
  const own = Number((BigInt(stage.guild.id) >> 22n) % 2n);
  for (const id of [own, 1 - own]) await stage.startBot({ SHARD_COUNT: 2, SHARD_IDS: [id] });
  const players = [stage.ann, stage.bob, stage.cat, stage.admin];
  await startRoyale(stage, players, 'RRRR');
  await pickAll(stage, players, 'RR--');
  await leaveRoyales(stage.bots[1].app, stage.admin.id);

  const release = holdPicks(stage);
  const picking = stage.cat.press('Paper');
  await setTimeout(100);
  stage.clock.skip(22_000);
  await setTimeout(1000);
  release();
  expect(await picking).toContain('You picked 📄 Paper');
  expect(screenOf(stage)).toContain('❤️❤️❤️ Cat');
});
