import { expect, test } from 'vitest';
import { controlOf, labelsOf } from '../support/actor.js';
import {
  beat,
  confirmed,
  DAY,
  exportOf,
  MINUTE,
  playRound,
  stageWithBot,
  startDuel,
  textOf,
} from '../support/stage.js';
import { bracketOf, callsOf, playGame, removePlayer, startTournament } from '../support/tournaments.js';

const rowsOf = (actor) => textOf(actor.private).replaceAll('▫️', '');
const lastPing = (stage) => stage.public.findLast(({ pings }) => pings.length > 0);

test('a picker carries over the throws of earlier duels under the same rules, until either player erases them', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await beat(ann, bob);
  await startDuel(bob, ann, { first_to: 3 });
  await playRound(ann, 'Scissors', bob, 'Rock');
  await bob.press('Paper');
  expect(rowsOf(ann)).toContain('🪨🪨 Bob\n📄✂️ You\n✅❌');
  expect(rowsOf(bob)).toContain('📄✂️ Ann\n🪨🪨 You\n❌✅');
  await startDuel(ann, bob, { rules: 'extended' });
  expect(rowsOf(ann)).not.toContain('✅');
  await startDuel(ann, cat);
  expect(rowsOf(cat)).not.toContain('❌');

  const throwsOfAnn = async () => (await exportOf(ann)).places[0].headToHead[0].throws;
  expect(await throwsOfAnn()).toEqual([{ rules: 'classic', rounds: [['paper', 'rock']] }]);
  await confirmed(bob, 'rps-me delete');
  expect(await throwsOfAnn()).toBeUndefined();
});

test("an open challenge and a tournament's game have those throws too", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await beat(ann, bob);
  await ann.run('rps', { open: true });
  await bob.press('Accept');
  expect(rowsOf(bob)).toContain('📄 Ann\n🪨 You');
  await startTournament(ann, [ann, bob]);
  await ann.press('Play');
  expect(rowsOf(ann)).toContain('🪨 Bob\n📄 You');
});

test('a running tournament has each button once, and its final is large', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startTournament(ann, [ann, bob], { first_to: 2, seconds: 30 });
  expect(stage.public.flatMap(labelsOf).sort()).toEqual(['Leave', 'Manage', 'My matches', 'Play']);
  expect(textOf(callsOf(stage)[0])).toContain('30 seconds a pick');
  await playGame(stage, ann, 'Paper');
  await playGame(stage, bob, 'Rock');
  await stage.pass(5000);
  expect(textOf(callsOf(stage)[0])).toMatch(/^# (📄 💥 🪨|🪨 💥 📄)$/m);
  expect(await ann.run('rps-tournament', { pace: 'slow', seconds: 30 })).toContain('Leave out `seconds`');
});

test("Today's puzzle is today's, and yesterday's keeps the score that it had", async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  const [, number] = /Puzzle #(\d+)/.exec(await ann.run('rps-daily'));
  await ann.press('Rock');
  await stage.pass(DAY - 60 * MINUTE);
  expect(await ann.run('rps-me matches')).toContain(`Puzzle #${number}`);
  expect(await ann.run('rps-daily')).toContain(`Puzzle #${Number(number) + 1} · score 0`);
  expect(await ann.run('rps-me matches')).not.toContain(`Puzzle #${number}`);
  expect(await ann.run('rps-history')).toContain(`in puzzle #${number}`);
  await ann.run('rps-daily');
  while (labelsOf(ann.private).includes('Rock')) await ann.press('Rock');
  expect(textOf(ann.private).match(/(🪨){10} You/gu)).toHaveLength(2);
});

test.each([
  ['declined', ({ bob }) => bob.press('Decline')],
  ['Expired', (stage) => stage.pass(2 * DAY + MINUTE)],
])('whoever made a slow challenge is told: %s', async (text, end) => {
  const stage = await stageWithBot();
  await stage.ann.run('rps', { opponent: stage.bob.id, pace: 'slow' });
  await end(stage);
  expect(textOf(lastPing(stage))).toContain(text);
  expect(lastPing(stage).pings).toEqual([stage.ann.id]);
});

test('a slow duel that ends just after your pick tells you, and not whoever ended it', async () => {
  const stage = await stageWithBot();
  await beat(stage.ann, stage.bob, { pace: 'slow' });
  expect(textOf(lastPing(stage))).toContain('Ann wins');
  expect(lastPing(stage).pings).toEqual([stage.ann.id]);
});

test('a player whose removal ends the tournament is told', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await startTournament(admin, [ann, bob]);
  await removePlayer(admin, bob);
  expect(stage.public.find((post) => textOf(post).includes('You were removed')).pings).toEqual([bob.id]);
});

test('someone who waits takes the place of a no-show, and those left out are told why', async () => {
  const stage = await stageWithBot();
  const [first, second, absent, late, later] = stage.crowd(5);
  await stage.admin.run('rps-tournament', { starts: '1h', size: 3 });
  const card = stage.card;
  for (const player of [first, second, absent]) await player.press('Join', card);
  expect(await late.press('Join', card)).toContain('full');
  await stage.pass(51 * MINUTE);
  for (const player of [late, later]) expect(await player.press('Check in')).toContain("you're waiting");
  for (const player of [first, second]) await player.press('Check in');
  expect(textOf(card)).toContain('Waiting for a spot: Player 4, Player 5');
  await stage.pass(11 * MINUTE);
  const told = (text) => stage.public.find((post) => textOf(post).includes(text)).pings;
  expect(told("didn't check in")).toEqual([absent.id]);
  expect(told('no spot came free')).toEqual([later.id]);
  expect(await late.press('My matches')).toContain('Your matches');
});

test('starting a weekly tournament early asks first, and someone removed from it stays out', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  await admin.run('rps-tournament', { starts: '2d', repeat: 'weekly' });
  const card = stage.card;
  for (const player of [ann, bob, cat]) await player.press('Join', card);
  await removePlayer(admin, cat, card);
  expect(await cat.press('Join', card)).toContain('You were removed');
  expect(await admin.press('Start', card)).toMatch(/no check-in[\s\S]*this week's/);
  expect(bracketOf(stage)).toBeUndefined();
  await admin.press('Confirm');
  expect(textOf(card)).toContain('Under way with 2 players');
});

test('added time is not used up by a pause', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await startTournament(admin, [ann, bob]);
  await playGame(stage, ann, 'Paper');
  for (const label of ['Manage', 'Add time', 'Pause']) await admin.press(label);
  await stage.pass(10 * MINUTE);
  await admin.press('Resume');
  await stage.pass(6 * MINUTE);
  expect(await bob.press('Play')).toContain('pick your move');
  await stage.pass(3 * MINUTE);
  expect(textOf(lastPing(stage))).toContain('wins the tournament');
});

test('Rematch keeps the stake, and a newcomer is shown no rating change', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await beat(ann, bob, { for: 'the last slice' });
  expect(textOf(card)).toContain('Bob is in placement, 1 of 5');
  expect(textOf(card) + (await bob.run('rps-history'))).not.toContain('162');
  await bob.press('Rematch', card);
  expect(textOf(stage.card)).toMatch(/Bob challenges[\s\S]*For: the last slice/);
  await ann.press('Accept');
  await playRound(ann, 'Paper', bob, 'Rock');
  await confirmed(ann, 'rps-me delete');
  expect(JSON.stringify(await exportOf(bob))).not.toContain('the last slice');
});

test('eleven who share first place all win the season, and none is drawn as its only winner', async () => {
  const stage = await stageWithBot();
  const { ann, admin } = stage;
  const winners = stage.crowd(11);
  for (const winner of winners) await beat(winner, ann);
  await ann.run('rps-leaderboard', { board: 'wins' });
  expect(await ann.press('Next')).toMatch(/^🥇 \*\*Player/m);
  await confirmed(admin, 'rps-admin new-season');
  expect(textOf(stage.card)).toContain('and 1 more with the same score');
  for (const winner of winners) expect((await exportOf(winner)).places[0].career.seasonsWon).toEqual([1]);
});

test('a deleted live board is offered again by Set up, and leaves room for another', async () => {
  const stage = await stageWithBot();
  const { admin, discord } = stage;
  const post = (board) => admin.run('rps-admin live-board', { board });
  for (const board of ['rating', 'wins', 'streak']) await post(board);
  for (const message of stage.public) discord.world.remove(message);
  await admin.run('rps-help');
  expect(await admin.press('Set up')).not.toContain('on already');
  await post('titles');
  expect(stage.public.filter((message) => labelsOf(message).includes('Me'))).toHaveLength(1);
});

test('a ladder try that runs out of time says so', async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps-ladder');
  await ann.press('Play');
  await ann.press('Rock');
  await stage.pass(11 * MINUTE);
  expect(textOf(ann.private)).toContain('You ran out of time');
});

test('Rematch plays a ruleset under its new name', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  const rules = 'Fire beats Ice\nIce beats Mud\nMud beats Fire';
  await admin.run('rps-admin add-rules');
  await admin.submit({ name: 'Elemnts', rules });
  const card = await startDuel(ann, bob, { rules: 'Elemnts' });
  await playRound(ann, 'Fire', bob, 'Ice');
  await admin.run('rps-admin edit-rules', { rules: 'Elemnts' });
  await admin.submit({ name: 'Elements', rules });
  await bob.press('Rematch', card);
  expect(textOf(stage.card)).toMatch(/Bob challenges[\s\S]*Elements/);
  expect(textOf(bob.private)).toContain('Fire Ann\nIce You');
});

test("history says that a loss was refunded, and has its dates in the server's zone", async () => {
  const { ann, bob, admin } = await stageWithBot();
  await beat(ann, bob);
  await admin.run('rps-admin ban', { user: ann.id, refund: true });
  await admin.run('rps-admin settings', { time_zone: 'Pacific/Honolulu' });
  expect(await bob.run('rps-history')).toContain('rating given back');
  expect(controlOf(bob.private, 'See the rounds of a match').options[0].description).toMatch(/14 Jan.*GMT-10/);
});

test('a challenge is unrated for a player who was taken off the boards, also once they have erased their data', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await beat(ann, bob);
  await admin.run('rps-admin remove-player', { user: ann.id });
  await confirmed(ann, 'rps-me delete');
  await bob.run('rps', { opponent: ann.id });
  expect(textOf(stage.card)).toContain('Unrated: one of you is off the boards');
});

test.each([
  ['single', /,Ann,seed,ann\S*,bob\S*,ann/i, true],
  ['round-robin', /,,not played,/, false],
])('in a %s tournament that nobody plays, the pickers and the CSV say what happened', async (format, row, hasSeed) => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startTournament(ann, [ann, bob], { format });
  await ann.press('Play');
  await stage.pass(6 * MINUTE);
  expect(textOf(ann.private).includes('higher seed')).toBe(hasSeed);
  await ann.run('rps-history', { show: 'tournaments' });
  await ann.press("See a tournament's results", ann.private, ['0']);
  expect(ann.private.files.find(({ filename, name }) => (filename ?? name) === 'results.csv').data.toString()).toMatch(
    row,
  );
});

test("a slow tournament's reminder gives the deadline", async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startTournament(ann, [ann, bob], { pace: 'slow' });
  await stage.pass(19 * 60 * MINUTE);
  expect(textOf(lastPing(stage))).toMatch(/don't forget[\s\S]*Time runs out <t:/);
});

test('without the bot, settings says so, and adding it again restarts the live board', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin, guild } = stage;
  await admin.run('rps-admin live-board', { board: 'wins' });
  const board = stage.card;
  stage.discord.world.setBotIn(guild, false);
  await stage.pass(MINUTE);
  const settings = await admin.run('rps-admin settings');
  expect(settings).toContain('need to be in the server');
  expect(settings).not.toContain('View Channel');
  await beat(ann, bob);
  stage.discord.world.setBotIn(guild, true);
  await stage.pass(2 * MINUTE);
  await expect.poll(() => textOf(board)).toContain('Ann');
});

test('someone who waits can be removed, and is told if too few come', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  const late = stage.person('Eli');
  await admin.run('rps-tournament', { starts: '1h', size: 2 });
  const card = stage.card;
  for (const player of [ann, bob]) await player.press('Join', card);
  await stage.pass(51 * MINUTE);
  for (const player of [cat, late]) await player.press('Check in');
  await removePlayer(admin, cat, card);
  await stage.pass(11 * MINUTE);
  expect(textOf(lastPing(stage))).toContain('too few players');
  expect(lastPing(stage).pings).toEqual([ann.id, bob.id, late.id]);
});
