/** An edit notifies nobody, so a duel or party that ends while someone is away gets a post. */

import { z } from 'zod';
import { type EndedMatch, type Match, type OpenMatch, seatsStillIn } from '../../game/match/match.js';
import { findsLoser, modeRules } from '../../game/match/modes.js';
import { matchOutcome } from '../../game/match/outcome.js';
import { isAway } from '../../game/match/turn.js';
import { ENDING_MS, type GameTransaction, type StoredMatch } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';

export const endingPost = definePost('ending', z.object({ seats: z.array(z.number()) }), { lifeMs: ENDING_MS });

/** The seats to tell. In a slow match anyone may have left at once, so that is all but whoever ended it. */
function seatsToTell(
  { match, turn, settlement }: StoredMatch & { match: EndedMatch },
  before: OpenMatch,
  endedBy: string | undefined,
  now: number,
): number[] {
  return seatsStillIn(before).filter((number) => {
    const seat = match.seats[number];
    if (seat?.kind !== 'person') return false;
    if (match.pace) return seat.id !== endedBy;
    const isIt = findsLoser(match) && !!settlement && matchOutcome(match, number) === 'loss';
    return isIt || isAway(turn, seat.id, now);
  });
}

/** `endedBy` is the user whose click ended it, if one did. */
export async function announceEnding(
  tx: GameTransaction,
  stored: StoredMatch,
  before: Match,
  endedBy?: string,
): Promise<void> {
  const { match, delivery, settlement } = stored;
  if (match.phase !== 'over' || before.phase === 'over' || !modeRules(match.mode).announcesEnding) return;
  // Whoever makes a live challenge is waiting beside it.
  if (before.phase === 'waiting' && !match.pace) return;
  const seats = seatsToTell({ ...stored, match }, before, endedBy, tx.now);
  // The result must be somewhere in the channel, even if there is nobody to ping.
  const { card, canPost } = delivery;
  const isOffCard = card ? !canPost && (card.token?.expiresAt ?? 0) <= tx.now : !!match.pace;
  if (seats.length > 0 || (settlement && isOffCard)) await addPost(tx, addressOf(stored), endingPost, { seats });
}
