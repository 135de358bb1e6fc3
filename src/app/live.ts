/** Matches and tournaments in play. Every change to one goes through `save`. */

import { tableKey, venueKey } from '../store/keys.js';
import type { Table, Venue } from '../store/records.js';
import type { Key, Reader, Transaction } from '../store/store.js';
import type { App, Caller } from './app.js';

export type { Card, Settlement, Table, TokenRoute, Venue } from '../store/records.js';
export type Live = Table | Venue;

/** Long enough to redraw the final messages, even across a quick restart. */
export const LINGER_MS = 30_000;
const HANDLED_KEPT = 8;

export const isTable = (live: Live): live is Table => 'match' in live;

export const tableName = (place: string, matchId: string): string => tableKey(place, matchId).name;
export const venueName = (place: string, tournamentId: string): string => venueKey(place, tournamentId).name;
export const nameOf = (live: Live): string =>
  isTable(live) ? tableName(live.place, live.match.id) : venueName(live.place, live.tournament.id);

export const placeIn = (name: string): string => name.split('/')[1] ?? '';

export function liveKey(name: string): Key<Live> {
  const [kind, place = '', id = ''] = name.split('/');
  return kind === 'table' ? tableKey(place, id) : venueKey(place, id);
}

export async function liveNames(reader: Reader): Promise<string[]> {
  const under = async (prefix: string): Promise<string[]> => (await reader.list(prefix)).map((rest) => prefix + rest);
  return [...(await under(venueKey.under())), ...(await under(tableKey.under()))];
}

export async function allLive(reader: Reader): Promise<Live[]> {
  return (await reader.getMany((await liveNames(reader)).map(liveKey))).filter((live) => live !== undefined);
}

export const readLive = (app: App, name: string): Promise<Live | undefined> => app.store.get(liveKey(name));

export function save<T extends Live>(app: App, tx: Transaction, live: T): T {
  const saved = { ...live, revision: live.revision + 1 };
  tx.set(liveKey(nameOf(saved)), saved);
  tx.afterCommit(() => app.events.emit('live', saved));
  return saved;
}

export function clear(app: App, tx: Transaction, live: Live): void {
  tx.delete(liveKey(nameOf(live)));
  tx.afterCommit(() => app.events.emit('cleared', nameOf(live)));
}

export const wasHandled = (live: Live, caller: Caller): boolean => live.handled.includes(caller.requestId);

export const withHandled = <T extends Live>(live: T, caller: Caller): T => ({
  ...live,
  handled: [...live.handled, caller.requestId].slice(-HANDLED_KEPT),
});

/** Changes a match or tournament if it is still there. `change` returns undefined to leave it alone. */
export function amend<T extends Live>(app: App, live: T, change: (stored: T) => T | undefined): Promise<T | undefined> {
  return app.store.transaction(live.place, async (tx) => {
    const stored = (await tx.get(liveKey(nameOf(live)))) as T | undefined;
    const changed = stored && change(stored);
    return changed && save(app, tx, changed);
  });
}
