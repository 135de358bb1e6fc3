import { createHash } from 'node:crypto';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { controlOf } from '../support/actor.js';
import { rawRecords } from '../support/raw-store.js';
import {
  beat,
  exportOf,
  forfeit,
  MINUTE,
  playRound,
  runOutOfTime,
  stageWithBot,
  startDuel,
  statsText,
  textOf,
} from '../support/stage.js';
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

const confirmed = (actor, path) => actor.run(path).then(() => actor.press('Confirm'));

async function textOnlyStage() {
  const stage = await stageWithBot();
  stage.channel.botPermissions &= ~PermissionFlagsBits.AttachFiles;
  return stage;
}

describe('an ending says what happened', () => {
  test('after a forfeit against the bot, the seal shown is that of the last round played', async () => {
    const stage = await stageWithBot();
    const { ann } = stage;
    await ann.run('rps', { first_to: 5 });
    const [hash] = /[0-9a-f]{24}/.exec(await ann.press('Proof'));
    stage.discord.world.remove(ann.private);
    await ann.press('Rock');
    const message = ann.private;
    await forfeit(ann);
    await stage.pass(2 * MINUTE);
    const proof = await ann.press('Proof', message);
    expect(
      proof
        .match(/`\w+:[0-9a-f]{32}`/g)
        .map((text) => createHash('sha256').update(text.slice(1, -1)).digest('hex').slice(0, 24)),
    ).toEqual([hash]);
  });

  test('when both run out of time, or nobody answers, or someone declines their own challenge', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    const abandoned = await startDuel(ann, bob, { first_to: 3 });
    await playRound(ann, 'Paper', bob, 'Rock');
    await ann.run('rps', { opponent: cat.id });
    await ann.press('Rock');
    expect(await ann.press('Decline')).toContain('your own challenge');
    await ann.run('rps', { open: true });
    await ann.run('rps-party');
    await runOutOfTime(stage, 10 * MINUTE);
    expect(textOf(abandoned)).toContain('Ann wins 1–0\nTime ran out for both');
    expect(stage.public.slice(1, 4).map((card) => textOf(card).split('\n')[1])).toEqual([
      "Cat didn't answer, so nothing counts.",
      'Nobody accepted, so nothing counts.',
      "The party wasn't started, so nothing counts.",
    ]);
    expect(await bob.run('rps-history')).toContain('Lost 0–1 against Ann');
  });

  test('in a party, who ran out of time and who gave up', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await ann.run('rps-party');
    for (const guest of [bob, cat, admin]) await guest.press('Join');
    await ann.press('Start');
    await forfeit(admin);
    expect(textOf(stage.card)).toContain('Gave up: Dee');
    await playRound(ann, 'Rock', bob, 'Rock');
    await runOutOfTime(stage);
    expect(textOf(stage.public[0])).toContain('Out of time: Cat');
    expect(textOf(cat.private)).toContain('You ran out of time');
  });
});

describe('a tournament', () => {
  test('shows a forfeit and a double no-show as such, with no score', async () => {
    const stage = await textOnlyStage();
    const players = stage.crowd(4);
    await startTournament(stage.ann, players);
    await playGame(stage, players[3], 'Rock');
    await stage.pass(2 * MINUTE);
    await stage.pass(2 * MINUTE);
    await stage.pass(3000);
    expect(textOf(bracketOf(stage))).toMatch(/Player 4 vs Player 2 · not played/);
    const [ann, bob] = [stage.ann, stage.bob];
    await startTournament(ann, [ann, bob]);
    await playGame(stage, bob, 'Rock');
    await stage.pass(2 * MINUTE);
    await stage.pass(3000);
    expect(textOf(bracketOf(stage))).toContain('Ann vs **Bob** · by forfeit');
  });

  test('marks a player who left, at the foot of the league table', async () => {
    const stage = await textOnlyStage();
    const players = stage.crowd(4);
    await startTournament(stage.ann, players, { format: 'round-robin' });
    for (const _round of [1, 2]) {
      for (const [winner, loser] of pairsDue(stage, players))
        await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
    }
    await players[0].press('Leave');
    await players[0].press('Confirm');
    const [winner, loser] = pairsDue(stage, players.slice(1)).find((pair) => pair.length === 2);
    await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
    await stage.pass(3000);
    expect(textOf(bracketOf(stage))).toMatch(/Player 2 wins[\s\S]*#1 Player 2[\s\S]*#4 Player 1 · left/);
  });

  test('keeps the title of a league leader who presses Leave with no match left', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(4);
    const card = await startTournament(stage.ann, players, { format: 'round-robin' });
    await players[0].press('Leave');
    const lateConfirm = players[0].aim('Confirm');
    for (const round of [1, 2, 3]) {
      const pairs = pairsDue(stage, players).filter((pair) => round < 3 || pair.includes(players[0]));
      for (const [winner, loser] of pairs)
        await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
    }
    expect(textOf(players[0].private)).toContain('That was your last match');
    for (const answer of [await players[0].press('Leave'), await lateConfirm()])
      expect(answer).toContain('your results stand');
    await stage.pass(2 * MINUTE);
    await waitForBracket(stage);
    expect(textOf(card)).toContain('Player 1 wins the tournament');
  });

  test.each(['single', 'round-robin'])(
    'in %s gives no title to a host who wins once and removes the rest',
    async (format) => {
      const stage = await stageWithBot();
      const { ann } = stage;
      const players = [ann, ...stage.crowd(3)];
      const card = await startTournament(ann, players, { format });
      const [, first] = pairsDue(stage, players).find((pair) => pair.includes(ann));
      await Promise.all([playGame(stage, ann, 'Paper'), playGame(stage, first, 'Rock')]);
      for (const player of players.slice(1).filter((other) => other !== first)) await removePlayer(ann, player);
      await playToTheEnd(stage, players);
      expect(textOf(card)).toContain('No champion');
      expect(await statsText(ann)).not.toContain('Tournaments won');
    },
  );

  test('tells each player where they stand, also after a removal', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(4);
    const [first, second, third, fourth] = players;
    await startTournament(stage.ann, players);
    await Promise.all([playGame(stage, first, 'Paper'), playGame(stage, fourth, 'Rock'), second.press('Play')]);
    expect(textOf(first.private)).toContain("I'll ping you");
    await removePlayer(stage.ann, third);
    expect(stage.public.find((message) => message.content.includes('was removed')).pings).toEqual([
      third.id,
      second.id,
    ]);
    expect(textOf(second.private)).toContain('Your opponent was removed');
    expect(await third.press('Play')).toContain('You were removed');
    await playToTheEnd(stage, players);
    expect([first, second, fourth].map((player) => textOf(player.private))).toEqual([
      expect.stringContaining("You've won the tournament"),
      ...Array(2).fill(expect.stringContaining("You're out of the tournament")),
    ]);
  });

  test("of nine names each game by its bracket's round", async () => {
    const stage = await stageWithBot();
    await startTournament(stage.ann, stage.crowd(9));
    expect(textOf(callsOf(stage)[0])).toMatch(/\*\*Round of 16\*\*\n.* vs .*\n\*\*Quarter-final\*\*(\n.* vs .*){3}\n/);
  });
});

describe('records', () => {
  test("erasing removes a player's rating, past top tens and titles that they typed, and warns about challenges", async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat, admin } = stage;
    await beat(ann, bob);
    await startTournament(ann, [bob, cat], { title: 'Secret cup' });
    await playToTheEnd(stage, [bob, cat]);
    await confirmed(admin, 'rps-admin new-season');
    expect((await exportOf(ann)).places[0].titlesTyped).toEqual(['Secret cup']);
    await ann.run('rps-me challenges');
    expect(await ann.run('rps-me delete')).toContain('turns challenges back **on**');
    await ann.press('Confirm');
    await bob.run('rps-history');
    const menu = 'See the rounds of a match';
    expect(await bob.press(menu, bob.private, [controlOf(bob.private, menu).options[1].value])).toMatch(
      /former player\*\*\n-# Bob is in placement, 1 of 5$/,
    );
    expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toMatch(/Secret cup|(after|value)\\":1662/);
  });

  test('a challenge that will be unrated says so before it is accepted, and an admin is warned', async () => {
    const { ann, bob, cat, admin } = await stageWithBot();
    const challenge = (opponent) => ann.run('rps', { opponent: opponent.id });
    for (const _match of [1, 2, 3]) await beat(ann, bob);
    expect([await challenge(bob), await challenge(cat)].map((text) => text.includes('Unrated'))).toEqual([true, false]);
    await admin.run('rps-admin add-rules');
    await admin.submit({ name: 'Own', rules: 'A beats B\nB beats C\nC beats A' });
    expect(await admin.run('rps-admin settings', { rules: 'Own' })).toContain('Only built-in rulesets are rated');
    expect(await challenge(cat)).toContain('Unrated: only built-in');
    expect(await admin.run('rps-admin remove-rules', { rules: 'Own' })).toContain('default is `classic` again');
  });

  test("a loss past the day's limit ends a streak, on the board as in the stats", async () => {
    const { ann, bob, cat } = await stageWithBot();
    for (const [winner, loser] of [...Array(4).fill([ann, bob]), [bob, ann], [ann, cat]]) await beat(winner, loser);
    expect(await statsText(ann)).toMatch(/1 now, 3 at best this season/);
    expect(await cat.run('rps-leaderboard', { board: 'streak' })).toContain('Ann\n3 in a row');
  });

  test('a player who is off the boards takes no rating, and undo says so only when it is true', async () => {
    const { ann, bob, cat, admin } = await stageWithBot();
    await beat(ann, bob);
    expect(await admin.run('rps-admin remove-player', { user: ann.id, undo: true })).toContain(
      "Ann wasn't off the boards",
    );
    await admin.run('rps-admin remove-player', { user: ann.id });
    expect(textOf(await beat(ann, bob))).toContain('Unrated: one of you is off the boards');
    expect(await cat.run('rps-leaderboard')).toContain('rating 1338` Bob');
    for (const path of ['rps-stats', 'rps-history', 'rps-admin remove-player'])
      expect(await admin.run(path, { user: cat.id })).toContain('Cat has no finished matches');
  });

  test('a board keeps to the season that it was posted in', async () => {
    const stage = await stageWithBot();
    const { ann, admin } = stage;
    for (const player of stage.crowd(11)) await beat(player, stage.bob);
    await ann.run('rps-leaderboard');
    await confirmed(admin, 'rps-admin new-season');
    expect(await ann.press('Next')).toMatch(/Player 1\n[\s\S]*Season 1 · Final top ten/);
  });

  test('the export names rivals, and lists a finished match once', async () => {
    const { ann, bob } = await stageWithBot();
    await beat(ann, bob);
    expect(await exportOf(ann)).toMatchObject({
      matches: { length: 1 },
      inPlay: [],
      places: [{ headToHead: [{ againstPlayer: 1, againstName: 'Bob' }] }],
    });
  });

  test.each([
    ['مريم', '\u2068مريم\u2069 wins 1–0'],
    ['\u202Eabc\u200F', '🏆 abc wins 1–0'],
    ['\u3164\u2800', '🏆 ghost wins 1–0'],
    [`Z${'\u0336'.repeat(25)}`, `🏆 Z${'\u0336'.repeat(3)} wins 1–0`],
  ])('the name %j is readable and disturbs nothing', async (name, shown) => {
    const stage = await stageWithBot();
    expect(textOf(await beat(stage.person(name, { username: 'ghost' }), stage.bob))).toContain(shown);
  });

  test("a name is the player's present one wherever the interaction gives it", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const card = await startDuel(ann, bob);
    ann.user.name = 'Anna';
    stage.typed.push('Anna');
    await playRound(ann, 'Paper', bob, 'Rock');
    expect(textOf(card)).toContain('Anna wins');
    ann.user.name = 'Annabel';
    const answers = [
      await bob.run('rps-stats', { user: ann.id }),
      await bob.run('rps-history', { user: ann.id }),
      await ann.run('rps-leaderboard'),
    ];
    for (const answer of answers) expect(answer).toContain('Annabel');
  });
});
