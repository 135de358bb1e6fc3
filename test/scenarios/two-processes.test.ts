import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, emptyStage, MINUTE, stageWithBot, startDuel, textOf } from '../support/stage.js';

async function stageWithTwoBots() {
  const stage = await stageWithBot();
  await stage.startBot();
  return stage;
}

test.each(['take-turns', 'both'])('two bots on one store play one match when clicks go to %s', async (overlap) => {
  const stage = await stageWithTwoBots();
  const { ann, bob } = stage;
  stage.discord.gateway.overlap = overlap;
  const card = await startDuel(ann, bob, { first_to: 5 });
  for (const round of [1, 2, 3, 4]) {
    await Promise.all([ann.press('Paper'), bob.press('Rock')]);
    expect(textOf(card)).toContain(`Ann ${round}–0 Bob`);
  }
  await Promise.all([ann.press('Paper'), bob.press('Rock')]);
  expect(textOf(card)).toContain('Ann wins 5–0');
  expect(stage.public).toHaveLength(1);
  expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toMatchObject([{ rounds: { length: 5 } }]);
});

test('a deadline that both bots watch settles once', async () => {
  const stage = await stageWithTwoBots();
  await startDuel(stage.ann, stage.bob);
  for (const player of [stage.ann, stage.bob, stage.ann]) await player.press('Rock');
  await stage.pass(2 * MINUTE);
  expect(textOf(stage.card)).toMatch(/Ann wins by forfeit[\s\S]*1 of 5/);
  expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(1);
});

test("each bot's boards show the other's results", async () => {
  const stage = await stageWithTwoBots();
  for (const wins of [1, 2, 3]) {
    await beat(stage.ann, stage.bob);
    for (const _bot of stage.bots)
      expect(await stage.cat.run('rps-leaderboard', { board: 'wins' })).toContain(`Ann\n${wins} win`);
  }
});

test('a bot takes over the matches that an older one left behind', async () => {
  const stage = await stageWithTwoBots();
  await stage.ann.run('rps', { opponent: stage.bob.id });
  await stage.bots.shift().stop();
  await stage.pass(MINUTE);
  await stage.pass(9 * MINUTE);
  expect(textOf(stage.card)).toContain('Expired');
});

test('shards spread over processes serve every server, and changing their count moves no data', async () => {
  const stage = await emptyStage();
  for (const id of [1, 0]) await stage.startBot({ SHARD_COUNT: 2, SHARD_IDS: [id] });
  const channels = [stage.channel, stage.discord.world.addChannel(), stage.discord.world.addChannel('dm')];
  for (const channel of channels) await beat(stage.ann.in(channel), stage.bob.in(channel));
  expect(stage.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
  await stage.stopBots();
  await stage.startBot({ SHARD_COUNT: 3 });
  for (const channel of channels)
    expect(await stage.cat.in(channel).run('rps-leaderboard')).toContain('rating 1662` Ann');
});

/** Holds up a bot's next transaction, so that the other bot answers first. */
function slowDown({ app: { store } }, ms: number) {
  const transaction = store.transaction.bind(store);
  return vi
    .spyOn(store, 'transaction')
    .mockImplementationOnce((...all) => setTimeout(ms).then(() => transaction(...all)));
}

test('a process that is slow to handle a command that both heard leaves the duel alone', async () => {
  const stage = await stageWithTwoBots();
  stage.discord.gateway.overlap = 'both';
  slowDown(stage.bots[1], 2200);
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins 1–0');
});

test('"busy" from one of two processes does not strand the card that the other posts', async () => {
  const stage = await stageWithTwoBots();
  stage.discord.gateway.overlap = 'both';
  const opening = slowDown(stage.bots[0], 300);
  vi.spyOn(stage.bots[1].app.load, 'isBusy').mockReturnValue(true);
  expect(await stage.ann.run('rps-party')).toContain("I'm busy");
  expect(opening).toHaveBeenCalled();
  await stage.ann.press('Leave');
  expect(textOf(stage.card)).toContain('Called off');
});

test('a click that both bots hear counts once, and is refused by neither', async () => {
  const stage = await stageWithTwoBots();
  const { ann, bob } = stage;
  await startDuel(ann, bob, { first_to: 3 });
  stage.discord.gateway.overlap = 'both';
  stage.requests.length = 0;
  slowDown(stage.bots[1], 100);
  await ann.press('Rock');
  expect(JSON.stringify(stage.requests)).not.toMatch(/already picked/i);
  expect(textOf(ann.private)).toContain('You picked 🪨 Rock');
});

test("an edit that lands late does not hide the other bot's newer one", async () => {
  const stage = await stageWithTwoBots();
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob, { first_to: 3 });
  stage.discord.gateway.overlap = 'take-turns';
  const hasRound = () => textOf(card).includes('Ann 1–0 Bob');
  let isHeld = false;
  stage.fault = async (request, proceed) => {
    if (request.method === 'PATCH' && !isHeld && JSON.stringify(request.body).includes('Waiting for')) {
      isHeld = true;
      await expect.poll(hasRound, { timeout: 5000 }).toBe(true);
    }
    return proceed();
  };
  const first = ann.press('Paper');
  await expect.poll(() => isHeld).toBe(true);
  await Promise.all([first, bob.press('Rock')]);
  expect(hasRound()).toBe(true);
});
