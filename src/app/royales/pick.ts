import { addPick } from '../../game/royale/pick.js';
import type { Royale, RoyalePlayer } from '../../game/royale/royale.js';
import { inRoyaleKey, placeKey, restrictionKey, royaleKey, royalePicksKey } from '../../store/keys.js';
import type { Key, Transaction } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { hashIn, isBanned } from '../records/restrictions.js';
import { ok, type Result, refused } from '../result.js';
import { scheduleClose, waitsForNobody } from './close.js';

export interface Picked {
  royale: Royale;
  player: RoyalePlayer;
  /** They had picked in this round already, and that pick stands. */
  isRepeat: boolean;
}

/** Only for speed: a crowd's checks for bans then share one query. */
async function readToCheckBan({ store }: App, { place, person }: Caller): Promise<Key<unknown>[]> {
  const hash = await hashIn(store, place, person.id);
  return hash ? [placeKey(place), restrictionKey(hash, place, 'ban')] : [placeKey(place)];
}

/** It is left out of the bot's measure of load, so that a crowd makes nobody else hear "busy". */
export async function pickInRoyale(
  app: App,
  caller: Caller,
  id: string,
  round: number,
  position: number,
): Promise<Result<Picked>> {
  const { place, person } = caller;
  const [key, picksKey] = [royaleKey(place, id), royalePicksKey(place, id, person.id)];

  async function savePick(tx: Transaction): Promise<Result<Picked>> {
    const [stored, known] = await Promise.all([tx.get(key), tx.get(picksKey)]);
    if (!stored) return refused('royale-over');
    if (!known && (await isBanned(tx, place, person.id, app.clock.now()))) return refused('banned');
    const added = addPick(stored.royale, known, { by: person, round, position });
    if (!added.ok) {
      if (known && added.reason === 'already-picked')
        return ok({ royale: stored.royale, player: known, isRepeat: true });
      if (added.reason !== 'pick-late') return added;
      if (stored.failingSince) return refused('royale-stuck');
      return known?.picks[round] ? refused('already-picked') : added;
    }

    const next = { ...stored, royale: added.value.royale };
    tx.set(key, next);
    tx.set(picksKey, added.value.player);
    if (!known) tx.set(inRoyaleKey(person.id, place, id), true);
    if (waitsForNobody(next) && !waitsForNobody(stored)) scheduleClose(app, tx, next);
    return ok({ ...added.value, isRepeat: false });
  }
  return app.store.transaction(place, savePick, [key, picksKey, ...(await readToCheckBan(app, caller))]);
}
