/** Format 4 gives the store an id, which `upgrade` writes, keeps in its backups which servers have the bot, and gives each game one job. */

import { z } from 'zod';
import type { Migration } from './index.js';

type Change = [name: string, value: unknown];

const setup = z.object({
  announcements: z.unknown().optional(),
  welcomedFor: z.number().optional(),
  removedAt: z.number().optional(),
  liveBoards: z.array(z.unknown()),
  roles: z.array(z.unknown()),
});

/**
 * Older backups do not say which servers had the bot, so one that removed it before a restore was never deleted. A
 * server whose records only the bot can have made is taken to have it, and the next login finds out if it still does.
 */
const hadTheBot = (name: string): Change[] => [[`meta/in/${name.split('/')[1]}`, true]];

function fromSetup(name: string, value: unknown): Change[] {
  const old = setup.safeParse(value).data;
  if (!old || old.removedAt !== undefined) return [];
  const neededTheBot = old.announcements || old.welcomedFor || old.liveBoards.length > 0 || old.roles.length > 0;
  return neededTheBot ? hadTheBot(name) : [];
}

const GAME_JOB = /\/(?:match-deadline|ping|remind|redraw|clean-up|tournament-deadline|check-card|end-pause)(?=\/\w+$)/;

/** A job that wakes its game too early does no harm, so each keeps its time. */
function fromJob(name: string, value: unknown): Change[] {
  if (name.includes('/delete-copy/')) return [[name, undefined]];
  if (!GAME_JOB.test(name)) return [];
  return [
    [name, undefined],
    [name.replace(GAME_JOB, '/wake'), value],
  ];
}

const game = z.looseObject({ jobs: z.record(z.string(), z.number()) });
const reminders = z.object({
  turn: z.object({ began: z.number() }),
  delivery: z.object({ posts: z.array(z.object({ values: z.array(z.unknown()) })) }),
});
const reminder = z.object({ began: z.number(), isReminder: z.literal(true) });

/** Format 3 dropped the reminder's job once its time had passed. A ping at 0 is format 2's, whose turn has had nothing yet. */
function remindedIn(value: unknown, jobs: Record<string, number>): number | undefined {
  const match = reminders.safeParse(value).data;
  if (!match) return undefined;
  const { began } = match.turn;
  const sent = match.delivery.posts.flatMap(({ values }) => values);
  const wasSent = sent.some((ping) => reminder.safeParse(ping).data?.began === began);
  return wasSent || (jobs.remind === undefined && jobs.ping !== 0) ? began : undefined;
}

/** Only the redraw job's own row says whether it has run, so every game is marked, and drawn when it next wakes. */
function fromGame(name: string, value: unknown): Change[] {
  const old = game.safeParse(value).data;
  if (!old) return [];
  const { jobs, ...rest } = old;
  const times = Object.entries(jobs).flatMap(([job, at]) => (job === 'redraw' ? [] : at));
  const added = {
    wakeAt: times.length > 0 ? Math.min(...times) : undefined,
    redraw: { tries: 0 },
    remindedIn: remindedIn(value, jobs),
    cardCheckAt: jobs['check-card'],
  };
  return [[name, { ...rest, ...added }]];
}

const season = z.looseObject({ boards: z.record(z.string(), z.array(z.looseObject({ value: z.number() }))) });

/** Format 1 kept rows of zeros in a season's top tens. Against the AI, zero is a real score. */
function fromSeason(name: string, value: unknown): Change[] {
  const old = season.safeParse(value).data;
  if (!old) return [];
  const boards = Object.entries(old.boards).map(([board, rows]) => [
    board,
    rows.filter((row) => row.value !== 0 || board === 'ai'),
  ]);
  return [[name, { ...old, boards: Object.fromEntries(boards) }]];
}

export const toFormat4: Migration = {
  to: 4,
  rewrite: {
    'job/': fromJob,
    'setup/': fromSetup,
    'season/': fromSeason,
    'table/': fromGame,
    'venue/': (name, value) => [...fromGame(name, value), ...hadTheBot(name)],
    'cup/': hadTheBot,
    'puzzle-day/': (name) => (name === 'puzzle-day/schedule' ? [[name, undefined]] : []),
  },
};
