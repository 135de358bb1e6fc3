/** The post for those who will not play, or play on, and who have no reason to be watching. */

import { z } from 'zod';
import { chunks } from '../../game/lists.js';
import { ENDING_MS, type GameTransaction, type StoredTournament } from '../active-games/games.js';
import { addPost, addressOf, MENTIONS_PER_POST } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';

const why = z.enum(['no-check-in', 'no-place', 'too-few', 'cancelled', 'removed']);

export const leftOutPost = definePost('left-out', z.object({ why }), { lifeMs: ENDING_MS });

export async function tellLeftOut(
  tx: GameTransaction,
  stored: StoredTournament,
  reason: z.infer<typeof why>,
  users: string[],
): Promise<void> {
  for (const lot of chunks(users, MENTIONS_PER_POST))
    await addPost(tx, addressOf(stored), leftOutPost, { why: reason }, lot);
}
