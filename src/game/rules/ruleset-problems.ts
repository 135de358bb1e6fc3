/** What can be wrong with a ruleset's text. Discord words these in its reader's language, from `src/locales`. */

const QUOTED_LENGTH = 40;

export const shortened = (text: string): string =>
  [...text].length > QUOTED_LENGTH ? `${[...text].slice(0, QUOTED_LENGTH).join('')}…` : text;

export interface Problem {
  kind: keyof typeof IN_ENGLISH;
  line?: number;
  text?: string;
  otherLine?: number;
  other?: string;
  limit?: number;
  least?: number;
  count?: number;
}

const IN_ENGLISH = {
  'too-long': 'The text is longer than {limit} characters.',
  count: 'A ruleset has {least} to {limit} moves; this has {count}.',
  unreadable: 'Line {line}: "{text}" should read like "Rock beats Scissors".',
  ambiguous: 'Line {line}: "{text}" could be split in more than one way. Write it as "Rock beats Scissors (blunts)".',
  'no-list': 'Line {line}: say what "{text}" beats, or write "beats nothing".',
  'long-word': 'Line {line}: "{text}" is longer than {limit} characters.',
  reserved: 'Line {line}: "{text}" cannot be a name: leave out commas, brackets, "and", "beats" and "nothing".',
  cell: 'Line {line}: "{text}" should be win, lose or draw, under the name of a move.',
  'no-column': 'Line {line}: "{text}" has a row in the grid, but no column.',
  unknown: 'Line {line}: "{text}" is an unknown move: it has no line of its own.',
  self: 'Line {line}: "{text}" cannot beat itself.',
  duplicate: 'Line {line}: "{text}" is a duplicate in this list.',
  'beat-each-other': 'Lines {line} and {otherLine}: "{text}" and "{other}" beat each other.',
  undecided: 'Lines {line} and {otherLine}: "{text}" and "{other}" are undecided: one must beat the other.',
};

/** For the terminal and the library. */
export const inEnglish = (problem: Problem): string =>
  IN_ENGLISH[problem.kind].replace(/\{(\w+)\}/g, (_, name: keyof Problem) => shortened(`${problem[name]}`));
