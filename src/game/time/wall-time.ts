/** Times as a clock in some zone shows them. Import this only where it is needed, since Temporal is large. */

import { Temporal } from 'temporal-polyfill';

const zoned = (time: number, timeZone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(Math.round(time)).toZonedDateTimeISO(timeZone);

export const dateIn = (timeZone: string, time: number): Temporal.PlainDate => zoned(time, timeZone).toPlainDate();

/** When the clocks show a time, which is twice where they go back. An hour past 23 is on the next day. */
export function instantsOf(
  date: Temporal.PlainDate,
  hours: number,
  minutes: number,
  timeZone: string,
): { all: number[]; isSkipped: boolean } {
  const wall = date.toPlainDateTime().add({ hours, minutes });
  const earlier = wall.toZonedDateTime(timeZone, { disambiguation: 'earlier' });
  const later = wall.toZonedDateTime(timeZone, { disambiguation: 'later' });
  return {
    all: [...new Set([earlier.epochMilliseconds, later.epochMilliseconds])],
    isSkipped: !later.toPlainDateTime().equals(wall),
  };
}

/** "2031-01-17 20:00 Europe/Berlin", which reads back as that time. One that comes twice there has its offset instead. */
export function printTime(time: number, timeZone: string): { text: string; weekday: number } {
  const there = zoned(time, timeZone);
  const comesTwice = instantsOf(there.toPlainDate(), there.hour, there.minute, timeZone).all.length > 1;
  const zone = comesTwice || /^[+-]/.test(timeZone) ? `UTC${there.offset}` : timeZone;
  const wall = there.toPlainDateTime().toString({ smallestUnit: 'minute' }).replace('T', ' ');
  return { text: `${wall} ${zone}`, weekday: there.dayOfWeek };
}

/** The same day and time of a later week, and no sooner than `earliest`. */
export function nextWeekly(last: number, earliest: number, timeZone: string): number {
  for (let weeks = 1; ; weeks++) {
    const next = zoned(last, timeZone).add({ weeks }).epochMilliseconds;
    if (next >= earliest) return next;
  }
}
