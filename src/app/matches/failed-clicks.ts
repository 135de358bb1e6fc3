import type { Outage } from '../../game/match/outages.js';
import type { App } from '../app.js';

/** A click that we failed to handle counts as an outage for the player who is awaited. */
export function failedClicks({ turnedAway }: App, place: string, awaited: readonly string[]): Outage[] {
  const times = awaited.flatMap((user) => turnedAway.get(`${place}/${user}`) ?? []);
  return times.map((at) => [at, at]);
}
