/** Finds a date that is written in digits. Which number is the month depends on who wrote it. */

import type { Whereabouts } from './start-time.js';
import type { WrittenDay } from './written-day.js';

type WrittenDate = Extract<WrittenDay, { kind: 'date' }>;

const YEAR_FIRST = /(?<!\d)(\d{4})([./-]) ?(\d\d?)\2 ?(\d\d?)(?!\d)(?:t|\. )?/i;
const KOREAN = /(?:(\d{4})년 ?)?(\d\d?)월 ?(\d\d?)일/;
const WITH_YEAR = /(?<![\d:])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?![\d:])/;
/** "20.30" is a time, so with a dot a date needs a closing dot, or a time beside it. */
const WITHOUT_YEAR =
  /(?<![\d:.])(\d\d?)(?:(\/)(\d\d?)(?!\d)|(\.)(\d\d?)(?:\.(?!\d)|(?=,? (?:\S+ )?\d\d?(?:[:.]\d\d| ?[ahpu]))))/i;
const MONTH_FIRST_LANGUAGES = ['ja', 'ko', 'zh-CN'];

function ordersFor(separator: string, { languages: [language = 'en'], isAmerican }: Whereabouts): ('day' | 'month')[] {
  if (MONTH_FIRST_LANGUAGES.includes(language)) return ['month'];
  // English is written both ways round, but only Americans would put the month before a dot.
  return language === 'en' && (separator !== '.' || isAmerican) ? ['day', 'month'] : ['day'];
}

/** `dates` has each reading. It is undefined for a text with no such date. */
export function takeDate(text: string, where: Whereabouts): { dates?: WrittenDate[]; rest: string } {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) {
    const [year = 0, , month = 0, day = 0] = yearFirst.slice(1).map(Number);
    return { dates: [{ kind: 'date', year, month, day }], rest: text.replace(YEAR_FIRST, ' ') };
  }
  const korean = KOREAN.exec(text);
  if (korean) {
    const [year, month = 0, day = 0] = korean.slice(1).map((digits) => Number(digits) || undefined);
    return { dates: [{ kind: 'date', year, month, day }], rest: text.replace(KOREAN, ' ') };
  }
  const found = WITH_YEAR.exec(text) ?? WITHOUT_YEAR.exec(text);
  if (!found) return { rest: text };
  const [firstText, separator = '', secondText, yearText] = found.slice(1).filter(Boolean);
  const [first, second] = [Number(firstText), Number(secondText)];
  const year = yearText === undefined ? undefined : Number(yearText.padStart(4, '20'));
  // A number above 12 is the day, whoever wrote it.
  const orders = first > 12 ? ['day'] : second > 12 ? ['month'] : ordersFor(separator, where);
  const dates = orders.map(
    (order): WrittenDate =>
      order === 'day'
        ? { kind: 'date', year, month: second, day: first }
        : { kind: 'date', year, month: first, day: second },
  );
  return { dates, rest: text.replace(found[0], ' ') };
}
