import messageFormat from '@messageformat/core';
import { at } from '../game/lists.js';
import type en from '../locales/en.json';
import { type Language, languageFor, readMessages } from '../locales/index.js';

export { LANGUAGES, type Language } from '../locales/index.js';

// The package is CommonJS, and its types put the class one level deeper than Node does.
const MessageFormat = messageFormat as unknown as typeof messageFormat.default;

type Paths<T> = { [Name in keyof T & string]: T[Name] extends string ? Name : `${Name}.${Paths<T[Name]>}` }[keyof T &
  string];

/** A path into `en.json`, such as `match.wins`. */
export type MessageKey = Paths<typeof en>;

export interface Translator {
  /** Fills in an ICU message: https://unicode-org.github.io/icu/userguide/format_parse/messages/ */
  (key: MessageKey, values?: Record<string, string | number>): string;
  language: Language;
  /** "Ann, Bob and Cat" */
  list(items: readonly string[]): string;
  /** "Ann, Bob, Cat" */
  items(items: readonly string[]): string;
  number(value: number): string;
  /** "+12" or "−12" */
  signed(value: number): string;
  /** "2 minutes", in the largest unit that keeps it whole */
  duration(ms: number): string;
  /** For the places where Discord draws no timestamps. */
  /** In UTC, unless a zone is given. */
  date(time: number, timeZone?: string): string;
}

const UNITS = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;
const DATE = {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  timeZoneName: 'short',
} as const;

export function createTranslator(language: Language, messages: ReadonlyMap<string, string>): Translator {
  const locale = language === 'en' ? 'en-GB' : language;
  const format = new MessageFormat(locale);
  const compiled = new Map<MessageKey, (values?: Record<string, unknown>) => string>();
  const [lists, items] = [new Intl.ListFormat(locale), new Intl.ListFormat(locale, { style: 'narrow' })];
  const signed = new Intl.NumberFormat(locale, { signDisplay: 'exceptZero' });
  const units = UNITS.map(([unit, ms]) => ({
    ms,
    numbers: new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }),
  }));
  let dates: { timeZone: string; format: Intl.DateTimeFormat } | undefined;

  const translate = (key: MessageKey, values?: Record<string, string | number>): string => {
    const known = compiled.get(key);
    if (known) return known(values);
    const text = messages.get(key);
    // A message that has just been added works in every language before it is translated.
    if (text === undefined && language !== 'en') return english(key, values);
    const message = format.compile(text ?? key);
    compiled.set(key, message);
    return message(values);
  };
  return Object.assign(translate, {
    language,
    list: (given: readonly string[]) => lists.format(given),
    items: (given: readonly string[]) => items.format(given),
    number: new Intl.NumberFormat(locale).format,
    signed: (value: number) => signed.format(value || 0).replace('-', '−'),
    duration(ms: number) {
      const unit = units.find((candidate) => ms % candidate.ms === 0) ?? at(units, 2);
      return unit.numbers.format(ms / unit.ms);
    },
    date(time: number, timeZone = 'UTC') {
      // A date format's tables take megabytes, so they load only if someone looks at their history.
      if (dates?.timeZone !== timeZone)
        dates = { timeZone, format: new Intl.DateTimeFormat(locale, { ...DATE, timeZone }) };
      return dates.format.format(time);
    },
  });
}

/** Commands are defined in English, and `registration.ts` adds their translations. */
export const english: Translator = createTranslator('en', readMessages('en'));

/** The languages that have been needed so far. */
export const translators = new Map<Language, Translator>([['en', english]]);

export function translatorFor(locale: string | null | undefined): Translator {
  const language = languageFor(locale);
  const translator = translators.get(language) ?? createTranslator(language, readMessages(language));
  translators.set(language, translator);
  return translator;
}
