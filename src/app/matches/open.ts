import { createMatch, type OpenMatch } from '../../game/match.js';
import { isUser, type Person } from '../../game/seat.js';
import { matchKey, openedKey, preferencesKey } from '../../store/keys.js';
import type { Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import type { Refusal } from '../refusal.js';
import type { Chosen } from '../settings/settings.js';
import { type ActiveGame, clear, isMatch, type StoredMatch, save } from './active-games.js';
import { withAiMove } from './proof.js';

export const OPEN_MATCHES_PER_USER = 10;
export const PARTIES_PER_PLACE = 5;
const SOLO_PICK_MS = 10 * 60_000;

export interface Opened {
  table: StoredMatch;
  /** False when the same challenge was made a moment ago. */
  shouldPing: boolean;
}

export const newTable = ({ place, channelId }: Pick<Caller, 'place' | 'channelId'>, match: OpenMatch): StoredMatch => ({
  place,
  channelId,
  revision: 0,
  handled: [],
  pickers: {},
  match,
});

async function open(
  app: App,
  tx: Transaction,
  { place, person }: Caller,
  table: StoredMatch,
): Promise<Opened | Refusal> {
  const key = openedKey(person.id, place);
  const ids = (await tx.get(key)) ?? [];
  const earlier = (await tx.getMany(ids.map((id) => matchKey(place, id)))).filter((found) => found !== undefined);
  const same = earlier.find(({ match }) => match.id === table.match.id);
  if (same) return { table: same, shouldPing: true };
  if (earlier.filter(({ match }) => match.phase !== 'over').length >= OPEN_MATCHES_PER_USER) return 'too-many-open';
  if (!app.openingRate.take(person.id)) return 'too-fast';

  tx.set(key, [...earlier.map(({ match }) => match.id), table.match.id]);
  const { invited } = table.match;
  const shouldPing = invited?.kind === 'person' && !earlier.some(({ match }) => isUser(match.invited, invited.id));
  return { table: save(app, tx, { ...table, opener: person.id }), shouldPing };
}

/** Readies the AI, which can be slow, and returns the part that belongs in a transaction. */
export async function prepareSolo(
  app: App,
  caller: Caller,
  { ai, rules, firstTo }: Omit<Chosen, 'pickMs'>,
): Promise<(tx: Transaction) => Promise<Opened | Refusal>> {
  const terms = { id: caller.requestId, kind: 'solo', rules, firstTo, pickMs: SOLO_PICK_MS } as const;
  const hand = await app.aiHands.take(ai, caller.place, caller.person.id, { ...terms, rounds: [] });
  return (tx) => {
    const now = app.clock.now();
    const match = createMatch(terms, [caller.person, { kind: 'ai', name: ai }], now);
    return open(app, tx, caller, withAiMove(newTable(caller, match), hand, now));
  };
}

export const openSolo = async (app: App, caller: Caller, chosen: Chosen): Promise<Opened | Refusal> =>
  app.store.transaction(caller.place, await prepareSolo(app, caller, chosen));

/** With nobody invited, anyone may accept. */
export async function challenge(
  app: App,
  tx: Transaction,
  caller: Caller,
  { rules, firstTo, pickMs }: Omit<Chosen, 'ai'>,
  invited?: Person,
): Promise<Opened | Refusal> {
  if (invited?.id === caller.person.id) return 'challenge-self';
  if (invited && (await tx.get(preferencesKey(invited.id)))?.challenges === false) return 'challenges-off';
  const terms = { id: caller.requestId, kind: 'duel', rules, firstTo, pickMs } as const;
  return open(app, tx, caller, newTable(caller, createMatch(terms, [caller.person], app.clock.now(), invited)));
}

export const openDuel = (app: App, caller: Caller, chosen: Chosen, invited?: Person): Promise<Opened | Refusal> =>
  app.store.transaction(caller.place, (tx) => challenge(app, tx, caller, chosen, invited));

export function openParty(app: App, caller: Caller, { rules, pickMs, title }: Chosen): Promise<Opened | Refusal> {
  return app.store.transaction(caller.place, async (tx) => {
    const others = (await tx.list(matchKey.under(caller.place))).filter((id) => id !== caller.requestId);
    const tables = await tx.getMany(others.map((id) => matchKey(caller.place, id)));
    const parties = tables.filter((table) => table?.match.kind === 'party' && table.match.phase !== 'over');
    if (parties.length >= PARTIES_PER_PLACE) return 'too-many-parties';
    const terms = { id: caller.requestId, kind: 'party', rules, firstTo: 1, pickMs, title } as const;
    return open(app, tx, caller, newTable(caller, createMatch(terms, [caller.person], app.clock.now())));
  });
}

/** Removes the record of a match or tournament, and its place in its opener's list. */
export async function clearAway(app: App, tx: Transaction, live: ActiveGame): Promise<void> {
  clear(app, tx, live);
  if (!isMatch(live) || live.opener === undefined) return;
  const key = openedKey(live.opener, live.place);
  const rest = (await tx.get(key))?.filter((id) => id !== live.match.id) ?? [];
  if (rest.length > 0) tx.set(key, rest);
  else tx.delete(key);
}

/** Takes back something that was opened but could not be shown to anyone. */
export const discard = (app: App, live: ActiveGame): Promise<void> =>
  app.store.transaction(live.place, (tx) => clearAway(app, tx, live));
