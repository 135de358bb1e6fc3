/** Times as a clock in some zone shows them. Import this only where it is needed, since Temporal is large. */
import { Temporal } from 'temporal-polyfill';

const zoned = (time: number, timeZone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(Math.round(time)).toZonedDateTimeISO(timeZone);

export const offsetMinutesAt = (time: number, timeZone: string): number =>
  zoned(time, timeZone).offsetNanoseconds / 60e9;

/** Undefined for a time that the clocks skip or repeat. */
export function instantOf(
  wall: Record<'year' | 'month' | 'day' | 'hour' | 'minute', number>,
  timeZone: string,
): number | undefined {
  const [earlier, later] = (['earlier', 'later'] as const).map(
    (disambiguation) => Temporal.ZonedDateTime.from({ ...wall, timeZone }, { disambiguation }).epochMilliseconds,
  );
  return earlier === later ? earlier : undefined;
}

/** The same day and time of a later week, and no sooner than `earliest`. */
export function nextWeekly(last: number, earliest: number, timeZone: string): number {
  for (let weeks = 1; ; weeks++) {
    const next = zoned(last, timeZone).add({ weeks }).epochMilliseconds;
    if (next >= earliest) return next;
  }
}
