/** Every key in the store. A key with a place in it is written only in that place's transactions. */
import { z } from 'zod';
import { customRuleset, standing } from './game-schemas.js';
import * as records from './records.js';
import type { Key } from './store.js';

type Part = string | number;

/** A kind of record: call it for one record's key, or `under` for the prefix of many. */
export interface Family<T, Parts extends Part[]> {
  (...parts: Parts): Key<T>;
  under(...parts: Partial<Parts>): string;
}

const family =
  <Parts extends Part[]>(root: string) =>
  <T>(schema: z.ZodType<T>): Family<T, Parts> =>
    Object.assign((...parts: Parts): Key<T> => ({ name: `${root}/${parts.join('/')}`, schema }), {
      under: (...parts: Partial<Parts>): string => `${[root, ...parts].join('/')}/`,
    });

const metaKey = family<[name: string]>('meta')(z.number());
export const META_PREFIX = metaKey.under();
export const formatKey = metaKey('format');
export const probeKey = metaKey('probe');
/** Held by the process that is writing the daily backup. */
export const backupClaimKey = family<[name: string]>('meta')(z.object({ by: z.string(), until: z.number() }))('backup');

export const matchKey = family<[place: string, match: string]>('table')(records.table);
export const tournamentKey = family<[place: string, tournament: string]>('venue')(records.venue);

export const placeKey = family<[place: string]>('place')(records.place);
export const settingsKey = family<[place: string]>('settings')(records.settings);
export const rulesetKey = family<[place: string, slot: string]>('ruleset')(customRuleset);
export const seasonKey = family<[place: string, season: number]>('season')(records.pastSeason);
export const resultKey = family<[place: string, match: string]>('result')(records.result);

export const profileKey = family<[place: string, player: number]>('profile')(records.profile);
export const seasonStatsKey = family<[place: string, player: number]>('standing')(standing);
export const rivalryKey = family<[place: string, player: number, other: number]>('rivalry')(records.rivalry);
/** The id of a player's nth match, from 0. */
export const historyKey = family<[place: string, player: number, index: number]>('history')(z.string());
/** Whose standings changed at a version of the place. The slots are a ring that later versions reuse. */
export const changeKey = family<[place: string, slot: number]>('change')(
  z.object({ version: z.number(), players: z.array(z.number()) }),
);

export const playerNumberKey = family<[user: string, place: string]>('player')(z.number());
/** The ids of the tables that a user opened. */
export const openedKey = family<[user: string, place: string]>('opened')(z.array(z.string()));
export const memoryKey = family<[user: string, place: string]>('memory')(records.memory);
export const draftKey = family<[user: string, place: string]>('draft')(records.draft);
export const preferencesKey = family<[user: string]>('preferences')(records.preferences);

/** An erasure that has been asked for and is not yet done. */
export const erasingKey = family<[user: string]>('erasing')(z.literal(true));
/** Counts erasures whose bytes may still be in the database's files. */
export const unscrubbedKey = metaKey('unscrubbed');
