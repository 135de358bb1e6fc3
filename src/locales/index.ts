import { readFileSync } from 'node:fs';

/** Each has a file of its tag's name. `locales` are Discord's: https://discord.com/developers/docs/reference#locales */
export const LANGUAGES = {
  en: { name: 'English', locales: ['en-GB', 'en-US'] },
  de: { name: 'Deutsch', locales: ['de'] },
  es: { name: 'Español', locales: ['es-ES', 'es-419'] },
  fr: { name: 'Français', locales: ['fr'] },
  pl: { name: 'Polski', locales: ['pl'] },
  'pt-BR': { name: 'Português do Brasil', locales: ['pt-BR'] },
  tr: { name: 'Türkçe', locales: ['tr'] },
  ru: { name: 'Русский', locales: ['ru'] },
  ja: { name: '日本語', locales: ['ja'] },
  ko: { name: '한국어', locales: ['ko'] },
  'zh-CN': { name: '简体中文', locales: ['zh-CN'] },
} as const;

export type Language = keyof typeof LANGUAGES;

const BY_LOCALE = new Map<string | null | undefined, string>(
  Object.entries(LANGUAGES).flatMap(([language, { locales }]) =>
    [language, ...locales].map((locale) => [locale, language]),
  ),
);

/** For a locale of Discord's, or a language that was stored. One that we do not have is English. */
export const languageFor = (locale: string | null | undefined): Language => (BY_LOCALE.get(locale) ?? 'en') as Language;

/** A language's messages, by paths such as `match.wins`. */
export function readMessages(language: Language): Map<string, string> {
  const flatten = (group: object, prefix: string): [string, string][] =>
    Object.entries(group).flatMap(([name, value]) =>
      typeof value === 'string' ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
    );
  return new Map(flatten(JSON.parse(readFileSync(new URL(`${language}.json`, import.meta.url), 'utf8')), ''));
}
