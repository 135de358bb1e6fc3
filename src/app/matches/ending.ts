/** An edit notifies nobody, so a duel or party that ends while someone is away gets a post. */

import { z } from 'zod';
import { type Match, seatsStillIn } from '../../game/match/match.js';
import { findsLoser, modeRules } from '../../game/match/modes.js';
import { matchOutcome } from '../../game/match/outcome.js';
import { isAway } from '../../game/match/turn.js';
import { ENDING_MS, type GameTransaction, type StoredMatch } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';

export const endingPost = definePost('ending', z.object({ seats: z.array(z.number()) }), { lifeMs: ENDING_MS });

export async function announceEnding(tx: GameTransaction, stored: StoredMatch, before: Match): Promise<void> {
  const { match, turn, delivery, settlement } = stored;
  if (match.phase !== 'over' || before.phase !== 'playing' || !modeRules(match.mode).announcesEnding) return;
  const seats = seatsStillIn(before).filter((number) => {
    const seat = match.seats[number];
    const isIt = findsLoser(match) && !!settlement && matchOutcome(match, number) === 'loss';
    return seat?.kind === 'person' && (isIt || isAway(turn, seat.id, tx.now));
  });
  // The result must be somewhere in the channel, even if there is nobody to ping.
  const { card, canPost } = delivery;
  const isOffCard = card ? !canPost && (card.token?.expiresAt ?? 0) <= tx.now : !!match.pace;
  if (seats.length > 0 || (settlement && isOffCard)) await addPost(tx, addressOf(stored), endingPost, { seats });
}
