import { expect, test } from 'vitest';
import { blockUser } from '../../src/app/moderation/blocks.js';
import { royaleKey } from '../../src/store/keys.js';
import { labelsOf } from '../support/actor.js';
import { openRoyale, pickAll, royaleKeys, runOut, screenOf, startRoyale } from '../support/royales.js';
import { confirmed, deadlineIn, exportOf, MINUTE, stageWithBot, statsText, textOf } from '../support/stage.js';

const keyOfRoyale = async ({ app, place }) => royaleKey(place, (await app.store.list(royaleKey.under(place)))[0]);

test('a royale goes from its lobby to a podium, which is all that stays', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  const players = [ann, bob, cat, admin];
  expect(await openRoyale(ann, { title: 'Friday *night*', hearts: 2 })).toContain('Your royale is open');
  expect(screenOf(stage)).toMatch(
    /Friday \\\*night\\\*\n.*Beat the crowd.*\n.*❤️❤️\n.*Nobody has picked yet.*\n.*Ann presses Start/,
  );
  expect(labelsOf(stage.card)).toEqual(['Rock', 'Paper', 'Scissors', 'Start', 'Cancel']);
  expect((await pickAll(stage, players, 'PRRS'))[0]).toBe('Round 1 · **You picked 📄 Paper**\n❤️❤️');
  expect(ann.wasToldPrivately).toBe(true);
  await stage.pass(3000);
  expect(screenOf(stage)).toContain('4 have picked');

  await ann.press('Start');
  expect(stage.public).toHaveLength(1);
  expect(screenOf(stage).split('\n')).toEqual([
    '### ⚡ Round 2 · 4 left',
    '-# Last round · Paper beat 2, lost to 1',
    '💔 `████████` 🪨 Rock 2',
    '✅ `████░░░░` **📄 Paper 1**',
    '💔 `████░░░░` ✂️ Scissors 1',
    '❤️❤️ Ann',
    '❤️ Bob, Cat, Dee',
    expect.stringMatching(/^⏱️ Closes <t:\d+:R> · 0 picked$/),
  ]);
  const second = await pickAll(stage, players, 'SSPP');
  expect(second[0]).toContain('❤️❤️\n-# Last round: 📄 Paper was safe.');
  expect(second[1]).toContain('❤️🖤\n-# Last round: 🪨 Rock cost you a heart.');
  expect(screenOf(stage)).toContain('Round 3 · 2 left');
  expect((await pickAll(stage, players, 'RSRP'))[2]).toContain("You're out. You were among the first");

  expect(stage.public).toHaveLength(1);
  expect(screenOf(stage).split('\n')).toEqual([
    '### 🏆 Ann wins!',
    '🥈 Bob',
    '🥉 Cat and Dee',
    '🔮 Best reader after the winner: Bob and Cat, safe in 1 of 3 rounds',
    '⚡ **Friday \\*night\\*** · 4 players',
    '-# Last round · ✅ 🪨 Rock 1 · 💔 ✂️ Scissors 1',
  ]);
  expect(stage.pings).toEqual([ann.id]);
  const pinging = stage.requests.filter(({ body }) => body?.allowed_mentions?.users?.length && body.nonce);
  expect(pinging.map(({ body }) => body.content.split('\n')[0])).toEqual(['🏆 Ann wins!']);
  expect(ann.visible.filter(({ onlyFor, edits }) => onlyFor && edits > 0)).toEqual([]);
  expect(await royaleKeys(stage.app)).toEqual([]);
  expect(await statsText(ann)).toContain('**Royales won** ⚡ 1');
  expect(await ann.run('rps-leaderboard')).toContain('Nobody here yet');
  expect(await exportOf(bob)).toMatchObject({ places: [], inPlay: [] });

  await bob.press('New royale');
  expect(screenOf(stage)).toMatch(/⚡ Royale\n.*\n.*with ❤️❤️\n.*\n.*Bob presses Start/);
  expect(await cat.press('New royale')).toContain('has a royale already');
});

test('a pick is final, a late one is told so, and nothing gives a move away before the close', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  await startRoyale(stage, [ann, bob, cat], 'RRR');
  const late = cat.aim('Paper');
  const before = screenOf(stage);
  await ann.press('Scissors');
  expect(await ann.press('Paper')).toMatch(/You picked ✂️ Scissors.*first pick stands/s);
  await stage.pass(3000);
  const withoutTime = (text) => text.replace(/<t:\d+:R>/, '');
  expect(withoutTime(screenOf(stage))).toBe(withoutTime(before).replace('0 picked', '1 picked'));
  expect(JSON.stringify(await exportOf(bob))).not.toContain('scissors');
  expect((await exportOf(ann)).inPlay).toMatchObject([
    { kind: 'royale', picks: ['rock', 'scissors'], hearts: 3, isOrganiser: true },
  ]);

  await stage.pass(deadlineIn(stage.card) - stage.clock.now() - 500);
  expect(screenOf(stage)).toContain('Round 2');
  expect(await bob.press('Scissors')).toContain('You picked');
  await stage.pass(2000);
  expect(await late()).toContain('Too late');
  expect(await cat.press('Rock')).toContain("❤️❤️🖤\n-# You didn't pick last round");
  expect(stage.pings).toEqual([]);
});

test('latecomers join with fewer hearts or none, and a round waits only for those in it', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(12);
  await startRoyale(stage, players, 'RRRRRRRRRS--', { hearts: 2 });
  expect(screenOf(stage)).not.toContain('Player');
  expect(await players[10].press('Rock')).toContain("❤️🖤\n-# You're in, less a heart");
  await pickAll(stage, players, 'RRRRRRRRRS--');
  expect(screenOf(stage)).toContain('Round 3 · 10 left');
  expect(await players[11].press('Paper')).toContain('too late to have a heart');

  // The tenth is out, but picked last round.
  await pickAll(stage, players, 'RRRRRRRRR-S-');
  expect(screenOf(stage)).toContain('Round 3');
  await runOut(stage);
  expect(await players[10].press('Rock')).toContain('You outlasted 1 player.');
  expect(await players[11].press('Rock')).toContain('Paper would have been safe');
  await pickAll(stage, players, 'RRRRRRRRR---');
  expect(screenOf(stage)).toContain('Round 5 · 9 left');
});

test('a lobby starts by itself after 10 minutes, or expires, and two unplayed rounds call a royale off', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await openRoyale(ann);
  await ann.press('Rock');
  expect(await ann.press('Start')).toContain('at least 2 players');
  await runOut(stage, 600);
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('too few players')]);

  await openRoyale(ann, { seconds: 10 });
  await pickAll(stage, [ann, bob], 'RR');
  await stage.pass(9 * MINUTE);
  expect(screenOf(stage)).toContain('2 have picked');
  await runOut(stage, 60);
  await runOut(stage, 10);
  expect(screenOf(stage)).toMatch(/Round 3.*nobody lost one.*❤️❤️❤️ Ann/s);
  await runOut(stage, 10);
  expect(screenOf(stage)).toContain('Nobody with a heart picked for two rounds');
  expect(stage.public.length).toEqual(2);
  expect(stage.pings).toEqual([]);
  expect(await royaleKeys(stage.app)).toEqual([]);
});

test('only the organiser and managers start or cancel, and cancelling asks first', async () => {
  const stage = await stageWithBot();
  const { ann, bob, admin } = stage;
  await openRoyale(ann);
  await pickAll(stage, [ann, bob], 'RP');
  for (const label of ['Start', 'Cancel']) expect(await bob.press(label)).toContain('server manager');
  const [startAgain, latePick] = [ann.aim('Start'), bob.aim('Rock')];
  await admin.press('Start');
  expect(await startAgain()).toContain('already started');
  expect(await ann.press('Cancel')).toContain('Call off the royale?');
  await ann.press('Back');
  expect(screenOf(stage)).toContain('Round 2');
  await admin.press('Cancel');
  await admin.press('Confirm');
  expect(stage.public.map(textOf)).toEqual([expect.stringContaining('Called off')]);
  expect(await latePick()).toContain('That royale is over');
});

test('fifty who share the win are ten names and pings, and all fifty count it', async () => {
  const stage = await stageWithBot();
  const players = stage.crowd(50);
  await startRoyale(stage, players, 'R'.repeat(50));
  const key = await keyOfRoyale(stage);
  // Rounds 2 to 28 are taken as unplayed, which costs nobody a heart.
  await stage.app.store.transaction(stage.place, async (tx) => {
    const stored = await tx.get(key);
    stored.royale.rounds.push(...Array(27).fill({ counts: [], safe: [], wentOut: 0 }));
    tx.set(key, stored);
  });
  await stage.pass(3000);
  for (const _round of [29, 30]) await pickAll(stage, players, 'R'.repeat(50));
  expect(screenOf(stage)).toMatch(/^### 🏆 (Player \d+, ){9}Player \d+ and 40 more share the win!\n⚡/);
  expect(stage.pings).toHaveLength(10);
  expect(await statsText(players[49])).toContain('⚡ 1');
});

test('it is in the language of its server, answers each player in theirs, and takes other rules', async () => {
  const stage = await stageWithBot();
  stage.looksForEnglish = false;
  const { ann, bob } = stage;
  stage.guild.locale = 'de';
  bob.user.locale = 'fr';
  await openRoyale(ann, { rules: 'lizard-spock', hearts: 1, seconds: 30 });
  expect(screenOf(stage)).toContain('Schlag die Menge');
  expect(await ann.press('Regeln')).toContain('Spock** beats');
  expect(await bob.press('Spock')).toContain('Manche 1');
  await ann.press('Stein');
  await ann.press('Starten');
  expect(screenOf(stage)).toContain('🏆 Bob gewinnt!');
  await ann.press('Neues Royale');
  for (const player of [ann, bob]) await player.press('Spock');
  await ann.press('Starten');
  expect(Math.round((deadlineIn(stage.card) - stage.clock.now()) / 10_000)).toBe(3);
});

test('a ban, a block and an erasure take a player out, and the one who is left wins', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  const eve = stage.person('Eve');
  await startRoyale(stage, [ann, bob, cat, eve], 'RRRR', { title: 'Annual' });
  await pickAll(stage, [ann, bob, cat, eve], 'PRS-');
  await confirmed(ann, 'rps-me delete');
  const { store } = stage.app;
  expect(JSON.stringify([await store.list(''), await store.get(await keyOfRoyale(stage))])).not.toMatch(
    new RegExp(`${ann.id}|Ann`),
  );

  // Eve was the only one whom the round waited for, and Ann's Paper no longer counts.
  await admin.run('rps-admin ban', { user: eve.id });
  expect(screenOf(stage)).toMatch(/Round 3 · 2 left.*✅.*Rock 1.*Paper 0.*Scissors 1/s);
  expect(await eve.press('Rock')).toContain("You're banned");
  expect(
    await eve.in(stage.discord.world.addChannel('server', { guildId: stage.channel.guildId })).run('rps-royale'),
  ).toContain("You're banned");
  await blockUser(stage.app, bob.id);
  await stage.settle();
  expect(screenOf(stage)).toMatch(/^### 🏆 Cat wins!\n/);
  expect(await statsText(cat)).toContain('⚡ 1');
});

test('it needs the bot and its permission to post, and counts against the limits on games', async () => {
  const stage = await stageWithBot();
  const { ann, bob, discord } = stage;
  const channel = (more = {}) => discord.world.addChannel('server', { guildId: stage.channel.guildId, ...more });
  expect(await openRoyale(ann.in(channel({ botPermissions: 0n })))).toContain('Send Messages');
  expect(await openRoyale(ann.in(channel({ isClosedToBot: true })))).toContain("won't let me post here");
  expect(stage.public).toEqual([]);
  expect(await royaleKeys(stage.app)).toEqual([]);

  for (let count = 0; count < 5; count++) await openRoyale(ann.in(channel()));
  expect(await openRoyale(bob)).toContain('5 royales already');
  for (let count = 0; count < 5; count++) await ann.run('rps', { open: true });
  expect(await ann.run('rps', { open: true })).toContain('10 unfinished');
  const other = discord.world.addChannel();
  for (let count = 0; count < 10; count++) await bob.in(other).run('rps', { open: true });
  expect(await openRoyale(bob.in(other))).toContain('10 unfinished');
});

test('help and a full tournament lead to it', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  expect(await ann.run('rps-help')).toContain('/rps-royale');
  expect(await ann.press('More help', ann.private, ['royale'])).toContain('last one with a heart');
  await ann.run('rps-tournament', { size: 2 });
  for (const player of [ann, bob]) await player.press('Join');
  expect(await cat.press('Join')).toMatch(/full.*\/rps-royale/);
});
