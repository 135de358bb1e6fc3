import type { Move, MoveId, Ruleset } from '../game/ruleset.js';

const tidy = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[\s\uFEFF\u200B]+/g, ' ')
    .trim()
    .replace(/(?<=.)\.$/, '')
    .toLowerCase();
const initialOf = ({ name }: Move): string => [...tidy(name)][0] ?? '';

export const movesWithInitial = (rules: Ruleset, text: string): Move[] =>
  rules.moves.filter((move) => initialOf(move) === tidy(text));

/** `BLUNT_SCISSORS`, `blunt scissors`, `blunt-scissors` and `BluntScissors` come to the same. */
const squashed = (text: string): string => tidy(text).replace(/[ _\p{Pd}]/gu, '');

/** Finds a move by its name, id or unambiguous initial, in any case. A digit is never an initial. */
export function moveFinder(rules: Ruleset): (text: string) => MoveId | undefined {
  const hasOwnInitial = (move: Move): boolean =>
    /\p{L}/u.test(initialOf(move)) && movesWithInitial(rules, initialOf(move)).length === 1;
  const spellings = new Map([
    ...rules.moves.filter(hasOwnInitial).map((move) => [initialOf(move), move.id] as const),
    ...rules.moves.map(({ id }) => [id, id] as const),
    ...rules.moves.map(({ id, name }) => [tidy(name), id] as const),
  ]);
  const loosely = new Map<string, MoveId | undefined>();
  for (const { id, name } of rules.moves) loosely.set(squashed(name), loosely.has(squashed(name)) ? undefined : id);
  // Only what is inside a name is loose: "-1" is not the move "1".
  return (text) =>
    spellings.get(text) ??
    spellings.get(tidy(text)) ??
    (/^[^_-].*[^_-]$/.test(text.trim()) ? loosely.get(squashed(text)) : undefined);
}
