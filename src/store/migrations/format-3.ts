/** Format 3 gives each match a mode and a turn, each game its delivery and its outbox, and each job its values. */

import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Migration } from './index.js';

type Change = [name: string, value: unknown];

const { number, string, looseObject } = z;
const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
const TOKEN_MS = 14 * 60_000;

const token = looseObject({ expiresAt: number() });
const seat = looseObject({ id: string().optional() });
const game = {
  place: string(),
  channelId: string(),
  language: string().optional(),
  card: z.object({ messageId: string(), route: token.optional(), viaChannel: z.boolean() }).optional(),
  canPost: z.boolean().optional(),
  clearAt: number().optional(),
  isEndingDue: z.boolean().optional(),
  nextJob: z.object({ kind: string(), dueAt: number() }).nullable(),
  countedFrom: number().optional(),
};
const storedMatch = looseObject({
  ...game,
  match: looseObject({
    id: string(),
    kind: string(),
    phase: string(),
    pickMs: number(),
    pace: string().optional(),
    deadline: number().optional(),
    seats: z.array(seat),
    rounds: z.array(z.unknown()),
    picks: z.array(z.unknown()).optional(),
    out: z.array(number()).optional(),
    leaders: z.array(number()).optional(),
  }),
  daily: looseObject({}).optional(),
  pickers: z.record(string(), token),
  oldPickers: z.array(token).optional(),
  toTell: z.record(string(), string()).optional(),
  reminder: z.object({ isDue: z.boolean() }).optional(),
  nudges: z.array(looseObject({ round: number(), users: z.array(string()) })).optional(),
});
const storedTournament = looseObject({
  ...game,
  tournament: looseObject({
    id: string(),
    phase: string(),
    wave: number(),
    deadline: number(),
    entrants: z.array(seat),
    games: z.array(looseObject({ wave: number().optional() })),
  }),
  checkIn: z.object({ users: z.array(string()), messageIds: z.array(string()), isDue: z.boolean() }).optional(),
  calledWave: number(),
  calls: z.array(z.object({ wave: number(), part: number(), messageId: string() })),
});
type OldMatch = z.infer<typeof storedMatch>;
type OldTournament = z.infer<typeof storedTournament>;
type Where = Pick<OldMatch, 'place' | 'channelId' | 'language'>;

function job(dueAt: number, place: string, name: string, values: object): Change {
  const digest = hash('sha1', JSON.stringify(values, Object.keys(values).sort())).slice(0, 16);
  return [`job/${`${Math.ceil(dueAt)}`.padStart(14, '0')}/${place}/${name}/${digest}`, { values, failures: 0 }];
}

interface Post {
  name: string;
  /** The one that format 2 would have used, in case it had just made the post. */
  nonce: string;
  value?: object;
  users?: string[];
  expiresAt?: number;
}

function outbox({ place, channelId, language }: Where, id: string, waiting: Post[]): Change[] {
  if (waiting.length === 0) return [];
  const posts = waiting.map(({ value = {}, users = [], ...post }) => ({ ...post, values: [value], users, tries: 1 }));
  return [
    [`outbox/${place}/${id}`, { channelId, language, posts, dueAt: 0, quietUntil: 0 }],
    job(0, place, 'send-post', { outbox: id }),
    ...posts.flatMap(({ users }) => users.map((user): Change => [`named/${user}/${place}/${id}`, true])),
  ];
}

const cardOf = ({ card }: OldMatch | OldTournament): object | undefined =>
  card && { messageId: card.messageId, token: card.route };

const partsOf = <T>(items: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, part) => items.slice(part * size, (part + 1) * size));

/** Format 2 took an edit for telling, so only those whom a ping or a click of their own shows as told stay told. */
function playerOf(
  { match, pickers, toTell = {}, nudges = [] }: OldMatch,
  user: string,
  began: number,
): Record<string, unknown> {
  const clickedAt = pickers[user] && pickers[user].expiresAt - TOKEN_MS;
  if (toTell[user] === 'call') return { pingUntil: began + DAY_MS };
  if (toTell[user] === 'again') return { clickedAt, toldAt: began - 1 };
  const isTold =
    (clickedAt ?? 0) > began ||
    (match.kind === 'bracket' && match.rounds.length === 0) ||
    nudges.some(({ round, users }) => round === match.rounds.length && users.includes(user));
  if (isTold && !toTell[user] && match.phase === 'playing') return { clickedAt, toldAt: began };
  return { clickedAt, wasAwayAtStart: toTell[user] === 'away' || undefined };
}

const terms = looseObject({ id: string(), kind: string(), ladder: looseObject({}).optional() });

/** `state` is what format 2 kept beside a match in play. */
function withMode(match: unknown, state: Record<string, unknown> = {}): object {
  const { kind, find = 'winner', length, lead, puzzle: day, ladder, ...rest } = terms.parse(match);
  const { unrated, outlooks, run = 0 } = state;
  const [tournament, game] = rest.id.split('-');
  const modes: Record<string, object> = {
    duel: { kind, unrated },
    party: { kind, find },
    bracket: { kind, tournament, game: Number(game), outlooks },
    solo: ladder
      ? { kind: 'rung', ...ladder, lead, length }
      : day === undefined
        ? { kind }
        : { kind: 'daily', day, length, run },
  };
  return { ...rest, mode: modes[kind] };
}

const rewriteResult = (name: string, value: unknown): Change[] =>
  terms.safeParse(value).success ? [[name, withMode(value)]] : [];

function rewriteMatch(name: string, value: unknown): Change[] {
  const old = storedMatch.safeParse(value).data;
  if (!old) return [];
  const { card, canPost, isEndingDue, nextJob, countedFrom, pickers, oldPickers = [], lastClick, ...rest } = old;
  const { toTell: _toTell, pingAfter: _pingAfter, reminder, nudges = [], ...others } = rest;
  const { unrated, resumes: _resumes, outlooks, daily, titleBy, bracket: _bracket, ...kept } = others;
  const moded = {
    match: withMode(old.match, { unrated, outlooks, run: daily?.run }),
    puzzle: daily?.puzzle,
    opener: titleBy ?? kept.opener,
  };
  const { place, match, clearAt } = old;
  const { deadline = 0, seats } = match;
  const id = `table/${match.id}`;
  const length = match.phase === 'waiting' ? (match.pace ? 2 * DAY_MS : 10 * 60_000) : match.pickMs;
  const began = Math.min(countedFrom ?? Infinity, deadline - length);
  const players = Object.fromEntries(
    seats.flatMap(({ id: user }) => (user ? [[user, playerOf(old, user, began)]] : [])),
  );
  const hasUntold = seats.some(
    ({ id: user }, at) =>
      user && match.picks?.[at] === null && !match.out?.includes(at) && players[user]?.toldAt !== began,
  );

  const jobs: Record<string, number> = {};
  if (clearAt !== undefined) jobs['clean-up'] = clearAt;
  else if (hasUntold && match.phase === 'playing' && match.kind !== 'solo') jobs.ping = 0;
  else {
    jobs['match-deadline'] = deadline;
    if (nextJob && (nextJob.dueAt < deadline || reminder?.isDue)) jobs.remind = reminder?.isDue ? 0 : nextJob.dueAt;
  }
  const posts = nudges.map(({ messageId, token: route, round, users, isReminder }) => ({
    messageId,
    token: route,
    name: 'ping',
    values: users.map((user) => ({
      match: match.id,
      began: round === match.rounds.length ? began : 0,
      seat: seats.findIndex((found) => found.id === user),
      isReminder,
    })),
  }));
  const hasBot = canPost ?? card?.viaChannel ?? match.kind === 'bracket';
  const delivery = { hasBot, canPost: hasBot, card: cardOf(old), pickers, oldPickers, lastClick, posts };
  const ending = {
    name: 'ending',
    nonce: hash('sha1', `${match.id} ending`).slice(0, 25),
    value: { seats: [...seats.keys()].filter((at) => !match.find || !match.leaders?.includes(at)) },
    expiresAt: (clearAt ?? 0) + 2 * HOUR_MS,
  };
  return [
    [name, { ...kept, ...moded, turn: { began, countedFrom: countedFrom ?? began, players }, delivery, jobs }],
    ...Object.entries(jobs).map(([kind, dueAt]) => job(dueAt, place, kind, { game: id })),
    ...outbox(old, id, isEndingDue ? [ending] : []),
  ];
}

function postsDue(old: OldTournament): Post[] {
  const { id, phase, wave, deadline, entrants, games, startsAt } = old.tournament;
  const posts: Post[] = [];
  if (phase === 'sign-up') {
    const expiresAt = deadline + DAY_MS;
    if (startsAt && old.canPost && !old.card)
      posts.push({ name: 'sign-up', nonce: `c${id}${old.revision}`.slice(-25), expiresAt });
    const people = old.checkIn?.isDue ? entrants.flatMap(({ id: user }) => user ?? []) : [];
    for (const [part, users] of partsOf(people, 64).entries())
      posts.push({ name: 'check-in', nonce: `i${id}-${part}`, users, expiresAt });
  }
  if (wave > 0 && !old.bracketMessageId) posts.push({ name: 'bracket', nonce: `b${id}` });
  const uncalled = phase === 'running' && old.calledWave < wave ? games.filter((found) => found.wave === wave) : [];
  for (const part of partsOf(uncalled, 32).keys())
    if (!old.calls.some((call) => call.wave === wave && call.part === part))
      posts.push({ name: 'round-call', nonce: `${id}-${wave}-${part}`, value: { wave, part } });
  if (old.isEndingDue) posts.push({ name: 'champion', nonce: `e${id}`, expiresAt: (old.clearAt ?? 0) + 2 * HOUR_MS });
  return posts;
}

function rewriteTournament(name: string, value: unknown): Change[] {
  const old = storedTournament.safeParse(value).data;
  if (!old) return [];
  const { card: _card, canPost: _canPost, isEndingDue: _isEndingDue, calledWave: _calledWave, ...rest } = old;
  const { nextJob, bracketMessageId, checkIn, calls, isCallStuck, ...kept } = rest;
  const { misses, ...tournament } = old.tournament;
  const weekly = misses === undefined ? undefined : { misses };
  const { place } = old;
  const id = `venue/${tournament.id}`;
  const posts = [
    ...(checkIn?.messageIds ?? []).map((messageId) => ({ messageId, name: 'check-in', values: [{}] })),
    ...(bracketMessageId ? [{ messageId: bracketMessageId, name: 'bracket', values: [{}] }] : []),
    ...calls.map(({ messageId, ...call }) => ({ messageId, name: 'round-call', values: [call] })),
  ];
  const delivery = { hasBot: true, canPost: !isCallStuck, card: cardOf(old), pickers: {}, oldPickers: [], posts };
  const dueAt = checkIn?.isDue ? tournament.deadline : nextJob?.dueAt;
  const jobs = nextJob && tournament.phase !== 'running' ? { [nextJob.kind]: dueAt } : {};
  return [
    [name, { ...kept, tournament: { ...tournament, weekly }, checkedIn: checkIn?.users, awaited: [], delivery, jobs }],
    ...Object.entries(jobs).map(([kind, at = 0]) => job(at, place, kind, { game: id })),
    ...outbox(old, id, postsDue(old)),
  ];
}

/** Format 2 kept a job's values at the end of its key. */
function newJobs(dueAt: number, place: string, kind: string, id: string[]): Change[] {
  const [first = '', second = '', third] = id;
  const as = (name: string, values = {}): Change[] => [job(dueAt, place, name, values)];
  switch (kind) {
    case 'announce-season':
      return outbox({ place, channelId: second, language: third || undefined }, `season/${first}`, [
        {
          name: 'season',
          nonce: `s${first}${place}`.slice(0, 25),
          value: { season: Number(first) },
          expiresAt: dueAt + 7 * DAY_MS,
        },
      ]);
    case 'roles':
      if (first === 'players')
        return as('update-roles', { players: second.split(',').map(Number), version: Number(third) });
      return as(first === 'pass' ? 'pass-over-roles' : 'check-linked-roles');
    case 'live-boards':
      return first === 'retry' ? as('retry-live-boards') : as('refresh-live-boards');
    case 'take-roles':
      return as(kind, { user: first, roles: second.split(',') });
    case 'progress':
      return as(kind, { match: first });
    case 'erase':
      return as(kind, { user: first });
    case 'end-hold':
      return as(kind, { kind: first, hash: second });
    case 'delete-copy':
      return as(kind, { from: Number(first) });
    default:
      return as(kind, second ? { game: `${first}/${second}` } : {});
  }
}

function rewriteJob(name: string, value: unknown): Change[] {
  if (value instanceof Object && 'values' in value) return [];
  const [, dueAt, place = '', kind = '', ...id] = name.split('/');
  return [[name, undefined], ...newJobs(Number(dueAt), place, kind, id)];
}

const PLACE_SECOND = ['player', 'opened', 'memory', 'draft', 'roles', 'banned', 'playing', 'named', 'titled', 'hold'];
const indexByPlace = (name: string): Change[] => [[`by-place/${name.split('/')[2]}/${name}`, true]];

export const toFormat3: Migration = {
  to: 3,
  rewrite: {
    'job/': rewriteJob,
    'table/': rewriteMatch,
    'venue/': rewriteTournament,
    'result/': rewriteResult,
    ...Object.fromEntries(PLACE_SECOND.map((prefix) => [`${prefix}/`, indexByPlace])),
  },
};
