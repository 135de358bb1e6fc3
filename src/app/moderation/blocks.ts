import { META } from '../../store/define-key.js';
import { blockedServerKey, heldKey, holdKey, secretKey } from '../../store/keys.js';
import { getIfSound } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { ANYWHERE, hashOf, setHold } from '../records/holds.js';
import type { Refusal } from '../result.js';
import { secretFor } from '../secrets.js';
import { unban } from './bans.js';

/** The people and servers that the host has shut out. A person's block is a ban from everywhere. */

import { type Reader, tryGet } from '../../store/store.js';

export interface BlockList {
  users: string[];
  /** The keyed hashes of those who have erased their data since. */
  erased: string[];
  servers: string[];
}

export async function blockList(reader: Reader): Promise<BlockList> {
  const hashes = await reader.list(heldKey.under(ANYWHERE, 'ban'));
  const holds = await reader.getMany(hashes.map((hash) => holdKey(hash, ANYWHERE, 'ban')));
  return {
    users: holds.flatMap((hold) => hold?.person?.id ?? []).sort(),
    erased: hashes.filter((_, index) => !holds[index]?.person),
    servers: await reader.list(blockedServerKey.under()),
  };
}

/** Gives false if they were blocked already. */
export async function blockUser({ store, jobs }: App, id: string): Promise<boolean> {
  const hash = hashOf(await secretFor(store, 'hashes'), id);
  return store.transaction(ANYWHERE, async (tx) => {
    if (await getIfSound(tx, holdKey(hash, ANYWHERE, 'ban'))) return false;
    await setHold(tx, jobs, ANYWHERE, hash, 'ban', { person: { kind: 'person', id, name: '', username: '' } });
    return true;
  });
}

export const unblockUser = async (app: App, id: string): Promise<boolean> => (await unban(app, ANYWHERE, id)).ok;

/** Gives false if that changed nothing. */
export const setServerBlocked = ({ store }: App, id: string, isBlocked: boolean): Promise<boolean> =>
  store.transaction(META, async (tx) => {
    if (!!(await tryGet(tx, blockedServerKey(id))) === isBlocked) return false;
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

  async refresh(reader: Reader): Promise<void> {
    const { users, erased, servers } = await blockList(reader);
    if (erased.length > 0) this.secret = (await getIfSound(reader, secretKey('hashes'))) ?? this.secret;
    Object.assign(this, { users: new Set(users), erased: new Set(erased), servers: new Set(servers) });
  }

  refusalFor({ person, place }: Caller): Refusal | undefined {
    if (this.users.has(person.id)) return 'blocked';
    // Without the secret, anyone could be one of those who have erased their data.
    if (this.erased.size > 0 && !this.secret) return 'damaged';
    if (this.secret && this.erased.has(hashOf(this.secret, person.id))) return 'blocked';
    return place.startsWith('g') && this.servers.has(place.slice(1)) ? 'server-blocked' : undefined;
  }
}
