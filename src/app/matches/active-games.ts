/** Matches and tournaments in play. Every change to one goes through `save`. */

import { matchKey, tournamentKey } from '../../store/keys.js';
import type { StoredMatch, StoredTournament } from '../../store/records.js';
import type { Key, Reader, Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';

export type { Card, Settlement, StoredMatch, StoredTournament, TokenRoute } from '../../store/records.js';
export type ActiveGame = StoredMatch | StoredTournament;

/** Long enough to redraw the final messages, even across a quick restart. */
export const LINGER_MS = 30_000;
const HANDLED_KEPT = 8;

export const isMatch = (live: ActiveGame): live is StoredMatch => 'match' in live;

export const tableName = (place: string, matchId: string): string => matchKey(place, matchId).name;
export const venueName = (place: string, tournamentId: string): string => tournamentKey(place, tournamentId).name;
export const nameOf = (live: ActiveGame): string =>
  isMatch(live) ? tableName(live.place, live.match.id) : venueName(live.place, live.tournament.id);

export const placeIn = (name: string): string => name.split('/')[1] ?? '';

export function liveKey(name: string): Key<ActiveGame> {
  const [kind, place = '', id = ''] = name.split('/');
  return kind === 'table' ? matchKey(place, id) : tournamentKey(place, id);
}

export async function liveNames(reader: Reader): Promise<string[]> {
  const under = async (prefix: string): Promise<string[]> => (await reader.list(prefix)).map((rest) => prefix + rest);
  return [...(await under(tournamentKey.under())), ...(await under(matchKey.under()))];
}

export async function allLive(reader: Reader): Promise<ActiveGame[]> {
  return (await reader.getMany((await liveNames(reader)).map(liveKey))).filter((live) => live !== undefined);
}

export const readLive = (app: App, name: string): Promise<ActiveGame | undefined> => app.store.get(liveKey(name));

export function save<T extends ActiveGame>(app: App, tx: Transaction, live: T): T {
  const saved = { ...live, revision: live.revision + 1 };
  tx.set(liveKey(nameOf(saved)), saved);
  tx.afterCommit(() => app.events.emit('live', saved));
  return saved;
}

export function clear(app: App, tx: Transaction, live: ActiveGame): void {
  tx.delete(liveKey(nameOf(live)));
  tx.afterCommit(() => app.events.emit('cleared', nameOf(live)));
}

export const wasHandled = (live: ActiveGame, caller: Caller): boolean => live.handled.includes(caller.requestId);

export const withHandled = <T extends ActiveGame>(live: T, caller: Caller): T => ({
  ...live,
  handled: [...live.handled, caller.requestId].slice(-HANDLED_KEPT),
});

/** Changes a match or tournament if it is still there. `change` returns undefined to leave it alone. */
export function amend<T extends ActiveGame>(
  app: App,
  live: T,
  change: (stored: T) => T | undefined,
): Promise<T | undefined> {
  return app.store.transaction(live.place, async (tx) => {
    const stored = (await tx.get(liveKey(nameOf(live)))) as T | undefined;
    const changed = stored && change(stored);
    return changed && save(app, tx, changed);
  });
}
