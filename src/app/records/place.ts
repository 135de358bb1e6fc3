import { changeKey, placeKey } from '../../store/keys.js';
import type { Place } from '../../store/records.js';
import type { Reader, Transaction } from '../../store/store.js';
import { leaveJob } from '../jobs/scheduler.js';
import { refreshLiveBoards, updateRoles } from './followers.js';

export type { Place };

/** How many versions a copy of the boards may fall behind and still catch up without reloading. */
export const CHANGE_SLOTS = 1024;

export const readPlace = async (reader: Reader, place: string): Promise<Place> =>
  (await reader.get(placeKey(place))) ?? { players: 0, season: 1, version: 0 };

export async function changePlace(tx: Transaction, place: string, changes: Partial<Place>): Promise<void> {
  tx.set(placeKey(place), { ...(await readPlace(tx, place)), ...changes });
}

/** Tells every process's copy of the boards whose season stats to read again, and has live boards and roles follow. */
export async function noteChange(
  tx: Transaction,
  place: string,
  players: number[],
  changes?: Partial<Place>,
): Promise<void> {
  const record = await readPlace(tx, place);
  const version = record.version + 1;
  tx.set(placeKey(place), { ...record, ...changes, version });
  tx.set(changeKey(place, version % CHANGE_SLOTS), { version, players });
  if (record.hasLiveBoards) leaveJob(tx, refreshLiveBoards.at(place, 0, { version }));
  if (record.hasRoles) leaveJob(tx, updateRoles.at(place, 0, { players, version }));
}
