/** Users' words are escaped, and marked so that they can be left out if a server's AutoMod objects to them. */
const OPEN = '\uE000';
const CLOSE = '\uE001';
const MARKED = /\uE000[^\uE001]*\uE001/g;
const MARKS = /[\uE000\uE001]/g;
const ZERO_WIDTH_SPACE = '\u200B';

/** One line with no control characters, for the places where Discord draws no markdown. */
export const oneLine = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\uE000\uE001\u202A-\u202E\u2066-\u2069]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

/** Shortens to `length` UTF-16 units, the stricter way to count, without splitting a character. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;

/** Text that shows as it was typed: no formatting, mention, link or emoji code comes of it. */
export function plain(text: string): string {
  const escaped = oneLine(text)
    .replace(/[\\*_~|`<>[\]:]|^[#+-]|(?<=^\d+)[.)]/g, '\\$&')
    .replace(/@|\.(?=\w+\/)|(?<=www)\./gi, `$&${ZERO_WIDTH_SPACE}`);
  return OPEN + escaped + CLOSE;
}

export const withUserText = (json: string): string => json.replace(MARKS, '');
export const withoutUserText = (json: string): string => json.replace(MARKED, '…');
