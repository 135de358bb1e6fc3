import messageFormat from '@messageformat/core';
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
}

function createTranslator(locale: string, messages: typeof en): Translator {
  const format = new MessageFormat(locale);
  const compiled = new Map<MessageKey, (values?: Record<string, unknown>) => string>();
  const lists = new Intl.ListFormat(locale);
  const numbers = new Intl.NumberFormat(locale);
  const signed = new Intl.NumberFormat(locale, { signDisplay: 'always' });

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
  });
}

export const english = createTranslator('en-GB', en);
