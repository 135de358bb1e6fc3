import { sum } from '../lists.js';
import { foldName } from '../names.js';
import { looseKey, readLooseLines } from './loose-ruleset.js';
import type { Move, MoveId, Ruleset } from './ruleset.js';
import { readGrid } from './ruleset-grid.js';
import { TRANSLATIONS } from './ruleset-languages.js';
import { checkWords, type Line, nameKey, readCleanLines } from './ruleset-lines.js';
import { type Sentence, sentencesOf, withoutRemarks } from './ruleset-markup.js';
import { inEnglish, type Problem } from './ruleset-problems.js';
import type { Winner } from './ruleset-verbs.js';

export const MIN_MOVES = 3;
export const MAX_MOVES = 25;
/** Room for 25 moves with the longest names and verbs. */
export const MAX_RULESET_LENGTH = 32_000;

const MOST_READINGS = 2;
/** Enough for every pair to be stated twice. */
const MOST_ITEMS = 2 * MAX_MOVES ** 2;

export class RulesetError extends Error {
  override name = 'RulesetError';

  constructor(readonly problems: readonly string[]) {
    super(`The ruleset is not valid:\n${problems.map((problem) => `- ${problem}`).join('\n')}`);
  }
}

/** A rule whose verb we do not know, such as "Ice dreads Fire". `first` and `last` are its two moves. */
export interface Doubt {
  line: number;
  text: string;
  first: string;
  last: string;
}

/** There is one doubt for each verb. They are settled by checking again with a `Winner`. */
export type Checked = { rules: Ruleset } | { doubts: Doubt[] } | { problems: Problem[] };
type Declared = Line & { id: MoveId };

export const kebabCase = (name: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{Mc}\p{Mn}]*/gu) ?? []).join('-');

function withIds(lines: readonly Line[]): Declared[] {
  const ids = new Set<MoveId>();
  return lines.map((line, index) => {
    // "C++" and "C#" are different names with the same letters.
    let id = kebabCase(line.name) || 'move';
    while (ids.has(id)) id += `-${index + 1}`;
    ids.add(id);
    return { ...line, id };
  });
}

function resolve(own: Declared, idOf: (name: string) => MoveId | undefined, problems: Problem[]): Move {
  const beats: Move['beats'][number][] = [];
  for (const { name: text, verb, line } of own.claims) {
    const id = idOf(text);
    if (id === undefined) problems.push({ kind: 'unknown', line, text });
    else if (id === own.id) problems.push({ kind: 'self', line, text });
    else if (beats.some((beaten) => beaten.id === id)) problems.push({ kind: 'duplicate', line, text });
    else beats.push({ id, ...(verb && { verb }) });
  }
  return { id: own.id, name: own.name, ...(own.emoji && { emoji: own.emoji }), beats };
}

function checkPairs(lines: readonly Declared[], idOf: (name: string) => MoveId | undefined): Problem[] {
  const lineOf = (winner: Declared, loser: Declared): number | undefined =>
    winner.claims.find(({ name }) => idOf(name) === loser.id)?.line;
  return lines.flatMap((first, index) =>
    lines.slice(index + 1).flatMap((second): Problem[] => {
      const [line, otherLine] = [lineOf(first, second), lineOf(second, first)];
      if (!line !== !otherLine) return [];
      const names = { text: first.name, other: second.name };
      return [
        {
          kind: line ? 'beat-each-other' : 'undecided',
          line: line ?? first.number,
          otherLine: otherLine ?? second.number,
          ...names,
        },
      ];
    }),
  );
}

function doubtsIn(lines: readonly Line[]): Doubt[] {
  const byVerb = new Map<string | undefined, Doubt>();
  for (const { name: first, claims } of lines)
    for (const { name: last, verb, line, doubt: text } of claims)
      if (text && !byVerb.has(verb?.toLowerCase())) byVerb.set(verb?.toLowerCase(), { line, text, first, last });
  return [...byVerb.values()].sort((a, b) => a.line - b.line);
}

function check(given: readonly Line[], keyOf: (name: string) => string, problems: Problem[]): Checked {
  const count = given.length;
  problems.push(...given.flatMap(checkWords));
  if (count < MIN_MOVES || count > MAX_MOVES)
    problems.push({ kind: 'count', least: MIN_MOVES, limit: MAX_MOVES, count });
  if (count > MAX_MOVES) return { problems };
  const lines = withIds(given);
  const ids = new Map(lines.map(({ name, id }) => [keyOf(name), id]));
  const folded = new Map(lines.map(({ name, id }) => [foldName(keyOf(name)), id]));
  const idOf = (name: string): MoveId | undefined => ids.get(keyOf(name)) ?? folded.get(foldName(keyOf(name)));
  const moves = lines.map((line) => resolve(line, idOf, problems));
  problems.push(...checkPairs(lines, idOf));
  if (problems.length > 0 || ids.size < count) return { problems };
  const doubts = doubtsIn(lines);
  return doubts.length > 0 ? { doubts } : { rules: { moves } };
}

/** Spells each word as it was first spelt, for a list that has both `İğne` and `iğne`. */
function respelling(): (sentence: string) => string {
  const first = new Map<string, string>();
  return (sentence) =>
    sentence.replace(/[\p{L}\p{M}]+/gu, (word) => {
      if (!first.has(foldName(word))) first.set(foldName(word), word);
      return first.get(foldName(word)) ?? word;
    });
}

function checkSentences(sentences: Sentence[], winner?: Winner): Checked {
  const problems: Problem[] = [];
  const lines = readLooseLines(sentences, problems, winner);
  // After a line that could not be read, what seems to be missing is probably in it.
  if (problems.some(({ kind }) => kind === 'ambiguous')) return { problems };
  const isReadable = problems.length === 0;
  const checked = check(lines, looseKey, problems);
  // Until we are told, an unknown verb is taken to mean "beats", which may be all that is wrong.
  const doubts = isReadable && 'problems' in checked ? doubtsIn(lines) : [];
  return doubts.length > 0 && 'rules' in checkSentences(sentences, 'last') ? { doubts } : checked;
}

/** How far a reading is from a ruleset. A line that could not be read may hide any number of mistakes. */
function distanceOf(checked: Checked): number {
  if ('rules' in checked) return 0;
  if ('doubts' in checked) return 0.5;
  return 1 + sum(checked.problems.map(({ kind }) => (['ambiguous', 'unreadable', 'count'].includes(kind) ? 1000 : 1)));
}

/** Each is a whole parse, so only the few that find the most "and" and "beats" are tried, in the table's order. */
function otherReadings(sentences: Sentence[]): Sentence[][] {
  const textOf = (all: Sentence[]): string => all.map(({ text }) => text).join('\n');
  const readings = [...TRANSLATIONS, respelling()].map((translate) =>
    sentences.map(({ text, line }) => ({ text: translate(text), line })),
  );
  const byText = new Map(readings.map((reading) => [textOf(reading), reading]));
  byText.delete(textOf(sentences));
  const found = (text: string): number => text.split(/[,<>\n]| beats | loses to /).length;
  const likeliest = [...byText.keys()].sort((a, b) => found(b) - found(a)).slice(0, MOST_READINGS);
  return [...byText].flatMap(([text, reading]) =>
    likeliest.includes(text) && found(text) < MOST_ITEMS ? [reading] : [],
  );
}

/** The reading that comes nearest to a ruleset. The answer to a doubt must not change which that is, so it has no say. */
function nearestReading(text: string): { sentences: Sentence[]; checked: Checked } {
  const sentences = sentencesOf(text);
  let nearest = { sentences, checked: checkSentences(sentences) };
  if ('rules' in nearest.checked) return nearest;
  const bare = withoutRemarks(sentences);
  const hasRemarks = bare.length < sentences.length || bare.some(({ text }, index) => text !== sentences[index]?.text);
  for (const reading of [...otherReadings(sentences), ...(hasRemarks ? [bare] : [])]) {
    const checked = checkSentences(reading);
    // Leaving text out can hide a mistake, so it counts only if it leaves none.
    if (reading === bare && 'problems' in checked) continue;
    if (distanceOf(checked) < distanceOf(nearest.checked)) nearest = { sentences: reading, checked };
    if ('rules' in checked) break;
  }
  return nearest;
}

/** The ruleset that the text describes, or what we must be told first, or every reason why it describes none. */
export function checkRuleset(text: string, winner?: Winner): Checked {
  if (text.length > MAX_RULESET_LENGTH) return { problems: [{ kind: 'too-long', limit: MAX_RULESET_LENGTH }] };
  // The clean form goes first, so that a name such as "* Star" or "A > B" keeps its meaning.
  const clean = readCleanLines(text);
  const asClean = clean && check(clean, nameKey, []);
  if (asClean && 'rules' in asClean) return asClean;

  const problems: Problem[] = [];
  const grid = readGrid(text, problems, winner);
  if (grid) return problems.length > 0 ? { problems } : check(grid, nameKey, problems);

  const { sentences, checked } = nearestReading(text);
  return 'doubts' in checked && winner ? checkSentences(sentences, winner) : checked;
}

/** For the terminal and the library. `option` is how each of them is told the winner. */
export const doubtsInEnglish = (doubts: Doubt[], option: (winner: Winner) => string): string[] => [
  ...doubts.map(({ line, text }) => `Line ${line}: I do not know who wins in "${text}".`),
  `Add ${option('first')} if that is the move named first, or ${option('last')}. Or write "beats" or "loses to".`,
];

/**
 * Reads lines such as `🪨 Rock beats Scissors (blunts)`. Throws an error that lists every problem. `winner` says which
 * move wins in a line whose verb is not a known one.
 */
export function parseRuleset(text: string, { winner }: { winner?: Winner } = {}): Ruleset {
  if (winner !== undefined && winner !== 'first' && winner !== 'last')
    throw new TypeError("winner must be 'first' or 'last'.");
  const checked = checkRuleset(text, winner);
  if ('problems' in checked) throw new RulesetError(checked.problems.map(inEnglish));
  if ('doubts' in checked) throw new RulesetError(doubtsInEnglish(checked.doubts, (which) => `{ winner: '${which}' }`));
  return checked.rules;
}
