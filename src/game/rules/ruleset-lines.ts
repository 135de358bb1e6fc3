/** Reads the clean form, with a line for each move. Whether the lines add up to a game is for `parse-ruleset.ts`. */

import type { Problem } from './ruleset-problems.js';

export const MAX_NAME_LENGTH = 32;

export interface Claim {
  name: string;
  verb?: string;
  line: number;
  /** Set to the words as written, if nothing in them says that it is not the other way round. */
  doubt?: string;
}

export interface Line {
  number: number;
  name: string;
  emoji?: string;
  claims: Claim[];
}

/** A flag, a keycap, or joined pictographs. `\p{RGI_Emoji}` would try thousands of strings, and miss ✂ without its selector. */
const PICTOGRAPH = String.raw`\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\uFE0F|[\u{E0020}-\u{E007F}])*`;
const EMOJI = new RegExp(
  String.raw`^(?:\p{RI}{2}|[#*\d]\uFE0F\u20E3|\p{Emoji_Modifier}|${PICTOGRAPH}(?:\u200D${PICTOGRAPH})*)[\uFE0F\u200D]*`,
  'u',
);
const SERVER_EMOJI = /^(?:<a?:\w+:\d+>|:[\w+-]+:) ?/;
const BEATS = /(?:^| )beats(?::? |:?$)/i;
/** A verb is short, so the look ahead for its closing bracket is too, which keeps the work linear. */
const SEPARATOR = /(?:,|(?<=^|[ ,)])and(?=$|[ ,]))(?![^(]{0,80}\))/i;
/** In brackets after a name, these are no verb. */
const REMARK = /^(?:as|because|since|obviously|of course)\b/i;
const RESERVED = /[(),]|(?:^| )(?:and|beats:?)(?: |$)|^nothing$/i;

const lengthOf = (text: string): number => [...text].length;

/** A name without its case or a closing full stop. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/(?<![. ])[. ]+$/, '');

export function splitEmoji(text: string): Pick<Line, 'name' | 'emoji'> {
  let emoji: string | undefined;
  let name = text;
  for (;;) {
    const unicode = EMOJI.exec(name)?.[0];
    const rest = name.slice((unicode ?? SERVER_EMOJI.exec(name)?.[0] ?? '').length).trim();
    // An emoji on its own is the name.
    if (rest.length === name.length || !/[^. ]/.test(rest)) return emoji ? { name, emoji } : { name };
    emoji ??= unicode;
    name = rest;
  }
}

export function readClaim(text: string, line: number): Claim {
  const [, name = text, verb = ''] = /^(.*?) ?\(([^()]*)\)$/.exec(text) ?? [];
  return { name: splitEmoji(name).name, ...(verb.trim() && !REMARK.test(verb.trim()) && { verb: verb.trim() }), line };
}

/** Splits at commas and "and", except inside brackets. */
export const listItems = (text: string): string[] =>
  text
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter((part) => part !== '');

export function checkWords({ number, name, claims }: Line): Problem[] {
  const words = [{ text: name, line: number }, ...claims.map(({ verb = '', line }) => ({ text: verb, line }))];
  return [
    ...words
      .filter(({ text }) => lengthOf(text) > MAX_NAME_LENGTH)
      .map((word): Problem => ({ kind: 'long-word', ...word, limit: MAX_NAME_LENGTH })),
    ...claims
      .filter(({ verb = '' }) => /[()]/.test(verb))
      .map(({ verb, line }): Problem => ({ kind: 'unreadable', line, text: verb })),
    ...(RESERVED.test(nameKey(name)) ? [{ kind: 'reserved', line: number, text: name } as const] : []),
  ];
}

/** The lines that say something, without invisible characters or a closing full stop. */
export function tidyLines(text: string): { text: string; number: number }[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/).flatMap((raw, index) => {
    const tidy = raw
      .replace(/[\uFEFF\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .normalize('NFC')
      .replace(/(?<![. ])[. ]+$/, '')
      .trim();
    return tidy === '' ? [] : { text: tidy, number: index + 1 };
  });
}

/** Undefined unless every line reads like "Rock beats Scissors". */
export function readCleanLines(whole: string): Line[] | undefined {
  const lines = tidyLines(whole).map(({ text, number }) => {
    const beats = BEATS.exec(text);
    const { name, emoji } = splitEmoji(text.slice(0, beats?.index));
    const list = beats ? text.slice(beats.index + beats[0].length).trim() : '';
    const claims = nameKey(list) === 'nothing' ? [] : listItems(list).map((item) => readClaim(item, number));
    return nameKey(name) === '' || list === '' ? undefined : { number, name, ...(emoji && { emoji }), claims };
  });
  return lines.every((line) => line !== undefined) ? lines : undefined;
}
