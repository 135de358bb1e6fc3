import { z } from 'zod';
import { PERIODS } from '../game/calendar.js';
import { BOARDS } from '../game/season-stats.js';

const id = z.string().regex(/^[\d-]{1,32}$/);
const count = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);
const one = z.tuple([id]);
const board = [z.enum(BOARDS), z.enum(PERIODS)] as const;

/** Every button, select and modal, with what its `custom_id` carries. Old messages keep these for ever. */
const CONTROLS = {
  accept: one,
  decline: one,
  cancel: one,
  join: one,
  leave: one,
  start: one,
  pick: one,
  forfeit: one,
  /** A match, a round, and a move's position. Every move has a button, so the id tells nobody what was picked. */
  move: z.tuple([id, count, count]),
  'solo-move': z.tuple([id, count, count]),
  'give-up': one,
  rematch: one,
  'solo-rematch': one,
  share: one,
  board: z.tuple([...board, count]),
  'board-me': z.tuple(board),
  tells: one,
  history: z.tuple([id, count]),
  'history-open': z.tuple([id, count]),
  /** Whose history and which page of it, then a match and a page of its rounds. */
  rounds: z.tuple([id, count, id, count]),
  erase: z.tuple([]),
  'new-season': z.tuple([count]),
  'add-rules': z.tuple([]),
  'edit-rules': z.tuple([]),
  'never-mind': z.tuple([]),
  'cup-join': one,
  'cup-leave': one,
  'cup-start': one,
  'cup-cancel': one,
  'cup-remove': one,
  'cup-play': one,
  'cup-ask': z.tuple([id, z.enum(['leave', 'cancel'])]),
  'cup-confirm': z.tuple([id, z.enum(['leave', 'cancel'])]),
};

export type ControlName = keyof typeof CONTROLS;
export type ControlValues<Name extends ControlName> = z.output<(typeof CONTROLS)[Name]>;

export const controlId = <Name extends ControlName>(name: Name, ...values: ControlValues<Name>): string =>
  [name, ...values].join(':');

const isControlName = (name: string): name is ControlName => Object.hasOwn(CONTROLS, name);

export function parseControlId(customId: string): { name: ControlName; values: unknown[] } | undefined {
  const [name = '', ...rest] = customId.split(':');
  if (!isControlName(name)) return undefined;
  const values = CONTROLS[name].safeParse(rest).data;
  return values && { name, values };
}
