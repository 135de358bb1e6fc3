/** The jobs that every game has. One whose record is damaged has no messages to draw, and waits for the host. */

import { Again, aboutGame, defineJob } from '../jobs/job.js';
import { ignoreDamage } from '../result.js';
import { deleteGame, editGame, LINGER_MS } from './games.js';
import { dropOutbox, waitingPosts } from './outbox.js';

/** How long we try to show a game's ending. The privacy policy states it. */
export const ENDING_MS = 2 * 60 * 60_000;

export const redraw = defineJob('redraw', aboutGame, async ({ discord, place }, { game }) => {
  const againAt = await discord.catchUp({ place, id: game }).catch(ignoreDamage);
  return againAt && new Again(againAt);
});

export const cleanUp = defineJob('clean-up', aboutGame, async ({ app, discord, place }, { game }) => {
  const ref = { place, id: game };
  const isBehind = await discord.catchUp(ref).then(Boolean, () => true);
  let again: Again | undefined;
  await editGame(app, ref, async (tx, stored) => {
    const { clearAt = tx.now } = stored;
    const lastAt = clearAt - LINGER_MS + ENDING_MS;
    const hasEnding = (await waitingPosts(tx, ref)).some(({ expiresAt }) => expiresAt !== undefined);
    // Each wait is as long as all those before it.
    if ((isBehind || hasEnding) && tx.now < lastAt) again = new Again(Math.min(2 * tx.now - clearAt + 2000, lastAt));
    else await Promise.all([deleteGame(tx, stored), dropOutbox(tx, ref)]);
  }).catch(ignoreDamage);
  return again;
});
