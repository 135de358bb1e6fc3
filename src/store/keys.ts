/** Every key in the store. The prefixes are released, so they stay even where the code has a better name. */

import { hash } from 'node:crypto';
import { z } from 'zod';
import { defineKey, type KeyMaker, keyMakers, META, makerOf, type Ownership } from './define-key.js';
import { outbox } from './delivery-records.js';
import { customRuleset, ladderProgress, seasonStats } from './game-schemas.js';
import { backupNote, identity } from './host-records.js';
import * as records from './records.js';
import { royalePlayer, storedRoyale } from './royale-records.js';
import { givenRoles, restriction, serverSetup } from './server-records.js';
import type { Key } from './store.js';

/** The key that a stored name belongs to. It is undefined for another program's key in a table that we share. */
export function keyNamed(name: string): Key<unknown> | undefined {
  const [prefix, ...parts] = name.split('/');
  return prefix === 'job' ? jobKey(...parts) : makerOf(name)?.(...parts);
}

export const keysOwnedBy = (...owners: Ownership['owner'][]): KeyMaker[] =>
  keyMakers().filter(({ ownership }) => owners.includes(ownership.owner));

const metaKey = <T>(name: string, schema: z.ZodType<T>): Key<T> => ({ name: `${META}/${name}`, place: META, schema });
export const formatKey = metaKey('format', z.number());
export const identityKey = metaKey('store', identity);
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

const job = z.object({ values: z.unknown(), failures: z.number() });

/** The time comes first, in 14 digits, so that jobs sort by when they are due. A job deletes itself when it is done. */
export const jobKey = (...[dueAt, place = '', name, digest]: string[]): Key<z.infer<typeof job>> => ({
  name: `job/${dueAt}/${place}/${name}/${digest}`,
  place,
  schema: job,
});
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

/** Whether a key is the store's own bookkeeping. A store that has no other keys is empty. */
export const isMeta = (name: string): boolean => /^(job\/\d+\/)?meta\//.test(name);

/** Of that bookkeeping, a backup keeps only which store it is and which servers had the bot. */
export const belongsInBackup = (name: string): boolean =>
  !isMeta(name) || name === identityKey.name || name.startsWith(presenceKey().name);

/** What stored keys, jobs and outboxes call a match and a tournament. */
export const GAME_PREFIXES = { match: 'table', tournament: 'venue' } as const;

const OF_PLACE = { owner: 'place' } as const;
const IN_GAME = { owner: 'shared', export: 'inPlay', erasure: 'leaveGame' } as const;
const IN_POST = { owner: 'shared', export: 'inPlay', erasure: 'eraseFromPosts' } as const;
const IN_ROYALE = { owner: 'shared', export: 'inPlay', erasure: 'leaveRoyales' } as const;
const RESTRICTED = { owner: 'shared', export: 'holds', erasure: 'keepRestrictions' } as const;
const present = z.literal(true);

export const matchKey = defineKey<[place: string, match: string]>(GAME_PREFIXES.match)(records.storedMatch, IN_GAME);
export const tournamentKey = defineKey<[place: string, tournament: string]>(GAME_PREFIXES.tournament)(
  records.storedTournament,
  IN_GAME,
);
export const royaleKey = defineKey<[place: string, royale: string]>('royale')(storedRoyale, IN_ROYALE);
/** Each player's picks are a record of their own, so that one pick neither reads nor rewrites the others. */
export const royalePicksKey = defineKey<[place: string, royale: string, user: string]>('royale-picks')(
  royalePlayer,
  IN_ROYALE,
);
export const outboxKey = defineKey<[place: string, id: string]>('outbox')(outbox, IN_POST);

/** The ids of a place's latest parties, so that counting the open ones does not read every match. */
export const partiesKey = defineKey<[place: string]>('parties')(z.array(z.string()), OF_PLACE);

export const tournamentDraftKey = defineKey<[place: string, id: string]>('tournament-draft')(
  records.tournamentDraft,
  OF_PLACE,
);

export const placeKey = defineKey<[place: string]>('place')(records.place, OF_PLACE);
export const settingsKey = defineKey<[place: string]>('settings')(records.settings, OF_PLACE);
export const setupKey = defineKey<[place: string]>('setup')(serverSetup, OF_PLACE);
export const rulesetKey = defineKey<[place: string, slot: string]>('ruleset')(
  customRuleset.extend({ formerNames: z.array(z.string()).optional() }),
  OF_PLACE,
);
/** Whose season stats changed at a version of the place. The slots are a ring that later versions reuse. */
export const changeKey = defineKey<[place: string, slot: number]>('change')(
  z.object({ version: z.number(), players: z.array(z.number()) }),
  OF_PLACE,
);
export const seasonKey = defineKey<[place: string, season: number]>('season')(records.pastSeason, {
  owner: 'shared',
  export: 'topTens',
  erasure: 'eraseFromTopTens',
});
/** A season's whole standings, in parts by player number. */
export const standingsKey = defineKey<[place: string, season: number, part: number]>('final')(
  z.array(records.standing),
  {
    owner: 'shared',
    export: 'finalStandings',
    erasure: 'eraseFromStandings',
  },
);
export const resultKey = defineKey<[place: string, match: string]>('result')(records.matchResult, {
  owner: 'shared',
  export: 'matches',
  erasure: 'eraseMatches',
});

/** A place's nth, from 0. */
export const pastTournamentKey = defineKey<[place: string, number: number]>('cup')(records.pastTournament, {
  owner: 'shared',
  export: 'tournaments',
  erasure: 'eraseFromTournaments',
});

type ByPlayer = [place: string, player: number];
export const profileKey = defineKey<ByPlayer>('profile')(records.profile, { owner: 'player', export: 'career' });
export const seasonStatsKey = defineKey<ByPlayer>('standing')(seasonStats, { owner: 'player', export: 'standing' });
export const rivalryKey = defineKey<[...ByPlayer, other: number]>('rivalry')(records.rivalry, {
  owner: 'player',
  export: 'headToHead',
});
/** The id of a player's nth match, from 0. */
export const historyKey = defineKey<[...ByPlayer, index: number]>('history')(z.string(), {
  owner: 'player',
  export: 'matches',
});

/** The number of a player's nth tournament, from 0. */
export const enteredKey = defineKey<[...ByPlayer, index: number]>('entered')(z.number(), {
  owner: 'player',
  export: 'tournaments',
});
/** One for each past tournament whose title or prize the player typed. */
export const hostedKey = defineKey<[...ByPlayer, tournament: number]>('hosted')(present, {
  owner: 'player',
  export: 'tournaments',
});

type ByUser = [user: string, place: string];
export const playerNumberKey = defineKey<ByUser>('player')(z.number(), { owner: 'user-in-place', export: 'player' });
/** The ids of the matches and royales that a user opened. */
export const openedKey = defineKey<ByUser>('opened')(z.array(z.string()), { owner: 'user-in-place', export: 'inPlay' });
export const memoryKey = defineKey<ByUser>('memory')(records.memory, {
  owner: 'user-in-place',
  export: (masterMemory) => ({ masterMemory }),
});
export const draftKey = defineKey<ByUser>('draft')(records.draft, {
  owner: 'user-in-place',
  export: (rulesetDraft) => ({ rulesetDraft }),
});
export const givenRolesKey = defineKey<ByUser>('roles')(givenRoles, {
  owner: 'user-in-place',
  export: ({ given, checkedAt }) => ({
    rolesGiven: given,
    rolesCheckedAt: checkedAt && new Date(checkedAt).toISOString(),
  }),
});
/** One for each ban that names the user. */
export const bannedKey = defineKey<ByUser>('banned')(present, { owner: 'user-in-place', export: 'holds' });
/** One for each stored match or tournament that names the user, so that theirs are found without reading them all. */
export const playingKey = defineKey<[...ByUser, gamePrefix: string, id: string]>('playing')(present, {
  ...IN_GAME,
  isPlaceSecond: true,
});
/** One for each royale that the user has joined or organised. */
export const inRoyaleKey = defineKey<[...ByUser, royale: string]>('in-royale')(present, {
  ...IN_ROYALE,
  isPlaceSecond: true,
});
/** One for each outbox that holds the user's id. */
export const namedKey = defineKey<[...ByUser, outbox: string]>('named')(present, { ...IN_POST, isPlaceSecond: true });
/** One for each result whose title the user typed. */
export const titledKey = defineKey<[...ByUser, match: string]>('titled')(present, {
  owner: 'shared',
  export: 'titlesTyped',
  erasure: 'eraseTitles',
  isPlaceSecond: true,
});
export const restrictionKey = defineKey<[hash: string, place: string, kind: string]>('hold')(restriction, {
  ...RESTRICTED,
  isPlaceSecond: true,
});
/** The same holds, by place and kind. */
export const restrictionIndexKey = defineKey<[place: string, kind: string, hash: string]>('held')(present, RESTRICTED);

/** The latest erasure or block of one user, by their keyed hash, or the latest block of one server, by its id. */
export const backupNoteKey = defineKey<[place: string, kind: string, subject: string]>('note')(backupNote, {
  owner: 'shared',
  export: 'notesForBackups',
  erasure: 'dropNotesBefore',
});

export const preferencesKey = defineKey<[user: string]>('preferences')(records.preferences, {
  owner: 'user',
  export: (preferences) => preferences,
});
export const dailyKey = defineKey<[user: string]>('daily')(records.dailyAttempt, {
  owner: 'user',
  export: (dailyPuzzle) => ({ dailyPuzzle }),
});
export const ladderKey = defineKey<[user: string]>('ladder')(ladderProgress, {
  owner: 'user',
  export: (ladder) => ({ ladder }),
});

/** Random text, made once. Unlike the `meta` keys it goes into backups, so a restored bot sets the same puzzles. */
export const secretKey = defineKey<[purpose: 'puzzles' | 'hashes']>('secret')(z.hex().length(64), { owner: 'bot' });

export const blockedServerKey = defineKey<[server: string]>('blocked-server')(present, { owner: 'bot' });

/** `schedule`: the first day of today's schedule of puzzles. `spoiled`: the latest day whose rule has been posted. */
export const puzzleDayKey = defineKey<[which: 'spoiled']>('puzzle-day')(z.number(), { owner: 'bot' });
