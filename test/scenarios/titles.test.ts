import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { matrix } from '../support/matrix.js';
import { beat, confirmed, DAY, exportOf, forfeit, stageWithBot, statsText, textOf } from '../support/stage.js';
import { startTournament } from '../support/tournaments.js';

async function standings(admin, season?) {
  await admin.run('rps-admin standings', season && { season });
  return parse(admin.private.files[0].data, { bom: true, columns: true });
}

test('losing five matches wins no medal and no season, which goes to most wins and says so', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat, admin } = stage;
  for (const winner of [bob, bob, bob, cat, admin]) await beat(winner, ann);
  expect(await ann.run('rps-leaderboard')).not.toContain('🥇');
  await confirmed(admin, 'rps-admin new-season');
  expect(textOf(stage.card)).toMatch(/🥇 Bob\n3 wins[\s\S]*goes to most wins/);
  expect(await statsText(ann)).not.toContain('Champion');
  expect(await ann.run('rps-leaderboard', { season: 1 })).not.toContain('🥇');
});

test('a season that is ended 40 days after its last match keeps its ratings, and its whole standings', async () => {
  const stage = await stageWithBot();
  const winner = stage.person('=cmd()');
  const losers = stage.crowd(12);
  for (const loser of losers) await beat(winner, loser);
  const present = await standings(stage.admin);
  await stage.pass(40 * DAY);
  expect(await winner.run('rps-leaderboard')).toContain('Nobody here yet');
  await confirmed(stage.admin, 'rps-admin new-season');
  expect(textOf(stage.card)).toMatch(/🥇 =cmd\(\)\nrating/);
  expect(await standings(stage.admin, 1)).toEqual(present);
  expect(present).toHaveLength(13);
  expect(present[0]).toEqual(expect.objectContaining({ rank: '1', name: "'=cmd()", wins: '12' }));
  expect((await exportOf(losers[11])).places[0].finalStandings).toMatchObject([{ season: 1, wins: 0 }]);
  await confirmed(losers[11], 'rps-me delete');
  expect(await standings(stage.admin, 1)).toHaveLength(12);
  expect(await winner.run('rps-admin standings')).toContain('Manage Server');
});

test('a tournament that is won by a forfeit before any throw is on no card', async () => {
  const stage = await stageWithBot();
  const { ann, bob } = stage;
  await startTournament(ann, [ann, bob]);
  await bob.press('Play');
  await forfeit(bob, bob.private);
  expect(await statsText(ann)).not.toContain('Tournaments won');
});

test.each(matrix([1, 2, 3, 4]))(
  'after random play (seed %i), ranks and streaks agree wherever they are shown',
  async (seed) => {
    const random = seededRandom(seed);
    const stage = await stageWithBot();
    const { admin } = stage;
    const players = stage.crowd(6, (index) => `P${index}x`);
    for (const season of [1, 2]) {
      for (let match = 0; match < 20; match++) {
        const winner = oneOf(players, random);
        await beat(
          winner,
          oneOf(
            players.filter((other) => other !== winner),
            random,
          ),
        );
      }
      const rows = await standings(admin);
      const [ratings, streaks] = [
        await admin.run('rps-leaderboard'),
        await admin.run('rps-leaderboard', { board: 'streak' }),
      ];
      const ranked = rows.filter(({ rank }) => rank);
      for (const { name, rank, rating, best_streak: best } of rows) {
        await players.find(({ user }) => user.name === name).run('rps-stats');
        const text = stage.card.files[0].description;
        expect(text).toContain(`${best} at best this season`);
        expect(
          new RegExp(`${name}\\W*(\\d+) (win|in a row)|(\\d+) (win|in a row)\` \\W*${name}`)
            .exec(streaks)
            ?.slice(1)
            .find(Number) ?? '0',
        ).toBe(best);
        expect(/#(\d+)\sof\s(\d+)/.exec(text)?.slice(1)).toEqual(rank ? [rank, `${ranked.length}`] : undefined);
        const shown =
          rank <= 3 && rating > 1500
            ? `${['🥇', '🥈', '🥉'][rank - 1]} \\W*${name}`
            : `#${rank} · \\W*rating ${rating}.*${name}`;
        if (rank) expect(ratings).toMatch(new RegExp(shown));
      }
      await confirmed(admin, 'rps-admin new-season');
      const medals = (text) => text.split('\n').filter((line) => /🥇|🥈|🥉/u.test(line));
      expect(medals(textOf(stage.card))).toEqual(medals(ratings));
      expect(medals(await admin.run('rps-leaderboard', { season }))).toEqual(medals(ratings));
      expect(await standings(admin, season)).toEqual(rows);
      await stage.pass(DAY);
    }
  },
);
