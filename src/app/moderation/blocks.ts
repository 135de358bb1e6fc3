/** The people and servers that the host has shut out. A person's block is a ban from everywhere. */

import type { Person } from '../../game/match/seat.js';
import { META } from '../../store/define-key.js';
import { blockedServerKey, playingKey, restrictionIndexKey, restrictionKey, secretKey } from '../../store/keys.js';
import { asDamaged, DAMAGED, type Reader } from '../../store/store.js';
import { type ActiveGame, changeGames } from '../active-games/games.js';
import { refNamed } from '../active-games/outbox.js';
import type { App, Caller } from '../app.js';
import { lift, setRestriction } from '../records/restrict.js';
import { ANYWHERE, hashOf } from '../records/restrictions.js';
import { ignoreDamage, ok, type Refusal } from '../result.js';
import { leaveRoyales } from '../royales/leave.js';
import { secretFor } from '../secrets.js';
import { callOffGames, unban } from './bans.js';

/** Stands where a ban has the admin's id. The host has no seat in any tournament. */
const THE_HOST = 'host';

export interface BlockList {
  users: string[];
  /** The keyed hashes of those who have erased their data since. */
  erased: string[];
  servers: string[];
}

export async function blockList(reader: Reader): Promise<BlockList> {
  const hashes = await reader.list(restrictionIndexKey.under(ANYWHERE, 'ban'));
  const restrictions = await reader.getMany(hashes.map((hash) => restrictionKey(hash, ANYWHERE, 'ban')));
  return {
    users: restrictions.flatMap((restriction) => restriction?.person?.id ?? []).sort(),
    erased: hashes.filter((_, index) => !restrictions[index]?.person),
    servers: await reader.list(blockedServerKey.under()),
  };
}

/** A block keeps no name. */
const unnamed = (id: string): Person => ({ kind: 'person', id, name: '', username: '' });

/** Takes a user out of their games everywhere, as a ban does in one server. Returns the games that changed. */
export async function callOffAllGames(app: App, userId: string): Promise<ActiveGame[]> {
  const games = (await app.store.list(playingKey.under(userId))).map(refNamed);
  const changed: ActiveGame[] = [];
  for (const place of new Set(games.map(({ place }) => place))) {
    const callingOff = changeGames(app, place, async (tx) => ok(await callOffGames(tx, unnamed(userId), THE_HOST)));
    const result = await callingOff.catch(ignoreDamage);
    if (result?.ok) changed.push(...result.changed);
  }
  await leaveRoyales(app, userId);
  return changed;
}

/** For someone whose id we may not have. Gives false if they were blocked already. */
export const blockByHash = ({ store, jobs }: App, hash: string, person?: Person): Promise<boolean> =>
  store.transaction(ANYWHERE, async (tx) => {
    if (await tx.get(restrictionKey(hash, ANYWHERE, 'ban')).catch(ignoreDamage)) return false;
    await setRestriction(tx, jobs, ANYWHERE, hash, 'ban', { person });
    return true;
  });

/** Gives false if they were blocked already. */
export async function blockUser(app: App, id: string): Promise<boolean> {
  const isNew = await blockByHash(app, hashOf(await secretFor(app.store, 'hashes'), id), unnamed(id));
  await callOffAllGames(app, id);
  return isNew;
}

export const unblockUser = async (app: App, id: string): Promise<boolean> => (await unban(app, ANYWHERE, id)).ok;

export const unblockByHash = ({ store }: App, hash: string): Promise<void> =>
  store.transaction(ANYWHERE, async (tx) => {
    const block = await tx.get(restrictionKey(hash, ANYWHERE, 'ban')).catch(asDamaged);
    await lift(tx, ANYWHERE, hash, 'ban', block === DAMAGED ? undefined : block?.person?.id);
  });

/** Gives false if that changed nothing. */
export const setServerBlocked = ({ store }: App, id: string, isBlocked: boolean): Promise<boolean> =>
  store.transaction(META, async (tx) => {
    if (!!(await tx.get(blockedServerKey(id)).catch(asDamaged)) === isBlocked) return false;
    if (isBlocked) tx.set(blockedServerKey(id), true);
    else tx.delete(blockedServerKey(id));
    return true;
  });

/** A copy of the list, so that checking a click takes no query. */
export class Blocks {
  servers = new Set<string>();
  private users = new Set<string>();
  private erased = new Set<string>();
  private secret: string | undefined;

  /** Returns the users who are new on the list. */
  async refresh(reader: Reader): Promise<string[]> {
    const { users, erased, servers } = await blockList(reader);
    const added = users.filter((id) => !this.users.has(id));
    if (erased.length > 0) this.secret = (await reader.get(secretKey('hashes')).catch(ignoreDamage)) ?? this.secret;
    Object.assign(this, { users: new Set(users), erased: new Set(erased), servers: new Set(servers) });
    return added;
  }

  refusalFor({ person, place }: Caller): Refusal | undefined {
    if (this.users.has(person.id)) return 'blocked';
    // Without the secret, anyone could be one of those who have erased their data.
    if (this.erased.size > 0 && !this.secret) return 'damaged';
    if (this.secret && this.erased.has(hashOf(this.secret, person.id))) return 'blocked';
    return place.startsWith('g') && this.servers.has(place.slice(1)) ? 'server-blocked' : undefined;
  }
}
