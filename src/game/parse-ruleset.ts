import { looseKey, readLooseLines } from './loose-ruleset.js';
import type { Move, MoveId, Ruleset } from './ruleset.js';
import { checkWords, type Line, nameKey, readCleanLines } from './ruleset-lines.js';
import { inEnglish, type Problem } from './ruleset-problems.js';

export const MIN_MOVES = 3;
export const MAX_MOVES = 25;
/** Room for 25 moves with the longest names and verbs. */
export const MAX_RULESET_LENGTH = 32_000;

export class RulesetError extends Error {
  override name = 'RulesetError';

  constructor(readonly problems: readonly string[]) {
    super(`The ruleset is not valid:\n${problems.map((problem) => `- ${problem}`).join('\n')}`);
  }
}

export type Checked = { rules: Ruleset } | { problems: Problem[] };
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

function check(given: readonly Line[], keyOf: (name: string) => string, problems: Problem[]): Checked {
  const count = given.length;
  problems.push(...given.flatMap(checkWords));
  if (count < MIN_MOVES || count > MAX_MOVES)
    problems.push({ kind: 'count', least: MIN_MOVES, limit: MAX_MOVES, count });
  if (count > MAX_MOVES) return { problems };
  const lines = withIds(given);
  const ids = new Map(lines.map(({ name, id }) => [keyOf(name), id]));
  const idOf = (name: string): MoveId | undefined => ids.get(keyOf(name));
  const moves = lines.map((line) => resolve(line, idOf, problems));
  problems.push(...checkPairs(lines, idOf));
  return problems.length > 0 || ids.size < count ? { problems } : { rules: { moves } };
}

/** The ruleset that the text describes, or every reason why it describes none. */
export function checkRuleset(text: string): Checked {
  if (text.length > MAX_RULESET_LENGTH) return { problems: [{ kind: 'too-long', limit: MAX_RULESET_LENGTH }] };
  // The clean form goes first, so that a name such as "* Star" or "A > B" keeps its meaning.
  const clean = readCleanLines(text);
  const checked = clean && check(clean, nameKey, []);
  if (checked && 'rules' in checked) return checked;
  const problems: Problem[] = [];
  const lines = readLooseLines(text, problems);
  // After a line that could not be read, what seems to be missing is probably in it.
  return problems.some(({ kind }) => kind === 'ambiguous') ? { problems } : check(lines, looseKey, problems);
}

/** Reads lines such as `🪨 Rock beats Scissors (blunts)`. Throws an error that lists every problem. */
export function parseRuleset(text: string): Ruleset {
  const checked = checkRuleset(text);
  if ('problems' in checked) throw new RulesetError(checked.problems.map(inEnglish));
  return checked.rules;
}
