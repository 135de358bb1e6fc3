import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test, vi } from 'vitest';
import { LINGER_MS } from '../../src/app/active-games/games.js';
import { beat, DAY, MINUTE, playRound, stageWithBot, startDuel, statsText, textOf } from '../support/stage.js';

const HOUR = 60 * MINUTE;
const jobsOf = async ({ app }, name: string) => (await app.jobs.dueBefore(2 ** 45)).filter((job) => job.name === name);
const sent = ({ requests }, method: string) => requests.filter((request) => request.method === method);
const isChannelPost = ({ method, path }) => method === 'POST' && /channels\/\d+\/messages$/.test(path);

test('a game has one job, which most saves leave where it is, and which goes with it', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob, { first_to: 2 });
  const jobs = await jobsOf(stage, 'wake');
  expect(jobs).toHaveLength(1);
  await playRound(ann, 'Paper', bob, 'Rock');
  expect(await jobsOf(stage, 'wake')).toEqual(jobs);
  await playRound(ann, 'Paper', bob, 'Rock');
  await stage.pass(MINUTE);
  expect(await jobsOf(stage, 'wake')).toEqual([]);
});

test('a duel that has ended wakes only once more, to be cleared', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob, { first_to: 1 });
  await playRound(ann, 'Paper', bob, 'Rock');
  const jobs = await jobsOf(stage, 'wake');
  await stage.pass(LINGER_MS - 5000);
  expect(await jobsOf(stage, 'wake')).toEqual(jobs);
  await stage.pass(6000);
  expect(await jobsOf(stage, 'wake')).toEqual([]);
});

test('a clean restart edits nothing, even of a duel that has only just changed', async () => {
  const stage = await stageWithBot();
  await startDuel(stage.ann, stage.bob);
  await stage.ann.press('Rock');
  stage.requests.length = 0;
  await stage.restart();
  expect(sent(stage, 'PATCH')).toEqual([]);
});

test('a slow turn has one reminder, even if its deadline then moves', async () => {
  const stage = await stageWithBot();
  await startDuel(stage.ann, stage.bob, { pace: 'slow' });
  await stage.pass(10 * MINUTE);
  await stage.pass(18 * HOUR);
  await stage.restart(7 * HOUR);
  for (const _hour of Array(8)) await stage.pass(HOUR);
  const reminders = stage.requests.filter(isChannelPost).filter(({ body }) => /don't forget/.test(body.content));
  expect(reminders).toHaveLength(1);
});

test('edits that keep failing do not delay a deadline', async () => {
  const stage = await stageWithBot();
  stage.expectsErrors = true;
  await startDuel(stage.ann, stage.bob);
  stage.fault = (request, proceed) => (request.method === 'PATCH' ? { status: 500, body: {} } : proceed());
  await stage.ann.press('Rock');
  await stage.pass(2 * MINUTE);
  stage.fault = (_request, proceed) => proceed();
  expect(await statsText(stage.ann)).toContain('1 won');
});

test('a refused Rematch leaves the old picker as it was', async () => {
  const stage = await stageWithBot();
  const { ann, app } = stage;
  await ann.run('rps', { first_to: 1 });
  while (!textOf(ann.private).includes('Point to')) await ann.press('Rock');
  const [name] = await app.store.list('table/');
  const read = () =>
    app.store.get({ name: `table/${name}`, schema: { safeParse: (data) => ({ success: true, data }) } });
  const before = await read();
  vi.spyOn(app.openingRate, 'take').mockReturnValue(false);
  await ann.press('Rematch');
  expect(await read()).toEqual(before);
  expect(Object.keys(before.delivery.pickers)).toEqual([ann.id]);
});

test('a busy bot refuses new games and heavy work, and nothing that a game under way needs', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await beat(cat, bob);
  await ann.run('rps-daily');
  await startDuel(ann, bob);
  vi.spyOn(stage.app.load, 'isBusy').mockReturnValue(true);
  for (const command of ['rps', 'rps-party', 'rps-daily', 'rps-tournament', 'rps-me export'])
    expect(await cat.run(command), command).toContain("I'm busy");
  for (const command of ['rps-me matches', 'rps-help', 'rps-daily'])
    expect(await ann.run(command), command).not.toContain('busy');
});

test('an edited ping still mentions whoever is awaited', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob, { pace: 'slow' });
  await ann.press('Rock');
  await stage.pass(10 * MINUTE);
  const ping = stage.card;
  expect(ping.pings).toEqual([bob.id]);
  await stage.restart(DAY);
  const edits = sent(stage, 'PATCH').filter(({ path }) => path.endsWith(ping.id));
  expect(edits.at(-1).body.allowed_mentions.users).toEqual([bob.id]);
});

test('"I can\'t always ping you" goes once the bot may post', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const { botPermissions } = stage.channel;
  stage.channel.botPermissions = PermissionFlagsBits.ViewChannel;
  await startDuel(ann, bob, { pace: 'slow', first_to: 3 });
  await ann.press('Rock');
  await stage.pass(20 * MINUTE);
  await bob.press('Pick');
  await bob.press('Rock');
  await bob.press('Rock');
  expect(textOf(bob.private)).toContain("can't always ping");
  stage.channel.botPermissions = botPermissions;
  await ann.press('Pick');
  await ann.press('Paper');
  await ann.press('Paper');
  expect(textOf(ann.private)).not.toContain("can't always ping");
});

test('a ping that landed unseen is found and deleted once its player has picked', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  stage.expectsErrors = true;
  await startDuel(ann, bob, { pace: 'slow' });
  await ann.press('Rock');
  stage.fault = async (request, proceed) => {
    const response = await proceed();
    return isChannelPost(request) ? { status: 502, body: {} } : response;
  };
  await stage.pass(6 * MINUTE);
  const ping = stage.card;
  expect(ping.pings).toEqual([bob.id]);
  stage.fault = (_request, proceed) => proceed();
  await bob.press('Paper');
  await stage.pass(MINUTE);
  expect(stage.public).not.toContain(ping);
});
