/** Reads the syntax of a ruleset's lines. Whether they add up to a game is for `parse-ruleset.ts`. */

export const MAX_NAME_LENGTH = 32;

export interface Claim {
  name: string;
  verb?: string;
}

export interface Line {
  number: number;
  name: string;
  emoji?: string;
  claims: Claim[];
}

// A pictograph that Unicode does not list as an emoji (✂ without its selector, say) is still meant as one.
const EMOJI = /^(?:(?:\p{RGI_Emoji}|\p{Extended_Pictographic}\p{Emoji_Modifier}?)[\uFE0F\u200D]*)/v;
const SERVER_EMOJI = /^(?:<a?:\w+:\d+>|:[\w+-]+:) ?/;
const BEATS = /(?:^| )beats(?::? |:?$)/i;
const SEPARATOR = /(?:,|(?<=^|[ ,)])and(?=$|[ ,]))(?![^(]*\))/i;
const RESERVED = /[(),]|(?:^| )(?:and|beats:?)(?: |$)|^nothing$/i;

const lengthOf = (text: string): number => [...text].length;
export const quote = (text: string): string =>
  `"${lengthOf(text) > 40 ? `${[...text].slice(0, 40).join('')}…` : text}"`;

/** What makes two spellings the same name. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/[. ]+$/, '');

function splitEmoji(text: string): Pick<Line, 'name' | 'emoji'> {
  let emoji: string | undefined;
  let name = text;
  for (;;) {
    const unicode = EMOJI.exec(name)?.[0];
    const rest = name.slice((unicode ?? SERVER_EMOJI.exec(name)?.[0] ?? '').length).trim();
    // An emoji on its own is the name.
    if (rest === name || nameKey(rest) === '') return emoji ? { name, emoji } : { name };
    emoji ??= unicode;
    name = rest;
  }
}

function readClaim(text: string): Claim {
  const [, name = text, verb = ''] = /^(.*?) ?\(([^()]*)\)$/.exec(text) ?? [];
  return { name: splitEmoji(name).name, ...(verb.trim() && { verb: verb.trim() }) };
}

function readLine(text: string, number: number, complain: (problem: string) => void): Line | undefined {
  const beats = BEATS.exec(text);
  const { name, emoji } = splitEmoji(text.slice(0, beats?.index));
  const list = beats ? text.slice(beats.index + beats[0].length).trim() : '';
  if (nameKey(name) === '' || !beats) {
    complain(`${quote(text)} should read like "Rock beats Scissors".`);
    return undefined;
  }
  if (list === '') complain(`say what ${quote(name)} beats, or write "beats nothing".`);
  if (lengthOf(name) > MAX_NAME_LENGTH) complain(`${quote(name)} is longer than ${MAX_NAME_LENGTH} characters.`);
  if (RESERVED.test(nameKey(name))) {
    complain(`${quote(name)} cannot be a name: leave out commas, brackets, "and", "beats" and "nothing".`);
  }
  const parts = nameKey(list) === 'nothing' ? [] : list.split(SEPARATOR).map((part) => part.trim());
  const claims = parts.filter((part) => part !== '').map(readClaim);
  for (const { verb = '' } of claims) {
    if (lengthOf(verb) > MAX_NAME_LENGTH) complain(`${quote(verb)} is longer than ${MAX_NAME_LENGTH} characters.`);
  }
  return { number, name, ...(emoji && { emoji }), claims };
}

export function readLines(text: string, problems: string[]): Line[] {
  return text.split(/\r\n|[\n\r\u2028\u2029]/).flatMap((raw, index) => {
    const tidy = raw
      .replace(/[\uFEFF\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069]/g, '')
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .normalize('NFC')
      .replace(/(?<![. ])[. ]+$/, '')
      .trim();
    if (tidy === '') return [];
    return readLine(tidy, index + 1, (problem) => problems.push(`Line ${index + 1}: ${problem}`)) ?? [];
  });
}
