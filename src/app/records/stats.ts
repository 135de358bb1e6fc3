import type { Person } from '../../game/match/seat.js';
import type { LifetimeStats, Tally } from '../../game/ratings/lifetime-stats.js';
import type { Streak } from '../../game/ratings/season-stats.js';
import { findTells, type Tell } from '../../game/ratings/tells.js';
import { type Tier, tierOf } from '../../game/ratings/tiers.js';
import { type Run, runOn } from '../../game/solo/puzzle.js';
import { utcDay } from '../../game/time/calendar.js';
import { dailyKey, ladderKey, playerNumberKey, rivalryKey } from '../../store/keys.js';
import type { DailyAttempt } from '../../store/records.js';
import type { App, Caller } from '../app.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { findPlayer } from './players.js';

export interface Stats {
  person: Person;
  lifetime: Omit<LifetimeStats, 'habits'>;
  /** This season's. */
  streak: Streak;
  /** This season's, once there has been a rated match. */
  rating?: { value: number; matches: number; tier?: Tier; rank?: number; ranked: number };
  rungsCleared: number;
  /** How many puzzles their run has, or 0 if it has ended. */
  puzzleRun: number;
  /** The caller, and their record against this player. */
  headToHead?: { person: Person; tally: Tally };
}

/** An attempt joins its player's run once it has a score. */
export function finishedRun(attempt: DailyAttempt | undefined): Run | undefined {
  if (!attempt?.scores) return undefined;
  const day = utcDay(attempt.scores.at);
  return { day, length: attempt.run - Number(day < attempt.day) };
}

export async function statsOf(app: App, { place, person }: Caller, about: Person): Promise<Result<Stats>> {
  const [player, own, ladder, attempt] = await Promise.all([
    findPlayer(app.store, place, about.id),
    app.store.get(playerNumberKey(person.id, place)).catch(ignoreDamage),
    app.store.get(ladderKey(about.id)).catch(ignoreDamage),
    app.store.get(dailyKey(about.id)).catch(ignoreDamage),
  ]);
  if (!player) return refused('no-record');
  const rivalry =
    own === undefined ? undefined : await app.store.get(rivalryKey(place, own, player.number)).catch(ignoreDamage);
  const { habits: _habits, ...lifetime } = player.lifetime;
  const stats = {
    person: about,
    rungsCleared: ladder?.cleared ?? 0,
    puzzleRun: runOn(finishedRun(attempt), utcDay(app.clock.now())),
    lifetime,
    streak: player.season.streak,
    headToHead: rivalry && { person, tally: rivalry.tally },
  };
  const { rating } = player.season;
  if (rating.matches === 0) return ok({ ...stats, lifetime: { ...lifetime, trail: [] } });

  const boards = await app.boards.of(place);
  const now = app.clock.now();
  const ranking = boards.ranking('rating', 'all', now);
  const entry = boards.entryOf(player.number, 'rating', 'all');
  return ok({
    ...stats,
    rating: {
      value: Math.round(rating.value),
      matches: rating.matches,
      tier: tierOf(rating),
      rank: entry && entry.until > now ? ranking.rankOf(entry) : undefined,
      ranked: ranking.ranked,
    },
  });
}

export async function ownTells(app: App, { place, person }: Caller): Promise<Tell[]> {
  return findTells((await findPlayer(app.store, place, person.id))?.lifetime.habits ?? {});
}
