/**
 * Finds which day a text names, without saying when that is. chrono-node's own dates depend on the machine's time zone
 * and on the hour, so it is asked only about fixed days, to learn which parts were written.
 */

import * as chrono from 'chrono-node';
import { DAY_MS } from './calendar.js';

export type WrittenDay =
  | { kind: 'none' }
  | { kind: 'days-ahead'; days: number }
  /** `weekday` counts from Sunday. `next` is as in "next Friday", and `next-week` as in "Friday next week". */
  | { kind: 'weekday'; weekday: number; which: 'coming' | 'next' | 'next-week' | 'week-after-next' | 'last' }
  | { kind: 'date'; year?: number; month: number; day: number; weekday?: number };

/** chrono-node has no Polish, Turkish or Korean. */
const PARSERS: Record<string, Pick<chrono.Chrono, 'parse'>> = {
  en: chrono.en,
  de: chrono.de,
  es: chrono.es,
  fr: chrono.fr,
  'pt-BR': chrono.pt,
  ru: chrono.ru,
  ja: chrono.ja,
  'zh-CN': chrono.zh,
};
const FILLER =
  /^(?:[\s,.のにから]|(?<!\p{L})(?:at|on|the|of|am|den|le|ce|el|este|na|no|nest[ae]|dia|в|во)(?!\p{L}))*$/iu;
const NEXT_WEEK = /next week|nächste[r]? woche|(?:la )?semaine prochaine|来週|下个?(?=周|星期|礼拜)/i;
/** chrono-node reads only the end of these two. */
const WEEK_AFTER_NEXT = /再来週の?|下下个?(?=周|星期|礼拜)/;
const DAY_AFTER_TOMORROW = /^(?:(?:the )?day after tomorrow|après-demain|pasado mañana|depois de amanhã|明後日|后天)$/i;
const NEXT_IN_OTHER_WORDS = /^(?:(?:this )?coming|kommenden|(?:n[ao] )?próxim[ao]) /i;

/** Two days with no part in common, in weeks when no zone changed its clocks. The first is a Sunday. */
const FIXED_DAYS = [new Date(2001, 5, 3, 12, 10), new Date(2002, 6, 11, 9, 20)] as const;

export const isFiller = (text: string): boolean => FILLER.test(text);

/** chrono-node matches what it can of a text in silence, so anything left over means that it has missed something. */
function parseWhole(text: string, language: string, today: Date): chrono.ParsedComponents | undefined {
  const [found, ...more] = PARSERS[language]?.parse(text, today) ?? [];
  return found && more.length === 0 && !found.end && isFiller(text.replace(found.text, '')) ? found.start : undefined;
}

/** How far a reading is from the day that it was asked about, by the clock and the calendar alone. */
function distanceMs(parts: chrono.ParsedComponents, from: Date): number {
  const part = (name: chrono.Component): number => parts.get(name) ?? 0;
  const to = Date.UTC(part('year'), part('month') - 1, part('day'), part('hour'), part('minute'));
  return to - Date.UTC(from.getFullYear(), from.getMonth(), from.getDate(), from.getHours(), from.getMinutes());
}

/** Set only if the text moves both fixed days equally far, as "in two hours" does and "3 February" does not. */
function relativeMs(text: string, language: string): number | undefined {
  const [first, second] = FIXED_DAYS.map((today) => {
    const parts = parseWhole(text, language, today);
    return parts && distanceMs(parts, today);
  });
  return first === second ? first : undefined;
}

/** "In two hours", in milliseconds. "Tomorrow" is no delay, but a day that lacks its time. */
export function readDelayInWords(text: string, language: string): number | undefined {
  const hasHour = parseWhole(text, language, FIXED_DAYS[0])?.isCertain('hour');
  return hasHour || /^(?:in|dans|en|через) /i.test(text) ? relativeMs(text, language) : undefined;
}

/** The minutes from UTC of an abbreviation such as KST. */
export function offsetOfAbbreviation(name: string): number | undefined {
  const parts = parseWhole(`12:00 ${name.toUpperCase()}`, 'en', FIXED_DAYS[0]);
  return parts?.isCertain('timezoneOffset') ? (parts.get('timezoneOffset') ?? undefined) : undefined;
}

function readWeekday(text: string, language: string, weekday: number): WrittenDay {
  // Asked on that very weekday, "Friday" is today and "next Friday" a week on.
  const sameWeekday = new Date(2001, 5, 3 + weekday, 12);
  const parts = parseWhole(text, language, sameWeekday);
  const weeks = parts ? Math.round(distanceMs(parts, sameWeekday) / (7 * DAY_MS)) : 0;
  return { kind: 'weekday', weekday, which: weeks > 0 ? 'next' : weeks < 0 ? 'last' : 'coming' };
}

/** Undefined unless the whole text is a day in that language. */
export function readDay(typed: string, language: string): WrittenDay | undefined {
  const text = typed
    .trim()
    .replace(/ +/g, ' ')
    .replace(/\b(tue|wed)s\b/i, '$1')
    .replace(/^[, ]+|[,の ]+$/g, '');
  if (isFiller(text)) return { kind: 'none' };
  if (WEEK_AFTER_NEXT.test(text)) {
    const day = readDay(text.replace(WEEK_AFTER_NEXT, ''), language);
    return day?.kind === 'weekday' ? { ...day, which: 'week-after-next' } : undefined;
  }
  if (DAY_AFTER_TOMORROW.test(text)) return { kind: 'days-ahead', days: 2 };
  for (const [words, which] of [
    [NEXT_WEEK, 'next-week'],
    [NEXT_IN_OTHER_WORDS, 'next'],
  ] as const) {
    if (!words.test(text)) continue;
    const day = readDay(text.replace(words, ''), language);
    return day?.kind === 'weekday' ? { ...day, which: /^(?:this )?[ck]om/i.test(text) ? 'coming' : which } : undefined;
  }

  const [parts, again] = FIXED_DAYS.map((today) => parseWhole(text, language, today));
  // A zone is not ours to take, and "weekend" is a Saturday to chrono-node.
  if (
    !parts ||
    !again ||
    parts.isCertain('hour') ||
    parts.isCertain('timezoneOffset') ||
    /week|woche|semaine|semana|недел/i.test(text)
  )
    return undefined;
  const written = (name: chrono.Component): number | undefined =>
    parts.isCertain(name) && parts.get(name) === again.get(name) ? (parts.get(name) ?? undefined) : undefined;
  const [year, month, day, weekday] = [written('year'), written('month'), written('day'), written('weekday')];
  if (month && day) return { kind: 'date', year, month, day, weekday };
  if (weekday !== undefined) return readWeekday(text, language, weekday);
  const [days, daysAgain] = [parts, again].map((found, index) => {
    const today = FIXED_DAYS[index === 0 ? 0 : 1];
    const midnight = new Date(today.getFullYear(), today.getMonth(), today.getDate());
    return Math.floor(distanceMs(found, midnight) / DAY_MS);
  });
  return parts.isCertain('day') && days !== undefined && days === daysAgain ? { kind: 'days-ahead', days } : undefined;
}
