/** discord.js waits out a 429 in silence, and resends at once if no wait is given. This mends both. */

import type { RESTOptions } from 'discord.js';

/** Shorter waits are everyday pacing. */
export const LONG_WAIT_SECONDS = 10;
const LONGEST_BACK_OFF_SECONDS = 64;
/** A ban holds up every request, and one notice covers them all. */
const NOTICE_EVERY_MS = 60_000;

export function watchRateLimits(
  makeRequest: RESTOptions['makeRequest'],
  onLongWait: (secondsLeft: number) => void,
): RESTOptions['makeRequest'] {
  let backOff = { seconds: 0, until: 0 };
  let waitEndsAt = 0;
  let isTelling = false;

  function tell(): void {
    const secondsLeft = Math.round((waitEndsAt - Date.now()) / 1000);
    isTelling = secondsLeft >= LONG_WAIT_SECONDS;
    if (!isTelling) return;
    setTimeout(tell, NOTICE_EVERY_MS).unref();
    onLongWait(secondsLeft);
  }

  /** Doubles once for each wait, however many requests share it, and starts again after a quiet spell. */
  function nextBackOff(now: number): number {
    if (now >= backOff.until) {
      const isQuiet = now > backOff.until + NOTICE_EVERY_MS;
      const seconds = isQuiet ? 1 : Math.min(2 * backOff.seconds, LONGEST_BACK_OFF_SECONDS);
      backOff = { seconds, until: now + seconds * 1000 };
    }
    return backOff.seconds;
  }

  return async (url, init) => {
    const response = await makeRequest(url, init);
    if (response.status !== 429) return response;
    const now = Date.now();
    const given = response.headers.get('Retry-After') ?? '';
    // HTTP allows a date here too.
    const asked = Number.isNaN(Number(given)) ? (Date.parse(given) - now) / 1000 : Number(given);
    const seconds = asked > 0 ? asked : nextBackOff(now);
    response.headers.set('Retry-After', `${seconds}`);
    waitEndsAt = Math.max(waitEndsAt, now + seconds * 1000);
    if (!isTelling) tell();
    return response;
  };
}
