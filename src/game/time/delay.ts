/** Delays such as "1d 3h", "1h30" and "dans 2 heures". */

import { sum } from '../lists.js';
import { DAY_MS } from './calendar.js';

const MINUTE_MS = 60_000;
const UNITS: [names: string, ms: number][] = [
  ['w|weeks?|wochen?|semaines?|semanas?|週間', 7 * DAY_MS],
  ['d|days?|tage?n?|jours?|d[ií]as?|dni|gün|일|日|天', DAY_MS],
  ['h|hrs?|hours?|stunden?|std|heures?|horas?|godzin[yę]?|saat|시간|時間|小时', 60 * MINUTE_MS],
  ['m|mins?|minut(?:es?|en|os?|y)?|dakika|dk|분|分钟?', MINUTE_MS],
];
const PART = new RegExp(
  `(?<!\\d)(\\d+(?:\\.\\d+)?) ?(?:${UNITS.map(([names]) => `(${names})`).join('|')})(?![a-zà-ž间間钟])`,
  'g',
);
/** "In" and "from now". */
const SAYS_DELAY = /^(?:in|dans|en|em|dentro de|daqui a|za) |(?: from now| sonra|[後后]|후|뒤)$/;
const JOINS = /^(?:[ ,]|and|und|et|y|e)*$/;

/** In milliseconds. Undefined unless the whole text is a delay. */
export function readDelay(typed: string): number | undefined {
  const lowerCase = typed.toLowerCase();
  const text = lowerCase.replace(SAYS_DELAY, '').replace(/(?<=\dh ?[0-5]\d)$/, 'm');
  const parts = [...text.matchAll(PART)];
  const isDate = /[日일]/.test(text) && !SAYS_DELAY.test(lowerCase);
  // "1,5h" may be two numbers or one.
  if (parts.length === 0 || !JOINS.test(text.replace(PART, '')) || /\d,\d/.test(text) || isDate) return undefined;
  const lengths = parts.map(([, count, ...units]) => Number(count) * (UNITS[units.findIndex(Boolean)]?.[1] ?? 0));
  return Math.round(sum(lengths));
}
