/** A key says whose its records are, so that storing something about a person cannot leave out its export or erasure. */

import { z } from 'zod';
import type { Key } from './store.js';

type Part = string | number;

/** What belongs to the store itself, or to a user and no server, is locked as if it were a place of its own. */
export const META = 'meta';
export const ownPlace = (userId: Part): string => `u${userId}`;

/** The fields that a record adds to an export, or the name of a field that is put together from it and others. */
type Exported<T> = ((record: T) => object) | string;

export type Ownership<T = unknown> =
  /** The record says nothing about a person. A place's key starts with that place. */
  | { owner: 'bot' | 'place' }
  /** One person's, whose erasure deletes it. Its key is their id, that and a place, or a place and their number there. */
  | { owner: 'user' | 'user-in-place' | 'player'; export: Exported<T> }
  /** Erasing someone from the record takes more than a deletion. `erasure` names the function in `app` that does. */
  | { owner: 'shared'; export: string; erasure: string; isPlaceSecond?: boolean };

/** A kind of record: call it for one record's key, or `under` for the prefix of many. */
export interface KeyMaker<T = unknown, Parts extends Part[] = Part[]> {
  (...parts: Parts): Key<T>;
  under(...parts: Partial<Parts>): string;
  ownership: Ownership<T>;
}

const makers = new Map<string, KeyMaker>();

/** Followed by a place and the name of a key that does not start with it, so that all of a place's keys can be listed. */
export const BY_PLACE = 'by-place';

export const defineKey =
  <Parts extends Part[]>(prefix: string) =>
  <T>(schema: z.ZodType<T>, ownership: Ownership<T>): KeyMaker<T, Parts> => {
    const { owner } = ownership;
    const isPlaceSecond = owner === 'user-in-place' || (owner === 'shared' && ownership.isPlaceSecond);
    // Compiled, a schema checks a record several times as fast. Most kinds are rare, so that waits for the first use.
    let compiled: z.ZodType<T> | undefined;
    const make = (...parts: Parts): Key<T> => {
      compiled ??= z.compile(schema);
      const [name, first = ''] = [`${prefix}/${parts.join('/')}`, parts[0]];
      if (isPlaceSecond)
        return { name, place: `${parts[1]}`, schema: compiled, index: `${BY_PLACE}/${parts[1]}/${name}` };
      return {
        name,
        place: owner === 'bot' ? META : owner === 'user' ? ownPlace(first) : `${first}`,
        schema: compiled,
      };
    };
    const under = (...parts: Partial<Parts>): string => `${[prefix, ...parts].join('/')}/`;
    const maker = Object.assign(make, { under, ownership });
    makers.set(prefix, maker as unknown as KeyMaker);
    return maker;
  };

export const keyMakers = (): KeyMaker[] => [...makers.values()];
export const makerOf = (name: string): KeyMaker | undefined => makers.get(name.split('/', 1)[0] ?? '');
