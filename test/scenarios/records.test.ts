import { describe, expect, test } from 'vitest';
import { controlOf, labelsOf } from '../support/actor.js';
import { beat, DAY, MINUTE, playRound, stageWithBot, startDuel, statsText, textOf } from '../support/stage.js';

const rowsOf = (text) => text.split('\n').filter((line) => /^(`|(## )?[🥇🥈🥉])/u.test(line));

describe('ratings', () => {
  test('beating one friend 50 times counts for the first three of the day', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    const cards = [];
    for (let match = 0; match < 50; match++) {
      cards.push(textOf(await beat(ann, bob)));
      await stage.pass(MINUTE);
    }
    expect(cards.map((card) => card.includes('only your first 3 matches'))).toEqual(
      cards.map((_, match) => match >= 3),
    );
    expect(await statsText(ann)).toMatch(/In placement, 3 of 5[\s\S]*50 won, 0 lost/);
    expect(await ann.run('rps-leaderboard', { board: 'wins' })).toContain('Ann\n3 wins');
    await stage.pass(DAY);
    expect(textOf(await beat(ann, bob))).toContain('Ann is in placement, 4 of 5');
    expect(textOf(await beat(ann, bob))).toMatch(/Ann starts in 💎 Diamond!\n-# Ann: 💎 Diamond · rating \d+ \(\+/);
  });

  test('beating a predictable AI 100 times earns no rating and no place on a board', async () => {
    const stage = await stageWithBot();
    const { ann } = stage;
    for (let wins = 0; wins < 100; ) {
      const text = await ann.run('rps', { ai: 'repeat-last', first_to: 2 }).then(() => ann.press('Rock'));
      const counter = text.includes('Both picked') ? 'Paper' : text.includes('wraps') ? 'Scissors' : 'Rock';
      while (labelsOf(ann.private).includes('Rock')) await ann.press(counter);
      wins += Number(textOf(ann.private).includes('Ann wins'));
      stage.discord.world.remove(ann.private);
      await stage.pass(3000);
    }
    expect(await statsText(ann)).toMatch(/No tier yet[\s\S]*Shelly\*\* 100 won/);
    for (const board of ['rating', 'wins', 'streak', 'ai', 'titles'])
      expect(await ann.run('rps-leaderboard', { board })).toContain('to get on it');
  });

  test('established players come before provisional ones, and 30 idle days hide a player', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    for (const winner of [ann, ann, ann, cat, cat]) await beat(winner, bob);
    expect(rowsOf(await cat.run('rps-leaderboard'))).toEqual([
      expect.stringMatching(/^`#1 · rating 1[0-4].*Bob/),
      expect.stringMatching(/^`3 of 5.*Ann/),
      expect.stringMatching(/^`2 of 5.*Cat/),
    ]);
    await stage.pass(29 * DAY);
    await beat(cat, bob);
    await stage.pass(DAY + MINUTE);
    expect(rowsOf(await stage.admin.run('rps-leaderboard'))).toEqual([
      expect.stringContaining('Bob'),
      expect.stringContaining('Cat'),
    ]);
  });
});

describe('boards', () => {
  test('ties across a page break share a rank, and paging moves nobody else’s page', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(12);
    for (const [index, player] of players.entries()) {
      for (let wins = index < 9 ? 2 : 1; wins > 0; wins--) await beat(player, stage.bob);
    }
    // The leader has left the server.
    stage.discord.world.users.delete(players[0].id);
    const first = rowsOf(await stage.ann.run('rps-leaderboard', { board: 'wins' }));
    const board = stage.card;
    const second = rowsOf(await stage.cat.press('Next'));
    const expected = players.map((_, index) =>
      index < 9 ? `🥇 **Player ${index + 1}** · 2 wins` : `\`#10 · 1 win\` Player ${index + 1}`,
    );
    expect(first).toEqual(expected.slice(0, 10));
    expect(second).toEqual(expected.slice(10));
    expect(rowsOf(textOf(board))).toEqual(first);
    expect(stage.cat.wasToldPrivately).toBe(true);
    expect(rowsOf(await stage.cat.press('Previous'))).toEqual(first);
    expect(stage.cat.visible.filter(({ onlyFor }) => onlyFor)).toHaveLength(1);
    expect(await players[11].press('Me')).toContain('`#10 · 1 win` **Player 12**');
    expect(await stage.cat.press('Me')).toContain('not on this board');
  });

  test('wins have UTC weeks and months', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    const wins = async () =>
      Promise.all(
        ['week', 'month', 'all'].map(
          async (period) => /Ann\n(\d) win/.exec(await cat.run('rps-leaderboard', { board: 'wins', period }))?.[1],
        ),
      );
    await beat(ann, bob);
    await stage.pass(5 * DAY);
    expect(await wins()).toEqual([undefined, '1', '1']);
    await beat(ann, bob);
    expect(await wins()).toEqual(['1', '2', '2']);
    await stage.pass(12 * DAY);
    expect(await wins()).toEqual([undefined, undefined, '2']);
  });
});

describe('stats and history', () => {
  test('stats give the figures as text, with a card where files are allowed', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    expect(await statsText(cat)).toContain('You have no finished matches');
    await beat(ann, bob);
    const text = await statsText(bob, { user: ann.id });
    expect(text).toMatch(
      /In placement, 1 of 5.*\n.*1 now, 1 at best.*\n.*Ann leads Bob 1–0\n.*All time\n.*1 won, 0 lost\n.*classic\*\* Paper 100%/,
    );
    expect(await bob.run('rps-stats', { user: ann.id })).not.toContain('placement');
    expect(stage.card.files[0].description).toMatch(/In placement, 1 of 5 · .*Against people 1 won, 0 lost/);
    expect(stage.card.files[0].data.subarray(1, 4).toString()).toBe('PNG');
    stage.channel.botPermissions = 0n;
    expect(await statsText(bob, { user: ann.id })).toEqual(text);
    expect(stage.card.files).toEqual([]);
  });

  test('tells are for the player alone', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startDuel(ann, bob, { first_to: 20 });
    for (let round = 0; round < 20; round++) await playRound(ann, 'Paper', bob, 'Scissors');
    await ann.run('rps-stats');
    expect(await bob.press('Tells')).toContain('Tells are private');
    expect(await ann.press('Tells')).toContain('After a loss you play 📄 Paper 100% of the time');
    expect(ann.wasToldPrivately).toBe(true);
  });

  test('history is newest first and paged, and choosing a match shows all its rounds', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await startDuel(ann, cat);
    for (let round = 0; round < 200; round++) await Promise.all([ann.press('Rock'), cat.press('Rock')]);
    expect(textOf(stage.card)).toMatch(/A draw, 0–0\nIt ended on the score after 200 rounds/);
    for (let match = 0; match < 10; match++) await beat(bob, ann);
    expect((await bob.run('rps-history', { user: ann.id })).match(/Lost 0–1 against Bob/g)).toHaveLength(10);
    expect(await bob.press('Next')).toContain('Drew 0–0 against Cat');
    const menu = 'See the rounds of a match';
    let rounds = await bob.press(menu, bob.private, [controlOf(bob.private, menu).options[0].value]);
    while (controlOf(bob.private, 'Next')) rounds += await bob.press('Next');
    expect(rounds.match(/Both picked Rock/g)).toHaveLength(200);
    expect(await bob.press('Back')).toContain('Page 2 of 2');
  });
});
