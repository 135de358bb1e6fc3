/** Format 2 stores jobs, lists each user's open games, and counts moves by id and ruleset. */

import { z } from 'zod';
import { Unreadable } from '../database.js';
import type { Migration } from './index.js';

type Change = [name: string, value: unknown];

const BUILT_IN_MOVES = ['Rock', 'Paper', 'Scissors', 'Lizard', 'Spock', 'Blunt Scissors', 'Crumbling Rock'];

const timed = z.looseObject({ phase: z.string(), deadline: z.number().optional() });
const game = z.looseObject({
  clearAt: z.number().optional(),
  match: timed.optional(),
  tournament: timed.optional(),
  call: z.object({ wave: z.number(), messageId: z.string() }).optional(),
  opener: z.string().optional(),
  pickers: z.record(z.string(), z.unknown()).optional(),
});
const profile = z.looseObject({
  career: z.looseObject({
    moves: z.array(z.tuple([z.string(), z.number()])),
    habits: z.record(z.string(), z.number()),
  }),
});

const job = (dueAt: number, place: string, kind: string, id: string): Change => [
  `job/${`${Math.ceil(dueAt)}`.padStart(14, '0')}/${place}/${kind}/${id}`,
  { failures: 0 },
];

/** People are found in the text, so that erasing them reaches even a record that is too damaged to parse. */
function peopleIn(value: unknown): string[] {
  const text = value instanceof Unreadable ? value.text : JSON.stringify(value);
  return [...text.matchAll(/"kind":"person","id":"(\d+)"/g)].map(([, id = '']) => id);
}

function rewriteGame(name: string, value: unknown): Change[] {
  const [kind = '', place = '', id = ''] = name.split('/');
  const old = value instanceof Unreadable ? undefined : game.safeParse(value).data;
  const users = [...new Set([...peopleIn(value), old?.opener ?? [], ...Object.keys(old?.pickers ?? {})].flat())];
  const index = users.map((user): Change => [`playing/${user}/${place}/${kind}/${id}`, true]);
  if (!old) return index;

  const deadline = old.match?.deadline ?? (old.tournament?.phase === 'sign-up' ? old.tournament.deadline : undefined);
  const dueAt = old.clearAt ?? deadline;
  const jobKind = old.clearAt !== undefined ? 'clean-up' : old.match ? 'match-deadline' : 'tournament-deadline';
  const due = dueAt === undefined ? null : { kind: jobKind, dueAt };
  const { call, ...rest } = old;
  const calls = old.tournament && { calledWave: call?.wave ?? 0, calls: call ? [{ ...call, part: 0 }] : [] };
  return [
    [name, { ...rest, ...calls, users, nextJob: due }],
    ...index,
    ...(due ? [job(due.dueAt, place, due.kind, `${kind}/${id}`)] : []),
    // Format 1 does not say which messages are up to date.
    job(0, place, 'redraw', `${kind}/${id}`),
  ];
}

function rewriteProfile(name: string, value: unknown): Change[] {
  const old = profile.safeParse(value).data;
  if (!old) return [];
  const moves = old.career.moves.flatMap(([move, count]) => {
    const id =
      move
        .toLowerCase()
        .match(/[\p{L}\p{N}][\p{L}\p{N}\p{Mc}\p{Mn}]*/gu)
        ?.join('-') ?? 'move';
    if (!BUILT_IN_MOVES.includes(move)) return { id, count, name: move };
    // Habits were counted in classic rounds alone, so they say how many of the throws were classic.
    const classic = Math.min(count, old.career.habits[`always:${id}`] ?? 0);
    return [
      { id, count: classic, rules: 'classic' },
      { id, count: count - classic },
    ].filter((part) => part.count > 0);
  });
  return [[name, { ...old, career: { ...old.career, moves } }]];
}

export const toFormat2: Migration = {
  to: 2,
  rewrite: {
    'table/': rewriteGame,
    'venue/': rewriteGame,
    'profile/': rewriteProfile,
    'erasing/': (name) => {
      const user = name.slice('erasing/'.length);
      return [[name, undefined], job(0, `u${user}`, 'erase', user)];
    },
    // An erasure whose bytes may still be in the file.
    'meta/': (name) => (name === 'meta/unscrubbed' ? [job(0, 'meta', 'scrub', 'store')] : []),
  },
};
