/** How much a place plays. These are counters, and name nobody. */

import type { ModeKind } from '../../game/match/modes.js';
import { DAY_MS, endOf } from '../../game/time/calendar.js';
import type { Place } from '../../store/records.js';

type Played = NonNullable<Place['played']>;

export function playedAsOf(played: Played | undefined, now: number): Played {
  const weekEndsAt = endOf('week', now);
  if (played?.weekEndsAt === weekEndsAt) return played;
  return { weekEndsAt, thisWeek: {}, lastWeek: played?.weekEndsAt === weekEndsAt - 7 * DAY_MS ? played.thisWeek : {} };
}

export function withMatchCounted(played: Played | undefined, kind: ModeKind, now: number): Played {
  const { thisWeek, ...rest } = playedAsOf(played, now);
  return { ...rest, thisWeek: { ...thisWeek, [kind]: (thisWeek[kind] ?? 0) + 1 } };
}
