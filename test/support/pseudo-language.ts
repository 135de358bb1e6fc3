import { createTranslator, translators } from '../../src/discord/translator.js';
import { readMessages } from '../../src/locales/index.js';

/**
 * Finds English that bypasses the message files. The bot is given a language that is English with every
 * letter swapped for an accented one, so a plain word that reaches Discord did not come from a message.
 * The letters are swapped back on arrival, and the tests read English as ever.
 */
export const isPseudo = process.env.PSEUDO_LANGUAGE === 'true';

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const ACCENTED = 'ḁḃḉḋḕḟḡḣḭǰḱḷḿṅṍṗɋṙṡṫṳṽẁẋẏẑḀḂḈḊḔḞḠḢḬɈḰḶḾṄṌṖɊṘṠṪṲṼẀẊẎẐ';
const ANY_ACCENTED = new RegExp(`[${ACCENTED}]`, 'g');
const SHOWN = ['content', 'label', 'placeholder', 'title', 'description', 'text'];
/** Commands, mentions, timestamps, links, hashes and names cut short are the same in every language. */
const NOT_WORDS = /`[^`]*`|<[^\s>][^>]*>|https?:\S+|\/rps[\w-]*|[\da-f]{16,}|\w+…/g;
const FROM_INTL =
  'and second seconds minute minutes hour hours Jan Feb Mar Apr May Jun Jul Aug Sept Oct Nov Dec January February March April UTC GMT';
/** What people type to choose rules or an opponent, and the bot's name. */
const IDS = 'classic lizard spock mix rps';

const wordsOf = (text: string) => text.match(/[A-Za-z]{2,}/g) ?? [];

/** Braces take turns to open a placeholder, whose names must stay, and the text of one of its choices. */
function accent(message: string) {
  let depth = 0;
  let isCode = false;
  return message.replace(/./gs, (character) => {
    if (character === '{') depth++;
    if (character === '}') depth--;
    if (character === '`') isCode = !isCode;
    return (depth % 2 === 0 && !isCode && ACCENTED[PLAIN.indexOf(character)]) || character;
  });
}

export function speakPseudo() {
  const messages = [...readMessages('en')].map(([key, message]) => [key, accent(message)] as const);
  translators.set('en', createTranslator('en', new Map(messages)));
}

/** Turns a request's body back into English, in place, and returns the texts that it shows, as they came. */
export function translateBack(body): string[] {
  if (typeof body !== 'object' || !body) return [];
  return Object.entries(body).flatMap(([name, value]) => {
    if (typeof value !== 'string') return translateBack(value);
    body[name] = value.replace(ANY_ACCENTED, (letter) => PLAIN[ACCENTED.indexOf(letter)]);
    return SHOWN.includes(name) ? [value] : [];
  });
}

/** The texts with a plain word that nobody typed. */
export function untranslated(shown: string[], typed: string[]) {
  const known = new Set(wordsOf([FROM_INTL, IDS, ...typed].join(' ').toLowerCase()));
  const left = (text: string) => wordsOf(text.replace(NOT_WORDS, ' ')).filter((word) => !known.has(word.toLowerCase()));
  return [...new Set(shown.flatMap((text) => (left(text).length > 0 ? `${left(text)} in ${text}` : [])))];
}
