export const OPPONENT_NAMES = [
  'mix',
  'easy',
  'master',
  'random',
  'repeat-last',
  'counter-last',
  'copy-frequent',
  'counter-frequent',
] as const;
export type OpponentName = (typeof OPPONENT_NAMES)[number];

/** Those who are met only on the ladder or in the daily puzzle, on classic rules. */
export const AI_NAMES = [...OPPONENT_NAMES, 'cycle', 'echo', 'magpie', 'puzzle'] as const;
export type BuiltInAi = (typeof AI_NAMES)[number];

/** A strategy that the host has installed. The prefix keeps its history apart from that of any later built-in opponent. */
export const STRATEGY_PREFIX = 'strategy/';
export type StrategyName = `${typeof STRATEGY_PREFIX}${string}`;
export type AiName = BuiltInAi | StrategyName;
/** Whom a player can ask for. */
export type ChosenAi = OpponentName | StrategyName;

export const isStrategy = (name: AiName): name is StrategyName => name.startsWith(STRATEGY_PREFIX);

/** The name as an option or a button has it, and back. */
export const optionValueOf = (name: AiName): string => name.replace(STRATEGY_PREFIX, '');
export const chosenAi = (value: string): ChosenAi => (isOpponentName(value) ? value : `${STRATEGY_PREFIX}${value}`);

export const isOpponentName = (name: unknown): name is OpponentName => OPPONENT_NAMES.some((known) => known === name);

export interface Person {
  kind: 'person';
  id: string;
  name: string;
  /** Discord keeps usernames in ASCII, so a picture can draw this one when it cannot draw `name`. */
  username: string;
}

/** Where someone sat before they erased their data. */
export const FORMER = { kind: 'former' } as const;

export type Seat = Person | typeof FORMER | { kind: 'ai'; name: AiName };

export const isUser = (seat: Seat | undefined, userId: string): seat is Person =>
  seat?.kind === 'person' && seat.id === userId;

/** The user's seat number, or -1. */
export const seatOf = (seats: readonly Seat[], userId: string): number =>
  seats.findIndex((seat) => isUser(seat, userId));

/** The ids of the people among these seats. */
export const userIds = (seats: readonly (Seat | undefined)[]): string[] =>
  seats.flatMap((seat) => (seat?.kind === 'person' ? seat.id : []));
