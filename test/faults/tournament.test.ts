import { expect, test } from 'vitest';
import { testStore } from '../support/databases.js';
import { serve } from '../support/program.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { emptyStage, MINUTE, textOf } from '../support/stage.js';
import { bracketOf, callsOf, pairsDue, playGame, playToTheEnd, startTournament } from '../support/tournaments.js';

test('128 players, with no-shows, expired tokens and a kill -9 in mid-round, end with one champion', async () => {
  const stage = await emptyStage();
  const players = stage.crowd(128);
  const first = await serve(stage);
  await stage.admin.run('rps-admin settings', { pick_seconds: 30 });
  const card = await startTournament(stage.ann, players);
  await expect.poll(() => callsOf(stage), { timeout: 10_000 }).toHaveLength(2);

  // In two games nobody turns up, and in three only one player does.
  const pairs = pairsDue(stage, players).slice(0, -2);
  await Promise.all(pairs.map(([winner]) => playGame(stage, winner, 'Paper')));
  await Promise.all(pairs.slice(0, 30).map(([, loser]) => playGame(stage, loser, 'Rock')));
  await first.end('SIGKILL');
  stage.clock.skip(16 * MINUTE);
  await serve(stage);
  await Promise.all(pairs.slice(30, -3).map(([, loser]) => playGame(stage, loser, 'Rock')));
  await expect.poll(() => callsOf(stage), { timeout: 90_000 }).toHaveLength(3);
  await playToTheEnd(stage, players);

  await expect.poll(() => textOf(bracketOf(stage)), { timeout: 15_000 }).toContain('Player 1 wins the tournament');
  expect(textOf(card)).toContain('Player 1 wins the tournament');
  expect(stage.public).toHaveLength(2 + 8);
  expect(stage.requests.some(({ code }) => code === 50027)).toBe(true);
  expect(await expectRecordsToAddUp(await testStore(stage.databaseUrl))).toHaveLength(127 - 2);
});
