import { PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { MEMBER_PERMISSIONS } from '../../src/playground/fake-discord/world.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { beat, MINUTE, runOutOfTime, stageWithBot, statsText, textOf } from '../support/stage.js';
import {
  bracketOf,
  callsOf,
  pairsDue,
  playGame,
  playToTheEnd,
  removePlayer,
  startTournament,
  waitForBracket,
} from '../support/tournaments.js';

const namesDue = (stage, players) => pairsDue(stage, players).map((pair) => pair.map(({ user }) => user.name));

test.each([
  ['single', 13, 12, 4],
  ['double', 6, 10, 6],
  ['double', 2, 2, 2],
  ['round-robin', 5, 10, 5],
])(
  '%s with %i players takes %i rated matches and %i pings, and crowns the best',
  async (format, size, matches, rounds) => {
    const stage = await stageWithBot();
    const players = stage.crowd(size);
    const posted = [];
    stage.discord.world.on('change', (message) => message?.edits === 0 && posted.push(message));
    await startTournament(stage.ann, players.toReversed(), { format, title: `<@${stage.bob.id}> cup` });
    await playToTheEnd(stage, players);
    expect(textOf(bracketOf(stage))).toContain('Player 1 wins the tournament');
    expect(stage.card.pings).toEqual([players[0].id]);
    expect(stage.card.files).toHaveLength(1);
    expect(stage.card.content).toMatch(
      size > 2 ? /\n🥇 Player 1\n🥈 Player \d+\n🥉 Player/ : /\n🥇 Player 1\n🥈 Player 2$/,
    );
    expect(bracketOf(stage).files).toMatchObject([{ description: expect.stringContaining('Player 1 wins') }]);
    expect(posted.filter(({ pings }) => pings.length > 1).length).toEqual(rounds);
    expect(stage.public).toHaveLength(2);
    expect(posted.flatMap(({ pings }) => pings).length).toEqual(2 * matches + 1);
    expect(await expectRecordsToAddUp(stage.app.store, stage.app)).toHaveLength(matches);
    expect(await statsText(players[0])).toContain('Tournaments won** 🏆 1');
    expect(await stage.ann.run('rps-leaderboard', { board: 'titles' })).toContain('🥇 Player 1\n1 title');
  },
);

test('seeding is by rating, with a bye for the top seed', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await beat(cat, ann);
  await startTournament(ann, [ann, bob, cat]);
  expect(namesDue(stage, [ann, bob, cat])).toEqual([['Ann', 'Bob']]);
  expect(await cat.press('Play')).toContain('no match to play right now');
  expect(await stage.admin.press('Play')).toContain('not in this tournament');
});

test('one no-show forfeits, two do not stall the bracket, and it all survives a restart and dead tokens', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(4);
  const card = await startTournament(stage.ann, players);
  await playGame(stage, players[3], 'Rock');
  await stage.restart(20 * MINUTE);
  await stage.pass(1);
  expect(callsOf(stage)).toHaveLength(1);
  await stage.pass(2 * MINUTE);
  expect(namesDue(stage, players)).toEqual([['Player 2', 'Player 4']]);
  await playToTheEnd(stage, players);
  expect(textOf(card)).toContain('Player 2 wins the tournament');
});

test('a tournament that nobody turns up to has no champion', async () => {
  const stage = await stageWithBot();
  const card = await startTournament(stage.ann, stage.crowd(4));
  for (const _round of [1, 2]) await stage.pass(2 * MINUTE);
  await waitForBracket(stage);
  expect(textOf(card)).toContain('No champion');
});

test('after a drawn match the higher seed goes through', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  const card = await startTournament(ann, [bob, ann]);
  await Promise.all([ann, bob].map((player) => playGame(stage, player, 'Rock')));
  await runOutOfTime(stage);
  expect(textOf(ann.private)).toContain('A draw');
  expect(textOf(card)).toContain('Bob wins the tournament');
});

test.each(['single', 'double', 'round-robin'])(
  '%s goes on when players withdraw, erase their data or are removed',
  async (format) => {
    const stage = await stageWithBot();
    const players = stage.crowd(6);
    const card = await startTournament(stage.ann, players, { format });
    await players[0].press('Leave');
    await players[0].press('Confirm');
    await players[2].run('rps-me delete');
    await players[2].press('Confirm');
    expect(await stage.bob.press('Manage')).toContain('Only the organiser or a server manager');
    expect(await removePlayer(stage.admin, players[3])).toContain('out of the tournament');
    // The first round's message still names those who have gone.
    const staying = [players[1], players[4], players[5]];
    for (const [winner, loser] of pairsDue(stage, staying).filter((pair) => pair.length === 2)) {
      await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
    }
    await playToTheEnd(stage, staying);
    expect(textOf(card)).toContain('Player 2 wins the tournament');
    expect(await players[3].run('rps-history')).not.toContain('Lost');
  },
);

test('sign-up is for anyone, and running it is for the host or a manager', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  await ann.run('rps-tournament');
  const card = stage.card;
  for (const player of [bob, cat]) await player.press('Join');
  for (const label of ['Start', 'Cancel']) expect(await bob.press(label)).toContain('Only the organiser');
  await cat.press('Leave');
  expect(await ann.press('Start')).toContain('at least 2');
  for (const player of [cat, ann]) await player.press('Join');
  await removePlayer(ann, cat, card);
  expect(textOf(card)).toContain('Bob, Ann');
  await admin.press('Start');
  await bob.press('Play');
  await admin.press('Manage');
  await admin.press('Cancel');
  await admin.press('Confirm');
  await waitForBracket(stage);
  expect(textOf(bracketOf(stage))).toContain('called off');
  expect(textOf(bob.private)).toContain('Called off');
});

test('edits of the bracket are merged, and a deleted bracket is posted again', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(16);
  await startTournament(stage.ann, players);
  const first = bracketOf(stage);
  const started = stage.clock.now();
  for (const [winner, loser] of pairsDue(stage, players).slice(1)) {
    await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
  }
  expect(first.edits).toBeLessThanOrEqual(1 + (stage.clock.now() - started) / 2000);
  await stage.pass(3000);
  expect(textOf(first)).toContain('1 match to finish');
  stage.discord.world.remove(first);
  await players[0].press('Play');
  await stage.pass(3000);
  expect(textOf(bracketOf(stage))).toContain('1 match to finish');
});

test.each(['single', 'round-robin'])('without Attach Files a full %s bracket is text', async (format) => {
  const stage = await stageWithBot();
  stage.channel.botPermissions &= ~PermissionFlagsBits.AttachFiles;
  const size = format === 'single' ? 128 : 16;
  const players = stage.crowd(size, (index) => `${index} with the longest name`.padEnd(32, '!'));
  await stage.ann.run('rps-tournament', { format });
  const joins = await Promise.all([...players, stage.bob].map((player) => player.press('Join')));
  expect(joins.at(-1)).toContain('full');
  await stage.ann.press('Start');
  expect(textOf(bracketOf(stage)).match(/ vs /g)).toHaveLength(size / 2);
  expect(callsOf(stage)).toHaveLength(format === 'single' ? 2 : 1);
  expect(stage.pings).toHaveLength(size);
});

test.each([
  [
    'server',
    { botPermissions: MEMBER_PERMISSIONS & ~PermissionFlagsBits.SendMessages },
    '**Send Messages** permissions',
  ],
  [
    'server',
    { botPermissions: MEMBER_PERMISSIONS & ~PermissionFlagsBits.SendMessagesInThreads, thread: 'open' },
    '**Send Messages in Threads**',
  ],
])('where the bot cannot post it refuses at the start (%s, %#)', async (kind, more, text) => {
  const stage = await stageWithBot();
  expect(await stage.ann.in(stage.discord.world.addChannel(kind, more)).run('rps-tournament')).toContain(text);
  expect(stage.public).toEqual([]);
});

test('a place holds 3 tournaments, and one that nobody starts expires', async () => {
  const stage = await stageWithBot();
  for (const _tournament of [1, 2, 3]) await stage.ann.run('rps-tournament');
  expect(await stage.bob.run('rps-tournament')).toContain('already 3 tournaments');
  await stage.pass(30 * MINUTE);
  expect(textOf(stage.card)).toContain('expired');
  expect(await stage.bob.run('rps-tournament')).toContain('0/128');
});

test('Start checks again that the bot can post, and a press meant for the sign-up forfeits nothing', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await ann.run('rps-tournament');
  for (const player of [ann, bob]) await player.press('Join');
  const [leave, cancel] = [bob.aim('Leave'), ann.aim('Cancel')];
  stage.channel.botPermissions = 0n;
  expect(await ann.press('Start')).toContain('**Send Messages**');
  stage.channel.botPermissions = MEMBER_PERMISSIONS;
  await ann.press('Start');
  expect(await leave()).toContain('already started');
  expect(await cancel()).toContain('Call off');
  expect(await bob.press('Play')).toContain('pick your move');
});

test('the command is not offered where only a user has installed the app', async () => {
  const stage = await stageWithBot();
  const there = stage.ann.in(stage.discord.world.addChannel('other-server'));
  expect(() => there.run('rps-tournament')).toThrow('no command called rps-tournament');
});

test.each([
  ['a server without the bot user', {}, 'add me to the server as a bot'],
  ['a private thread', { thread: 'open' }, 'Mention me here'],
])('in %s it does not start, the host is told why, and the sign-ups are kept', async (_, more, fix) => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  Object.assign(stage.channel, more, { isClosedToBot: true });
  const card = await startTournament(ann, [bob, cat]);
  expect(textOf(ann.private)).toContain(fix);
  expect(ann.wasToldPrivately).toBe(true);
  await stage.pass(5 * MINUTE);
  expect(stage.public).toEqual([card]);
  expect(textOf(card)).toContain('Bob, Cat');
  stage.channel.isClosedToBot = false;
  await Promise.all([ann.press('Start'), ann.press('Start')]);
  await playToTheEnd(stage, [bob, cat]);
  expect(textOf(bracketOf(stage))).toContain('Bob wins the tournament');
  expect(stage.public).toHaveLength(2);
});
