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
export type AiName = (typeof AI_NAMES)[number];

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
