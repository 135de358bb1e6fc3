/** Translates command definitions: https://discord.com/developers/docs/interactions/application-commands#localization */

import { LANGUAGES, type Language, readMessages } from '../locales/index.js';

interface Described {
  description?: string;
  options?: Described[];
  choices?: { name: string; value: unknown }[];
}

/**
 * Returns a function that adds translations to each description and choice name that is one of our messages. Names of
 * commands and options stay as they are, since people tell each other what to type.
 */
export function localiser(): <T extends object>(definition: T) => T {
  // Where two messages read the same, the one under `commands` is meant.
  const english = [...readMessages('en')].sort(
    ([a], [b]) => Number(a.startsWith('commands.')) - Number(b.startsWith('commands.')),
  );
  const keys = new Map(english.map(([key, text]) => [text, key]));
  const others = (Object.keys(LANGUAGES) as Language[])
    .filter((language) => language !== 'en')
    .map((language) => ({ locales: LANGUAGES[language].locales, messages: readMessages(language) }));

  function translationsOf(text = '', prefix = ''): Record<string, string> | undefined {
    const entries = others.flatMap(({ locales, messages }) => {
      const translated = messages.get(keys.get(text) ?? '');
      return translated ? locales.map((locale) => [locale, translated === text ? text : prefix + translated]) : [];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  const localise = ({ options, choices, ...rest }: Described): Described & { description_localizations?: object } => ({
    ...rest,
    description_localizations: translationsOf(rest.description),
    options: options?.map(localise),
    choices: choices?.map((choice) => ({
      ...choice,
      // Messages tell people to type `board:daily`, so that word must find the choice in every language.
      name_localizations: translationsOf(choice.name, choice.name === choice.value ? `${choice.name} · ` : ''),
    })),
  });
  return (definition) => localise(definition) as typeof definition;
}
