/** Users' words are escaped, and marked so that they can be left out if a server's AutoMod objects to them. */
const OPEN = '\uE000';
const CLOSE = '\uE001';
const MARKED = /\uE000[^\uE001]*\uE001/g;
const MARKS = /[\uE000\uE001]/g;
const ZERO_WIDTH_SPACE = '\u200B';

const RIGHT_TO_LEFT = /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;

/** False for a name made of fillers and spaces, which some people use to look nameless. */
export const isVisible = (text: string): boolean => /[^\s\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);

/** Keeps text that runs right to left from reordering the score and the names around it. */
export const isolated = (text: string): string => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** One line with no control characters, for the places where Discord draws no markdown. */
export const oneLine = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\uE000\uE001\p{Bidi_Control}]/gu, '')
    // A tall stack of accents draws over the lines around it, and one at the start joins whatever comes before.
    .replace(/^\p{M}+|(?<=\p{Mn}{3})\p{Mn}+/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** Shortens to `length` UTF-16 units, the stricter way to count, without splitting a character. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;

/** For text that needs no escaping. */
export const marked = (text: string): string => OPEN + text + CLOSE;

/** Text that shows as it was typed: no formatting, mention, link or emoji code comes of it. */
export function plain(text: string): string {
  const escaped = oneLine(text)
    .replace(/[\\*_~|`<>[\]:]|^[#+-]|(?<=^\d+)[.)]/g, '\\$&')
    .replace(/@|\.(?=\w+\/)|(?<=www)\./gi, `$&${ZERO_WIDTH_SPACE}`);
  return marked(isolated(escaped));
}

export const withUserText = (json: string): string => json.replace(MARKS, '');
export const withoutUserText = (json: string): string => json.replace(MARKED, '…');
