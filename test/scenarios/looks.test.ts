import { describe, expect, test } from 'vitest';
import { controlOf, labelsOf } from '../support/actor.js';
import { beat, DAY, MINUTE, playRound, stageWithBot, startDuel, statsText, textOf } from '../support/stage.js';
import { bracketOf, callsOf, playGame, playToTheEnd, startTournament } from '../support/tournaments.js';

describe('a duel', () => {
  test('speaks to each player, calls its moments, and keeps to the same number of lines', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const card = await startDuel(ann, bob, { first_to: 2 });
    const texts = [textOf(ann.private)];
    for (const reply of ['Rock', 'Rock', 'Rock', 'Paper', 'Scissors']) {
      await ann.press('Rock');
      expect(controlOf(ann.private, 'Paper').disabled).toBe(true);
      await bob.press(reply);
      texts.push(textOf(ann.private));
    }
    expect(new Set(texts.map((text) => text.split('\n').length)).size).toBe(1);
    expect(texts[3]).toContain('Both picked Rock · 3 draws in a row!');
    expect(texts[4]).toMatch(/○○ 🏁 ○● \*\*Match point!\*\*\n🪨🪨🪨📄[\s\S]*Paper wraps Rock · Point to Bob/);
    await playRound(ann, 'Rock', bob, 'Scissors');
    expect(textOf(card)).toMatch(/🏆 Ann wins 2–1[\s\S]*Comeback!/);
    expect(textOf(ann.private)).toMatch(/^### 🏆 You won![\s\S]*Rock in all 6 rounds.$/);
    expect(textOf(bob.private).split('\n')[0]).toBe('### You lost');
    expect(textOf(bob.private).includes('🏆')).toBe(false);
  });

  test("gives the challenger's picker the clock if they linger, and other rules one press away", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { rules: 'lizard-spock' });
    await stage.pass(36_000);
    const clocks = [stage.card, ann.private, bob.private].map((message) => /<t:\d+:R>/.exec(textOf(message))[0]);
    expect(new Set(clocks).size).toBe(1);
    expect(await ann.press('Rules')).toContain('Spock** beats Rock, Scissors');
  });

  test('keeps its pips to one line, however long it is', async () => {
    const { ann, bob } = await stageWithBot();
    const card = await startDuel(ann, bob, { first_to: 10 });
    for (const _round of [1, 2, 3, 4]) await playRound(ann, 'Paper', bob, 'Rock');
    expect(textOf(card)).toContain('Ann 4–0 Bob\n••◦◦◦ 🏁 ◦◦◦◦◦\n');
  });

  test('announces a promotion', async () => {
    const stage = await stageWithBot();
    const { ann } = stage;
    const cards = [];
    for (const [index, other] of stage.crowd(14).entries())
      cards.push(textOf(await (index < 5 ? beat(other, ann) : beat(ann, other))));
    expect(cards.flatMap((card) => /### 🎉 (Ann .*)/.exec(card)?.[1] ?? [])).toEqual([
      'Ann starts in 🟤 Bronze!',
      'Ann is promoted to 🔘 Silver!',
      'Ann is promoted to ⭐ Gold!',
      'Ann is promoted to 💠 Platinum!',
    ]);
  });
});

test.each([
  ['rps', { open: true }, 'Challenge anyone', 'Cat challenges anyone'],
  ['rps', { open: true }, 'Play the bot', 'You 0–0'],
  ['rps-party', {}, 'New party', 'Cat can start'],
  ['rps-tournament', { format: 'double' }, 'New tournament', 'Double elimination'],
])('an expired /%s %j offers "%s"', async (command, options, label, opened) => {
  const stage = await stageWithBot();
  await stage.ann.run(command, options);
  await stage.pass(31 * MINUTE);
  await stage.pass(DAY);
  expect(textOf(stage.card)).toMatch(/xpired/);
  expect(await stage.cat.press(label)).toContain(opened);
});

test('an expired match against the bot offers another against the same one', async () => {
  const stage = await stageWithBot();
  await stage.ann.run('rps', { ai: 'easy' });
  await stage.pass(10 * MINUTE);
  expect(await stage.ann.press('Play again')).toContain('You 0–0 🐣 Pip');
});

test('a board has a menu, no row for a zero and no dead button, and stats keep rulesets apart', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await beat(ann, bob);
  await startDuel(ann, bob, { rules: 'lizard-spock' });
  await playRound(ann, 'Spock', bob, 'Rock');
  expect(await ann.run('rps-leaderboard')).not.toMatch(/🥇|#\d/);
  expect(labelsOf(stage.card)).toEqual(['Me']);
  expect(await bob.press('Another board or period', stage.card, ['wins week'])).toBe(
    '### Most wins · this week\n## 🥇 Ann\n2 wins',
  );
  expect(await statsText(ann)).toMatch(/classic\*\* Paper 100%\n.*lizard-spock\*\* Spock 100%/);
  expect(await ann.run('rps-history')).toMatch(/✅ Won 1–0 against Bob\n-# <t:\d+:R> · Duel$/);
});

describe('a tournament', () => {
  test('lets spectators follow its last matches, a few seconds apart, and never shows a secret pick', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startTournament(ann, [ann, bob], { first_to: 5 });
    const [call] = callsOf(stage);
    await Promise.all([playGame(stage, ann, 'Paper'), playGame(stage, bob, 'Rock')]);
    expect(textOf(call)).toContain('### Ann 1–0 Bob\n# 📄 💥 🪨');
    const { edits } = call;
    for (const _round of [1, 2, 3]) await playRound(ann, 'Paper', bob, 'Rock');
    await ann.press('Scissors');
    await stage.pass(3000);
    expect(textOf(call).includes('4–0')).toBe(true);
    expect(textOf(call).includes('Scissors')).toBe(false);
    expect(call.edits - edits <= 2).toBe(true);
  });

  test('says why a decider is played, and shows a player their path', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await startTournament(ann, [ann, bob], { format: 'double' });
    for (const [winner, loser] of [
      [ann, bob],
      [bob, ann],
    ])
      await Promise.all([playGame(stage, winner, 'Paper'), playGame(stage, loser, 'Rock')]);
    expect(textOf(stage.card)).toMatch(/Decider\n.*two losses.*one each/);
    expect(await ann.press('My matches')).toMatch(
      /A bye[\s\S]*Won 1–0 against Bob\n-# Grand final\n❌ Lost 0–1 against Bob\n-# Decider\n.*Now, against Bob/,
    );
    expect(await cat.press('My matches')).toContain('not in this tournament');
  });

  test('names the tie-break that decided a league', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(3);
    await startTournament(stage.ann, players, { format: 'round-robin' });
    for (const _round of [1, 2, 3]) {
      const [first, second] = players.filter(({ id }) => callsOf(stage).at(-1).pings.includes(id));
      const isUpset = first === players[0] && second === players[2];
      await Promise.all([playGame(stage, first, isUpset ? 'Scissors' : 'Paper'), playGame(stage, second, 'Rock')]);
    }
    await stage.pass(3000);
    for (const message of [stage.card, bracketOf(stage)])
      expect(textOf(message)).toContain('Player 1 is above Player 2 as the higher seed');
  });

  test('announces its champion once, also when Discord fails and the bot restarts', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startTournament(ann, [ann, bob]);
    stage.expectsErrors = true;
    stage.fault = ({ method, path }, proceed) =>
      method === 'POST' && path.startsWith('/channels') ? { status: 503 } : proceed();
    await playToTheEnd(stage, [ann, bob]);
    stage.fault = (_request, proceed) => proceed();
    await stage.restart();
    await stage.pass(MINUTE);
    expect(stage.public.filter(({ content }) => content.includes('🥇 Ann'))).toHaveLength(1);
  });
});

test("help teaches the server's rules, every topic opens, and its commands can be tapped", async () => {
  const stage = await stageWithBot();
  const { ann, admin } = stage;
  await admin.run('rps-admin add-rules');
  expect(await admin.submit({ name: '`/rps`', rules: 'Fire beats Ice\nIce beats Mud\nMud beats Fire' })).toMatch(
    /\\`\/rps\\`[\s\S]*Fire\*\* beats Ice/,
  );
  await admin.run('rps-admin settings', { rules: '`/rps`', first_to: 4 });
  let text = await ann.run('rps-help');
  expect(text).toMatch(/Mud\*\* beats Fire[\s\S]*first to 4/);
  for (const { value } of controlOf(ann.private, 'More help').options)
    text += await ann.press('More help', ann.private, [value]);
  const { id } = stage.discord.world.commands.find(({ name }) => name === 'rps-me');
  expect(text.includes(`</rps-me export:${id}>`)).toBe(true);
  expect(text.includes('`/')).toBe(false);
  expect(await ann.press('Play')).toContain('pick your move');
});

test('two of the same AI are told apart', async () => {
  const { ann } = await stageWithBot();
  expect(await ann.run('rps-watch', { first: 'random', second: 'random' })).toMatch(
    /Dizzy 1.*Dizzy 2|Dizzy 2.*Dizzy 1/,
  );
});
