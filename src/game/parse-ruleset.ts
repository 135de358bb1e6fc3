import { sum } from './lists.js';
import { looseKey, readLooseLines } from './loose-ruleset.js';
import { foldName } from './names.js';
import type { Move, MoveId, Ruleset } from './ruleset.js';
import { judge, moveOf } from './ruleset.js';
import { TRANSLATIONS } from './ruleset-languages.js';
import { checkWords, type Line, nameKey, readCleanLines } from './ruleset-lines.js';
import type { Sentence } from './ruleset-markup.js';
import { sentencesOf } from './ruleset-markup.js';
import { inEnglish, type Problem } from './ruleset-problems.js';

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

/** The other reading, where who wins rests on words that we do not know. `example` is a pair that it turns round. */
export interface Swapped extends Ruleset {
  example: [MoveId, MoveId];
}

export type Checked = { rules: Ruleset; swapped?: Swapped } | { problems: Problem[] };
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

/** Turns these pairs round. Their verbs go, since each would now say the opposite. */
const swap = (moves: readonly Move[], pairs: Set<string>): Ruleset => ({
  moves: moves.map((own) => ({
    ...own,
    beats: [
      ...own.beats.filter(({ id }) => !pairs.has(`${own.id} ${id}`)),
      ...moves.filter(({ id }) => pairs.has(`${id} ${own.id}`)).map(({ id }) => ({ id })),
    ],
  })),
});

export function exampleOf(rules: Ruleset, { example }: Swapped): Move[] {
  return (judge(rules, ...example) === 'win' ? example : example.toReversed()).map((id) => moveOf(rules, id));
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

  const guesses = lines.flatMap(({ id, claims }) =>
    claims
      .filter(({ isGuess }) => isGuess)
      .map(({ name, verb }) => ({ pair: [id, `${idOf(name)}`] as [MoveId, MoveId], verb })),
  );
  // A verb such as "looses to" is the likeliest to be misread, so if there are any, only those are in doubt.
  const phrases = guesses.filter(({ verb }) => verb?.includes(' '));
  const pairs = (phrases.length > 0 ? phrases : guesses).map(({ pair }) => pair);
  const [example] = pairs;
  return {
    rules: { moves },
    ...(example && { swapped: { ...swap(moves, new Set(pairs.map((pair) => pair.join(' ')))), example } }),
  };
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

function checkSentences(sentences: Sentence[]): Checked {
  const problems: Problem[] = [];
  const lines = readLooseLines(sentences, problems);
  // After a line that could not be read, what seems to be missing is probably in it.
  return problems.some(({ kind }) => kind === 'ambiguous') ? { problems } : check(lines, looseKey, problems);
}

/** How far a reading is from a ruleset. A line that could not be read may hide any number of mistakes. */
const distanceOf = (checked: Checked): number =>
  'rules' in checked
    ? 0
    : 1 + sum(checked.problems.map(({ kind }) => (['ambiguous', 'unreadable', 'count'].includes(kind) ? 1000 : 1)));

/** Each is a whole parse, so only the few that find the most "and" and "beats" are tried, in the table's order. */
function otherReadings(sentences: Sentence[]): Sentence[][] {
  const textOf = (all: Sentence[]): string => all.map(({ text }) => text).join('\n');
  const readings = [...TRANSLATIONS, respelling()].map((translate) =>
    sentences.map(({ text, line }) => ({ text: translate(text), line })),
  );
  const byText = new Map(readings.map((reading) => [textOf(reading), reading]));
  byText.delete(textOf(sentences));
  const found = (text: string): number => text.split(/[,<>\n]| beats /).length;
  const likeliest = [...byText.keys()].sort((a, b) => found(b) - found(a)).slice(0, MOST_READINGS);
  return [...byText].flatMap(([text, reading]) =>
    likeliest.includes(text) && found(text) < MOST_ITEMS ? [reading] : [],
  );
}

/** The ruleset that the text describes, or every reason why it describes none. */
export function checkRuleset(text: string): Checked {
  if (text.length > MAX_RULESET_LENGTH) return { problems: [{ kind: 'too-long', limit: MAX_RULESET_LENGTH }] };
  // The clean form goes first, so that a name such as "* Star" or "A > B" keeps its meaning.
  const clean = readCleanLines(text);
  const checked = clean && check(clean, nameKey, []);
  if (checked && 'rules' in checked) return checked;

  const sentences = sentencesOf(text);
  let nearest = checkSentences(sentences);
  for (const translated of 'rules' in nearest ? [] : otherReadings(sentences)) {
    const attempt = checkSentences(translated);
    if (distanceOf(attempt) < distanceOf(nearest)) nearest = attempt;
    if ('rules' in nearest) break;
  }
  return nearest;
}

/** Reads lines such as `🪨 Rock beats Scissors (blunts)`. Throws an error that lists every problem. */
export function parseRuleset(text: string): Ruleset {
  const checked = checkRuleset(text);
  if ('problems' in checked) throw new RulesetError(checked.problems.map(inEnglish));
  return checked.rules;
}
