/** How much the bot is played, from the results that it still holds. */

import { chunks } from '../../game/lists.js';
import { MODE_KINDS, type ModeKind } from '../../game/match/modes.js';
import { DAY_MS } from '../../game/time/calendar.js';
import { placeKey, profileKey, resultKey } from '../../store/keys.js';
import type { App } from '../app.js';
import { ignoreDamage } from '../result.js';

const DAYS = { day: 1, week: 7, month: 30 };
const RESULTS_PER_STEP = 1000;

export interface Use {
  /** Those in which a match was finished. */
  servers: number;
  people: number;
  matches: Record<ModeKind, number>;
}

export type Usage = Record<keyof typeof DAYS, Use>;

/** It reads every result of each place that was played in this month. */
export async function usageOf({ store, clock }: App): Promise<Usage> {
  const now = clock.now();
  const periods = Object.entries(DAYS).map(([name, days]) => ({
    name,
    since: now - days * DAY_MS,
    servers: new Set<string>(),
    people: new Set<string>(),
    matches: Object.fromEntries(MODE_KINDS.map((kind) => [kind, 0])) as Use['matches'],
  }));
  for (const place of await store.list(placeKey.under())) {
    const { playedAt = now } = (await store.get(placeKey(place)).catch(ignoreDamage)) ?? {};
    if (playedAt < now - DAYS.month * DAY_MS) continue;
    const numbers = (await store.list(profileKey.under(place))).map(Number);
    const profiles = await store.getMany(numbers.map((number) => profileKey(place, number)));
    const ids = new Map<unknown, string | undefined>(
      numbers.map((number, index) => [number, profiles[index]?.person.id]),
    );

    for (const lot of chunks(await store.list(resultKey.under(place)), RESULTS_PER_STEP)) {
      const results = await store.getMany(lot.map((id) => resultKey(place, id)));
      for (const { endedAt, mode, seats } of results.filter((result) => result !== undefined)) {
        for (const { servers, people, matches } of periods.filter(({ since }) => endedAt >= since)) {
          matches[mode.kind]++;
          if (place.startsWith('g')) servers.add(place);
          for (const id of seats.flatMap((seat) => ids.get(seat) ?? [])) people.add(id);
        }
      }
    }
  }
  return Object.fromEntries(
    periods.map(({ name, servers, people, matches }) => [
      name,
      { servers: servers.size, people: people.size, matches },
    ]),
  ) as Usage;
}
