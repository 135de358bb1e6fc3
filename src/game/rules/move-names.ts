import { foldName } from '../names.js';
import type { Move, MoveId, Ruleset } from './ruleset.js';

export type FindMove = (text: string) => MoveId | undefined;

/** What people also call the classic moves. A ruleset that has a move of such a name keeps it for that move. */
const OTHER_NAMES = new Map([
  ['rock', ['stone', 'stones', '✊', '👊']],
  ['paper', ['✋', '🖐']],
  ['scissors', ['✌']],
]);

const tidy = (text: string): string =>
  foldName(text)
    .replace(/[\s\uFEFF\u200B]+/g, ' ')
    .replaceAll('\uFE0F', '')
    .trim()
    .replace(/(?<=.)\.$/, '');
const initialOf = ({ name }: Move): string => [...tidy(name)][0] ?? '';

export const movesWithInitial = (rules: Ruleset, text: string): Move[] =>
  rules.moves.filter((move) => initialOf(move) === tidy(text));

/** `BLUNT_SCISSORS`, `blunt scissor`, `blunt-scissors` and `BluntScissors` come to the same. */
const squashed = (text: string): string =>
  tidy(text)
    .replace(/[ _\p{Pd}]/gu, '')
    .replace(/(?<=\p{L}{3})s$/u, '');

/** Leaves out a spelling that two moves share. */
function bySpelling(
  { moves }: Ruleset,
  spell: (move: Move) => string | undefined,
): Map<string | undefined, MoveId | undefined> {
  const found = new Map<string | undefined, MoveId | undefined>();
  for (const move of moves) found.set(spell(move), found.has(spell(move)) ? undefined : move.id);
  return found;
}

/** Finds a move by its name, id, emoji or initial, in any case. A digit is never an initial. */
export function moveFinder(rules: Ruleset): FindMove {
  const exact = new Map([
    ...rules.moves.map(({ id }) => [id, id] as const),
    ...rules.moves.map(({ id, name }) => [name.toLowerCase(), id] as const),
  ]);
  const spellings = new Map([
    ...rules.moves.flatMap(({ id }) => (OTHER_NAMES.get(id) ?? []).map((name) => [name, id] as const)),
    ...bySpelling(rules, (move) => /\p{L}/u.exec(initialOf(move))?.[0]),
    ...bySpelling(rules, ({ emoji }) => emoji && tidy(emoji)),
    ...bySpelling(rules, ({ id }) => tidy(id)),
    ...bySpelling(rules, ({ name }) => tidy(name)),
  ]);
  const loosely = bySpelling(rules, ({ name }) => squashed(name));
  // Only what is inside a name is loose: "-1" is not the move "1".
  return (text) =>
    exact.get(text.trim().toLowerCase()) ??
    spellings.get(text) ??
    spellings.get(tidy(text)) ??
    (/^[^_-].*[^_-]$/.test(text.trim()) ? loosely.get(squashed(text)) : undefined);
}
