/** Every key in the store. The prefixes are released, so they stay even where the code has a better name. */

import { hash } from 'node:crypto';
import { z } from 'zod';
import { outbox } from './delivery-records.js';
import { customRuleset, ladderProgress, seasonStats } from './game-schemas.js';
import * as records from './records.js';
import { givenRoles, hold, serverSetup } from './server-records.js';
import type { Key } from './store.js';

type Part = string | number;

/** A kind of record: call it for one record's key, or `under` for the prefix of many. */
export interface KeyMaker<T, Parts extends Part[]> {
  (...parts: Parts): Key<T>;
  under(...parts: Partial<Parts>): string;
}

/** What belongs to the store itself, or to a user and no server, is locked as if it were a place of its own. */
export const META = 'meta';
export const ownPlace = (userId: Part): string => `u${userId}`;

const makers = new Map<string, (...parts: never[]) => Key<unknown>>();

/** Unless `placeOf` says otherwise, a key's first part is its place. */
const defineKey =
  <Parts extends Part[]>(prefix: string, placeOf = (...parts: Parts): string => `${parts[0]}`) =>
  <T>(schema: z.ZodType<T>): KeyMaker<T, Parts> => {
    // Compiled, a schema checks a record several times as fast. Most kinds are rare, so that waits for the first use.
    let compiled: z.ZodType<T> | undefined;
    const make = (...parts: Parts): Key<T> => {
      compiled ??= z.compile(schema);
      return { name: `${prefix}/${parts.join('/')}`, place: placeOf(...parts), schema: compiled };
    };
    makers.set(prefix, make as (...parts: unknown[]) => Key<T>);
    return Object.assign(make, { under: (...parts: Partial<Parts>): string => `${[prefix, ...parts].join('/')}/` });
  };

const placeSecond = (...[, place]: Part[]): string => `${place}`;

/** The key that a stored name belongs to. It is undefined for another program's key in a table that we share. */
export function keyNamed(name: string): Key<unknown> | undefined {
  const [prefix = '', ...parts] = name.split('/');
  return makers.get(prefix)?.(...(parts as never[]));
}

export const keyPrefixes = (): string[] => [...makers.keys()];

const metaKey = <T>(name: string, schema: z.ZodType<T>): Key<T> => ({ name: `${META}/${name}`, place: META, schema });
export const formatKey = metaKey('format', z.number());
export const checkKey = metaKey('check', z.number());
/** Held by the process that is writing the daily backup. */
export const backupClaimKey = metaKey('backup', z.object({ by: z.string(), until: z.number() }));
/** Counts erasures whose bytes may still be in the database's files. */
export const unscrubbedKey = metaKey('unscrubbed', z.number());
export const scrubbedAtKey = metaKey('scrubbed-at', z.number());

/** When a shard last knew that it could hear and save clicks, and its latest outages. */
export const uptimeKey = (shard: string): Key<{ at: number; outages: [number, number][] }> =>
  metaKey(`uptime/${shard}`, z.object({ at: z.number(), outages: z.array(z.tuple([z.number(), z.number()])) }));

/** One for each server that the bot was in when it last heard. */
export const presenceKey = (place = ''): Key<true> => metaKey(`in/${place}`, z.literal(true));

/** The time comes first, in 14 digits, so that jobs sort by when they are due. */
export const jobKey = defineKey<[dueAt: string, place: string, name: string, digest: string]>(
  'job',
  placeSecond,
)(z.object({ values: z.unknown(), failures: z.number() }));
export const jobTime = (time: number): string => `${Math.ceil(time)}`.padStart(14, '0');

/** Something to do later. All of it goes into its key, so scheduling it twice schedules it once. */
export interface Job {
  name: string;
  place: string;
  dueAt: number;
  values: object;
}

export function keyOfJob({ name, place, dueAt, values }: Job): ReturnType<typeof jobKey> {
  const digest = hash('sha1', JSON.stringify(values, Object.keys(values).sort())).slice(0, 16);
  return jobKey(jobTime(dueAt), place, name, digest);
}

/** Whether a key is about this one database, and so has no place in a backup. */
export const isMeta = (name: string): boolean => /^(job\/\d+\/)?meta\//.test(name);

export const matchKey = defineKey<[place: string, match: string]>('table')(records.storedMatch);
export const tournamentKey = defineKey<[place: string, tournament: string]>('venue')(records.storedTournament);

export const outboxKey = defineKey<[place: string, id: string]>('outbox')(outbox);

/** The ids of a place's latest parties, so that counting the open ones does not read every match. */
export const partiesKey = defineKey<[place: string]>('parties')(z.array(z.string()));

export const placeKey = defineKey<[place: string]>('place')(records.place);
export const settingsKey = defineKey<[place: string]>('settings')(records.settings);
export const setupKey = defineKey<[place: string]>('setup')(serverSetup);
export const rulesetKey = defineKey<[place: string, slot: string]>('ruleset')(customRuleset);
export const seasonKey = defineKey<[place: string, season: number]>('season')(records.pastSeason);
export const resultKey = defineKey<[place: string, match: string]>('result')(records.matchResult);

export const profileKey = defineKey<[place: string, player: number]>('profile')(records.profile);
export const seasonStatsKey = defineKey<[place: string, player: number]>('standing')(seasonStats);
export const rivalryKey = defineKey<[place: string, player: number, other: number]>('rivalry')(records.rivalry);
/** The id of a player's nth match, from 0. */
export const historyKey = defineKey<[place: string, player: number, index: number]>('history')(z.string());
/** Whose season stats changed at a version of the place. The slots are a ring that later versions reuse. */
export const changeKey = defineKey<[place: string, slot: number]>('change')(
  z.object({ version: z.number(), players: z.array(z.number()) }),
);

type ByUser = [user: string, place: string];
export const playerNumberKey = defineKey<ByUser>('player', placeSecond)(z.number());
/** The ids of the matches that a user opened. */
export const openedKey = defineKey<ByUser>('opened', placeSecond)(z.array(z.string()));
export const memoryKey = defineKey<ByUser>('memory', placeSecond)(records.memory);
export const draftKey = defineKey<ByUser>('draft', placeSecond)(records.draft);
/** One for each stored match or tournament that names the user, so that theirs are found without reading them all. */
export const playingKey = defineKey<[...ByUser, kind: 'table' | 'venue', id: string]>(
  'playing',
  placeSecond,
)(z.literal(true));
/** One for each outbox that holds the user's id. */
export const namedKey = defineKey<[...ByUser, outbox: string]>('named', placeSecond)(z.literal(true));
/** One for each result whose title the user typed. */
export const titledKey = defineKey<[...ByUser, match: string]>('titled', placeSecond)(z.literal(true));
export const givenRolesKey = defineKey<ByUser>('roles', placeSecond)(givenRoles);
/** One for each ban that names the user. */
export const bannedKey = defineKey<ByUser>('banned', placeSecond)(z.literal(true));
export const holdKey = defineKey<[hash: string, place: string, kind: string]>('hold', placeSecond)(hold);
/** The same holds, by place. */
export const heldKey = defineKey<[place: string, kind: string, hash: string]>('held')(z.literal(true));
export const preferencesKey = defineKey<[user: string]>('preferences', ownPlace)(records.preferences);
export const dailyKey = defineKey<[user: string]>('daily', ownPlace)(records.dailyAttempt);
export const ladderKey = defineKey<[user: string]>('ladder', ownPlace)(ladderProgress);

/** Random text, made once. Unlike the `meta` keys it goes into backups, so a restored bot sets the same puzzles. */
export const secretKey = defineKey<[purpose: 'puzzles' | 'hashes']>('secret', () => META)(z.string());
