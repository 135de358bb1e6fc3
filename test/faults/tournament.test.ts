import { expect, test, vi } from 'vitest';
import { controlOf } from '../support/actor.js';
import { testStore } from '../support/databases.js';
import { serve } from '../support/program.js';
import { expectRecordsToAddUp } from '../support/recount.js';
import { emptyStage, MINUTE, textOf } from '../support/stage.js';
import { bracketOf, callsOf, pairsDue, startTournament } from '../support/tournaments.js';

/** The bot is another process, so on a busy machine its messages can come after it seems to have gone quiet. */
async function playGame(stage, player, move) {
  await player.press('Play', callsOf(stage).at(-1));
  await vi.waitUntil(() => player.last.original && controlOf(player.last.original, move), 15_000);
  await player.press(move, player.last.original);
}

test('128 players, with no-shows, expired tokens and a kill -9 in mid-round, end with one champion', async () => {
  const stage = await emptyStage();
  const players = stage.crowd(128);
  const first = await serve(stage);
  await stage.admin.run('rps-admin settings', { pick_seconds: 30 });
  await startTournament(stage.ann, players);
  await expect.poll(() => callsOf(stage), { timeout: 10_000 }).toHaveLength(2);

  // In two games nobody turns up, and in three only one player does.
  const pairs = pairsDue(stage, players).slice(0, -2);
  await Promise.all(pairs.map(([winner]) => playGame(stage, winner, 'Paper')));
  await Promise.all(pairs.slice(0, 30).map(([, loser]) => playGame(stage, loser, 'Rock')));
  await first.end('SIGKILL');
  stage.clock.skip(16 * MINUTE);
  await serve(stage);
  await Promise.all(pairs.slice(30, -3).map(([, loser]) => playGame(stage, loser, 'Rock')));
  await expect.poll(() => callsOf(stage), { timeout: 90_000 }).toHaveLength(1);
  for (const games of [32, 16, 8, 4, 2, 1]) {
    await expect.poll(() => pairsDue(stage, players), { timeout: 30_000 }).toHaveLength(games);
    await Promise.all(
      pairsDue(stage, players).flatMap(([winner, loser]) => [
        playGame(stage, winner, 'Paper'),
        playGame(stage, loser, 'Rock'),
      ]),
    );
  }

  await expect.poll(() => textOf(bracketOf(stage)), { timeout: 15_000 }).toContain('Player 1 wins the tournament');
  // The bracket, and the champion's announcement.
  await expect.poll(() => stage.public.length, { timeout: 15_000 }).toBe(2);
  expect(stage.requests.some(({ code }) => code === 50027)).toBe(true);
  expect(await expectRecordsToAddUp(await testStore(stage.databaseUrl))).toHaveLength(127 - 2);
});
