import type { Move, MoveId, Ruleset } from './ruleset.js';
import { type Line, nameKey, quote, readLines } from './ruleset-lines.js';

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

type Declared = Line & { id: MoveId };

export const kebabCase = (name: string): string =>
  (name.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{Mc}\p{Mn}]*/gu) ?? []).join('-');

function declare(lines: readonly Line[], problems: string[]): Map<string, Declared> {
  const declared = new Map<string, Declared>();
  const ids = new Set<MoveId>();
  for (const line of lines) {
    const earlier = declared.get(nameKey(line.name));
    if (earlier) {
      problems.push(`Line ${line.number}: ${quote(line.name)} is a duplicate of line ${earlier.number}.`);
      continue;
    }
    // "C++" and "C#" are different names with the same letters.
    let id = kebabCase(line.name) || 'move';
    while (ids.has(id)) id += `-${declared.size + 1}`;
    ids.add(id);
    declared.set(nameKey(line.name), { ...line, id });
  }
  return declared;
}

function resolve(line: Declared, declared: ReadonlyMap<string, Declared>, problems: string[]): Move {
  const beats: Move['beats'][number][] = [];
  for (const { name, verb } of line.claims) {
    const id = declared.get(nameKey(name))?.id;
    const complain = (problem: string): number => problems.push(`Line ${line.number}: ${quote(name)} ${problem}.`);
    if (id === undefined) complain('is an unknown move: it has no line of its own');
    else if (id === line.id) complain('cannot beat itself');
    else if (beats.some((beaten) => beaten.id === id)) complain('is a duplicate in this list');
    else beats.push({ id, ...(verb && { verb }) });
  }
  return { id: line.id, name: line.name, ...(line.emoji && { emoji: line.emoji }), beats };
}

function checkPairs(lines: readonly Declared[], moves: readonly Move[], problems: string[]): void {
  const claims = (index: number, other: Declared): boolean =>
    moves[index]?.beats.some((beaten) => beaten.id === other.id) ?? false;
  for (const [i, first] of lines.entries()) {
    for (const [j, second] of lines.entries()) {
      if (j <= i || claims(i, second) !== claims(j, first)) continue;
      const fault = claims(i, second) ? 'beat each other' : 'are undecided: one must beat the other';
      problems.push(
        `Lines ${first.number} and ${second.number}: ${quote(first.name)} and ${quote(second.name)} ${fault}.`,
      );
    }
  }
}

/** The ruleset that the text describes, or every reason why it describes none. */
export function checkRuleset(text: string): { rules: Ruleset } | { problems: string[] } {
  if (text.length > MAX_RULESET_LENGTH) {
    return { problems: [`The text is longer than ${MAX_RULESET_LENGTH} characters.`] };
  }
  const problems: string[] = [];
  const declared = declare(readLines(text, problems), problems);
  if (declared.size < MIN_MOVES || declared.size > MAX_MOVES) {
    problems.push(`A ruleset has ${MIN_MOVES} to ${MAX_MOVES} moves, one on each line; this has ${declared.size}.`);
  }
  if (declared.size > MAX_MOVES) return { problems };
  const lines = [...declared.values()];
  const moves = lines.map((line) => resolve(line, declared, problems));
  checkPairs(lines, moves, problems);
  return problems.length > 0 ? { problems } : { rules: { moves } };
}

/** Reads lines such as `🪨 Rock beats Scissors (blunts)`. Throws an error that lists every problem. */
export function parseRuleset(text: string): Ruleset {
  const checked = checkRuleset(text);
  if ('problems' in checked) throw new RulesetError(checked.problems);
  return checked.rules;
}
