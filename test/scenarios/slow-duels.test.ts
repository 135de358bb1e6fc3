import { describe, expect, test } from 'vitest';
import { labelsOf } from '../support/actor.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import {
  DAY,
  exportOf,
  isPost,
  MINUTE,
  playRound,
  stageWithBot,
  startDuel,
  textOf,
  turnPings,
} from '../support/stage.js';

const HOUR = 60 * MINUTE;
const SLOW = { pace: 'slow', first_to: 2 };

async function pick(actor, move, message?) {
  await actor.press('Pick', message);
  await actor.press(move, actor.private);
}

async function passHours(stage, hours) {
  for (let hour = 0; hour < hours; hour++) await stage.pass(HOUR);
}

describe.each(['server', 'other-server', 'dm'])('in a %s', (kind) => {
  test('a slow duel is played over days, with one ping a turn and none left behind', async () => {
    const stage = await stageWithBot();
    const channel = stage.discord.world.addChannel(kind);
    const [ann, bob] = [stage.ann.in(channel), stage.bob.in(channel)];
    await ann.run('rps', { opponent: bob.id, ...SLOW });
    const card = stage.card;
    await stage.pass(47 * HOUR);
    await bob.press('Accept');
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[ann.id]]);
    await bob.press('Rock');
    await stage.pass(10_000);
    expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[ann.id]]);

    await stage.restart(10 * HOUR);
    await pick(ann, 'Paper');
    await ann.press('Paper');
    await stage.pass(10_000);
    expect(turnPings(stage).map((ping) => [ping.pings, textOf(ping).includes('Ann 1–0 Bob')])).toEqual([
      [[bob.id], true],
    ]);
    await stage.pass(10 * HOUR);
    await ann.press('Pick', card);
    expect(textOf(card)).toMatch(/Ann 1–0 Bob[\s\S]*Waiting for Bob/);
    await stage.pass(HOUR);
    await pick(bob, 'Rock');
    expect(stage.public).toHaveLength(2);
    expect(stage.card.pings).toEqual([ann.id]);
    expect(textOf(stage.card)).toMatch(/Ann wins 2–0[\s\S]*placement/);
    expect(await ann.run('rps-history')).toContain('Slow duel');
    expect(await bob.press('Rematch')).toContain('Slow');
    await expectRecordsToAddUp(stage.app.store, stage.app);
  });
});

test('one reminder replaces the ping, and then the day runs out', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await startDuel(ann, bob, SLOW);
  await stage.pass(3 * HOUR);
  await stage.pass(MINUTE);
  await pick(bob, 'Rock');
  stage.requests.length = 0;
  const [ping] = turnPings(stage);
  await passHours(stage, 23);
  expect(
    turnPings(stage).map((reminder) => [reminder === ping, textOf(reminder).includes("don't forget"), reminder.pings]),
  ).toEqual([[false, true, [ann.id]]]);
  expect(stage.requests.filter(isPost)).toHaveLength(1);
  await stage.pass(HOUR + MINUTE);
  expect(textOf(card)).toContain('Bob wins by forfeit');
  expect(turnPings(stage)).toEqual([]);
});

test('players who are both there are not pinged, unless one then wanders off', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startDuel(ann, bob, SLOW);
  await playRound(ann, 'Paper', bob, 'Rock');
  await playRound(ann, 'Paper', bob, 'Rock');
  await stage.pass(HOUR);
  expect(stage.pings, 'the challenge and the ending').toEqual([bob.id, ann.id]);
  await startDuel(ann, bob, SLOW);
  await ann.press('Rock');
  await stage.pass(6 * MINUTE);
  expect(turnPings(stage).map(({ pings }) => pings)).toEqual([[bob.id]]);
});

test.each([
  ['server', 'Time ran out for both', 26],
  ['dm', 'Time ran out for both', 26],
])(
  'in a %s, whoever was away when a round began is told of it before their clock runs',
  async (kind, ending, hours) => {
    const stage = await stageWithBot();
    const channel = stage.discord.world.addChannel(kind);
    const [ann, bob] = [stage.ann.in(channel), stage.bob.in(channel)];
    await ann.run('rps', { opponent: bob.id, ...SLOW });
    const card = stage.card;
    await ann.press('Rock');
    await stage.pass(HOUR);
    await bob.press('Accept');
    await bob.press('Rock');
    await stage.pass(6 * MINUTE);
    await passHours(stage, hours - 3);
    expect((await exportOf(ann)).matches).toEqual([]);
    await passHours(stage, 3);
    if (kind === 'dm') await ann.press('Pick', card);
    expect(textOf(card)).toContain(ending);
  },
);

test('a deleted card strands nothing', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  stage.discord.world.remove(await startDuel(ann, bob, { pace: 'slow' }));
  await stage.pass(HOUR);
  await bob.run('rps-me matches');
  await bob.press('Resume 1');
  await bob.press('Rock');
  await stage.pass(HOUR);
  await pick(ann, 'Paper');
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('Ann wins 1–0')]);
});

test('slow duels have their own limit, can be the default, and are listed with "your move" first', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  expect(await admin.run('rps-admin settings', { pace: 'slow' })).toContain('a day for each pick');
  await startDuel(ann, bob);
  for (let duel = 1; duel < 20; duel++) {
    await ann.run('rps', { open: true });
    await ann.press('Rock');
  }
  await stage.pass(MINUTE);
  expect(await ann.run('rps', { open: true })).toMatch(
    /20 unfinished slow duels.*\n\*\*1\*\* · Bob · 0–0 · Slow · \*\*your move/,
  );
  expect(await ann.run('rps', { open: true, pace: 'live' })).not.toMatch(/Slow|unfinished/);
  expect(await ann.run('rps', { pace: 'slow' })).toContain('I ignored `pace`');
  expect(labelsOf(ann.private)).not.toContain('Resume');
  await bob.run('rps-party');
  const party = stage.card;
  await stage.pass(11 * MINUTE);
  expect(textOf(party)).toContain('Expired');
  await stage.pass(2 * DAY);
});

test.each([
  ['has not picked either, they forfeit', false, ['loss']],
  ['has picked, it is called off', true, []],
])('if a ping has no route, and the player who was told %s', async (_, picksAgain, results) => {
  const stage = await stageWithBot();
  const dm = stage.discord.world.addChannel('dm');
  const [ann, bob] = [stage.ann.in(dm), stage.bob.in(dm)];
  await startDuel(ann, bob, SLOW);
  await playRound(bob, 'Rock', ann, 'Paper');
  if (picksAgain) await ann.press('Rock');
  // Every token expires while the bot is down.
  await stage.restart(20 * MINUTE);
  await passHours(stage, 26);
  expect(await exportOf(ann)).toMatchObject({ matches: results.map((result) => ({ result })), inPlay: [] });
});

test('where the bot may not post, whoever is behind cannot escape by idling', async () => {
  const stage = Object.assign(await stageWithBot(), { expectsErrors: true });
  const { ann, bob } = stage;
  await startDuel(ann, bob, SLOW);
  await ann.press('Paper');
  await stage.pass(HOUR);
  await pick(bob, 'Rock');
  stage.channel.botPermissions = 0n;
  await passHours(stage, 26);
  expect(await bob.run('rps-history')).toContain('Lost by forfeit');
  expect(stage.requests.filter(({ method, status }) => method === 'POST' && status === 403).length).toBeLessThanOrEqual(
    26,
  );
});

test('a slow challenge silences no later one, and can be answered or cancelled without its card', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  for (const _challenge of [1, 2]) {
    await stage.pass(HOUR);
    await ann.run('rps', { opponent: bob.id, ...SLOW });
    expect(stage.card.pings).toEqual([bob.id]);
    stage.discord.world.remove(stage.card);
  }
  expect(await ann.press('Cancel')).toContain('Called off');
  expect(await bob.run('rps-me matches')).toMatch(/\*\*1\*\* · Ann challenges you$/);
  await bob.press('Resume 1');
  await bob.press('Accept');
  expect(stage.card.pings).toEqual([ann.id]);
});
