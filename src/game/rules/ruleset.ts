/** A move's name in kebab-case, such as `blunt-scissors`. */
export type MoveId = string;

export const OUTCOMES = ['win', 'loss', 'draw'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Move {
  readonly id: MoveId;
  readonly name: string;
  readonly emoji?: string;
  readonly beats: readonly { readonly id: MoveId; readonly verb?: string }[];
}

/** Every pair of different moves is decided exactly once: `parseRuleset` sees to that. */
export interface Ruleset {
  readonly moves: readonly Move[];
}

/** For callers without types, who may pass a ruleset's name. */
export function assertRuleset(rules: Ruleset): void {
  if (!Array.isArray(rules?.moves))
    throw new TypeError('Pass a ruleset, such as rulesets.classic or the result of parseRuleset.');
}

export function moveOf(rules: Ruleset, id: MoveId): Move {
  const move = rules.moves.find((candidate) => candidate.id === id);
  if (!move) throw new RangeError(`Unknown move "${id}". The moves are ${moveIds(rules).join(', ')}.`);
  return move;
}

export const moveIds = (rules: Ruleset): MoveId[] => rules.moves.map((move) => move.id);

/** The outcome of a round for whoever played `own`. Throws on a move that the ruleset lacks. */
export function judge(rules: Ruleset, own: MoveId, other: MoveId): Outcome {
  assertRuleset(rules);
  const ownMove = moveOf(rules, own);
  if (ownMove === moveOf(rules, other)) return 'draw';
  return ownMove.beats.some((beaten) => beaten.id === other) ? 'win' : 'loss';
}

export const POINTS: Readonly<Record<Outcome, number>> = { win: 1, loss: -1, draw: 0 };

/** `[own][other]` by position in the ruleset: 1 for a win, -1 for a loss, 0 for a draw. */
export const payoffTable = (rules: Ruleset): number[][] =>
  rules.moves.map((own) => rules.moves.map((other) => POINTS[judge(rules, own.id, other.id)]));

/** The moves that beat `id`, or that move itself where nothing does. */
export function countersTo(rules: Ruleset, id: MoveId): MoveId[] {
  const counters = moveIds(rules).filter((candidate) => judge(rules, candidate, id) === 'win');
  return counters.length > 0 ? counters : [id];
}

export const verbFor = (winner: Move, loser: Move): string =>
  winner.beats.find((beaten) => beaten.id === loser.id)?.verb ?? 'beats';

/** The text form, which `parseRuleset` reads back. */
export function printRuleset(rules: Ruleset): string {
  const line = (move: Move): string => {
    const beaten = move.beats.map(({ id, verb }) => moveOf(rules, id).name + (verb ? ` (${verb})` : ''));
    return `${move.emoji ? `${move.emoji} ` : ''}${move.name} beats ${beaten.join(', ') || 'nothing'}`;
  };
  return rules.moves.map(line).join('\n');
}
