/** Reads a time as people write it. Import this only where it is needed, since chrono-node and Temporal are large. */

import type { Temporal } from 'temporal-polyfill';
import type { Start, StartRefusal, Whereabouts } from './start-time.js';
import { dateIn, instantsOf } from './wall-time.js';
import { hoursOf, isSmallHour, takeClock, type WrittenClock } from './written-clock.js';
import { takeDate } from './written-date.js';
import { offsetOfAbbreviation, readDay, readDelayInWords, type WrittenDay } from './written-day.js';
import { waysToFindZone } from './written-zone.js';

/** In the other languages, "9:30" may well be in the evening. */
const WRITE_24_HOURS = ['de', 'fr', 'pl', 'pt-BR', 'ru', 'tr', 'ja'];

/** What a text says, apart from its zone. Each list has every reading. */
interface Written {
  days: WrittenDay[];
  hours: number[];
  minute: number;
}

/** A day that is written in two ways, as in "Friday 3/2", has both. */
function daysOf(
  inWords: WrittenDay,
  inDigits: WrittenDay[] | undefined,
  clock: WrittenClock,
): WrittenDay[] | undefined {
  if (clock.isToday && (inDigits || inWords.kind !== 'none')) return undefined;
  if (clock.isToday) return [{ kind: 'days-ahead', days: 0 }];
  if (!inDigits) return [inWords];
  if (inWords.kind === 'none') return inDigits;
  return inWords.kind === 'weekday' ? inDigits.map((date) => ({ ...date, weekday: inWords.weekday })) : undefined;
}

function readWritten(text: string, where: Whereabouts): Written | 'no-time' | undefined {
  const { dates, rest } = takeDate(text, where);
  const clock = takeClock(rest);
  const [own = 'en'] = where.languages;
  for (const language of new Set([own, ...where.languages, 'en'])) {
    const inWords = readDay(clock?.rest ?? rest, language);
    if (!inWords) continue;
    if (!clock) return dates || inWords.kind !== 'none' ? 'no-time' : undefined;
    const days = daysOf(inWords, dates, clock);
    if (!days) return undefined;
    // Whoever writes a date with its year first writes 24 hours too.
    const hours = hoursOf(clock, WRITE_24_HOURS.includes(language) || /\d{4}-\d/.test(text));
    const [day] = days;
    const isTonight = day?.kind === 'days-ahead' && day.days === 0 && clock.half === 'night' && isSmallHour(clock.hour);
    // Said before midnight or after it, "tonight at 1" is the next time that the clock shows 1.
    return { days: isTonight ? [{ kind: 'none' }] : days, hours, minute: clock.minute };
  }
  return undefined;
}

/** Each inner list is one reading of the day. Of its dates, the first on which the time is still ahead is meant. */
function datesOf(written: WrittenDay, today: Temporal.PlainDate): Temporal.PlainDate[][] {
  const after = (...days: number[]): Temporal.PlainDate[] => days.map((count) => today.add({ days: count }));
  if (written.kind === 'none') return [after(-1, 0, 1)];
  if (written.kind === 'days-ahead') return [after(written.days)];
  if (written.kind === 'weekday') {
    const days = (written.weekday - today.dayOfWeek + 7) % 7;
    const inNextWeek = 7 - today.dayOfWeek + (written.weekday || 7);
    if (written.which === 'coming') return [after(days, days + 7)];
    if (written.which === 'last') return [after(days - 7)];
    if (written.which === 'week-after-next') return [after(inNextWeek + 7)];
    // To some, "next Friday" is the first one to come, and to others the one in next week.
    return written.which === 'next' ? [after(days || 7), after(inNextWeek)] : [after(inNextWeek)];
  }
  const { year, month, day, weekday } = written;
  const dates = (year ? [year] : [today.year, today.year + 1])
    .map((inYear) => today.with({ year: inYear, month: month || 1, day: day || 1 }))
    .filter((date) => date.month === month && date.day === day);
  const date = dates.find((found) => found.since(today).days >= 0) ?? dates[0];
  if (!date) return [];
  if (weekday === undefined || weekday === date.dayOfWeek % 7) return [[date]];
  // The weekday and the date disagree, and either may be the slip.
  return [[date], [date.add({ days: ((weekday - date.dayOfWeek + 10) % 7) - 3 })]];
}

function instantsIn(timeZone: string, { days, hours, minute }: Written, now: number): number[] | StartRefusal {
  const today = dateIn(timeZone, now);
  // A weekday that fits only one way round of "3/2" says which is meant.
  const readingsByDay = days.map((day) => datesOf(day, today)).filter((readings) => readings.length > 0);
  const fitting = readingsByDay.filter((readings) => readings.length === 1);
  const readings = (fitting.length > 0 ? fitting : readingsByDay).flat();
  if (readings.length === 0) return 'start-unclear';

  const instants: number[] = [];
  for (const dates of readings)
    for (const hour of hours) {
      const candidates = dates.map((date) => instantsOf(date, hour, minute, timeZone));
      const meant = candidates.find(({ all }) => all.some((at) => at > now)) ?? candidates.at(-1);
      if (meant?.isSkipped) return 'start-at-clock-change';
      instants.push(...(meant?.all ?? []));
    }
  return instants;
}

function startsIn(zones: string[], written: Written, now: number): Start[] | StartRefusal {
  const starts: Start[] = [];
  for (const timeZone of zones) {
    const instants = instantsIn(timeZone, written, now);
    if (!Array.isArray(instants)) return instants;
    starts.push(...instants.map((at) => ({ at, timeZone })));
  }
  return starts;
}

/** Every reading of the text, among them those that are past. */
export function readWrittenTime(text: string, now: number, where: Whereabouts): Start[] | StartRefusal {
  const plain = readWritten(text, where);
  if (typeof plain === 'object') {
    if (!where.timeZone) return 'start-without-zone';
    const instants = instantsIn(where.timeZone, plain, now);
    return Array.isArray(instants) ? instants.map((at) => ({ at })) : instants;
  }
  for (const language of [...where.languages, 'en']) {
    const delayMs = readDelayInWords(text, language);
    if (delayMs !== undefined) return [{ at: now + delayMs }];
  }
  if (plain) return 'start-without-time';

  for (const { zones, rest } of waysToFindZone(text, offsetOfAbbreviation)) {
    const written = readWritten(rest, where);
    if (written) return written === 'no-time' ? 'start-without-time' : startsIn(zones, written, now);
  }
  return /\p{L}\/\p{L}/u.test(text) ? 'unknown-zone' : 'start-unclear';
}
