import messageFormat from '@messageformat/core';
import { at } from '../game/lists.js';
import en from '../locales/en.json' with { type: 'json' };

// The package is CommonJS, and its types put the class one level deeper than Node does.
const MessageFormat = messageFormat as unknown as typeof messageFormat.default;

type Paths<T> = { [Name in keyof T & string]: T[Name] extends string ? Name : `${Name}.${Paths<T[Name]>}` }[keyof T &
  string];

/** A path into `en.json`, such as `match.wins`. */
export type MessageKey = Paths<typeof en>;

export interface Translator {
  /** Fills in an ICU message: https://unicode-org.github.io/icu/userguide/format_parse/messages/ */
  (key: MessageKey, values?: Record<string, string | number>): string;
  /** "Ann, Bob and Cat" */
  list(items: readonly string[]): string;
  number(value: number): string;
  /** "+12" or "−12" */
  signed(value: number): string;
  /** "2 minutes", in the largest unit that keeps it whole */
  duration(ms: number): string;
  /** For the places where Discord draws no timestamps. */
  date(time: number): string;
}

const UNITS = [
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

function createTranslator(locale: string, messages: typeof en): Translator {
  const format = new MessageFormat(locale);
  const compiled = new Map<MessageKey, (values?: Record<string, unknown>) => string>();
  const lists = new Intl.ListFormat(locale);
  const numbers = new Intl.NumberFormat(locale);
  const signed = new Intl.NumberFormat(locale, { signDisplay: 'exceptZero' });
  const units = UNITS.map(([unit, ms]) => ({
    ms,
    format: new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format,
  }));
  let dates: Intl.DateTimeFormat | undefined;

  const textAt = (key: MessageKey): string =>
    key.split('.').reduce<unknown>((group, name) => (group as Record<string, unknown>)[name], messages) as string;
  const translate = (key: MessageKey, values?: Record<string, string | number>): string => {
    const message = compiled.get(key) ?? format.compile(textAt(key));
    compiled.set(key, message);
    return message(values);
  };
  return Object.assign(translate, {
    list: (items: readonly string[]) => lists.format(items),
    number: numbers.format,
    signed: (value: number) => signed.format(value || 0).replace('-', '−'),
    duration(ms: number) {
      const unit = units.find((candidate) => ms % candidate.ms === 0) ?? at(units, 2);
      return unit.format(ms / unit.ms);
    },
    date(time: number) {
      // Its tables take megabytes, so they load only if someone looks at their history.
      dates ??= new Intl.DateTimeFormat(locale, {
        day: 'numeric',
        month: 'short',
        year: 'numeric',
        hour: '2-digit',
        minute: '2-digit',
        timeZone: 'UTC',
        timeZoneName: 'short',
      });
      return dates.format(time);
    },
  });
}

export const english = createTranslator('en-GB', en);
