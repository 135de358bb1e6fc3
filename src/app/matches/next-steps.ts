import { sum } from '../../game/lists.js';
import type { ModeKind } from '../../game/match/modes.js';
import { type NextStep, nextStep } from '../../game/match/next-step.js';
import { NO_PROGRESS } from '../../game/solo/ladder.js';
import { utcDay } from '../../game/time/calendar.js';
import { dailyKey, ladderKey } from '../../store/keys.js';
import type { StoredMatch } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import type { GameTransaction } from '../active-games/games.js';
import { tryFindPlayer } from '../records/players.js';
import { ignoreDamage } from '../result.js';

/** `where` is the match that has ended, or the click that shows it again. */
export async function nextStepFor(
  reader: Reader,
  where: { place: string; hasBot?: boolean },
  userId: string,
  justPlayed: ModeKind,
  now: number,
): Promise<NextStep | undefined> {
  const [attempt, ladder = NO_PROGRESS, player] = await Promise.all([
    reader.get(dailyKey(userId)).catch(ignoreDamage),
    reader.get(ladderKey(userId)).catch(ignoreDamage),
    tryFindPlayer(reader, where.place, userId),
  ]);
  return nextStep({
    justPlayed,
    hasPlayedTodaysPuzzle: attempt?.day === utcDay(now),
    ladder,
    hasDuelled: typeof player === 'object' && sum(Object.values(player.lifetime.people)) > 0,
    isAlone: !!where.hasBot && !where.place.startsWith('g'),
  });
}

/** By seat. */
export const nextStepsAfter = (
  tx: GameTransaction,
  { place, delivery, match }: StoredMatch,
): Promise<(NextStep | null)[]> =>
  Promise.all(
    match.seats.map(
      async (seat) =>
        (seat.kind === 'person' &&
          (await nextStepFor(tx, { place, hasBot: delivery.hasBot }, seat.id, match.mode.kind, tx.now))) ||
        null,
    ),
  );
