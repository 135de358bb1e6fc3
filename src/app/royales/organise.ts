/** What an organiser does: open a royale, start it, or cancel it. */

import { createRoyale, isInLobby, ROYALE_SIZE, type RoyaleTerms } from '../../game/royale/royale.js';
import { inRoyaleKey, royaleKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { changeGames, openGame } from '../active-games/games.js';
import { countUnfinished, gamesOpenedBy, noteOpened, OPEN_MATCHES_PER_USER } from '../active-games/opened.js';
import type { App, Caller } from '../app.js';
import { isBanned } from '../records/restrictions.js';
import { ok, type Result, refused } from '../result.js';
import { expiryOf } from './clear.js';
import { scheduleClose } from './close.js';
import { callOff } from './ending.js';
import { type StoredRoyale, saveRoyale, showRoyale } from './stored-royale.js';

export const ROYALES_PER_PLACE = 5;
/** The command posts the lobby itself, so that it can say if Discord refuses. The job takes over after this long. */
const SHOW_AFTER_MS = 3000;

export async function unfinishedRoyales(reader: Reader, place: string): Promise<StoredRoyale[]> {
  const ids = await reader.list(royaleKey.under(place));
  const found = await reader.getMany(ids.map((id) => royaleKey(place, id)));
  return found.flatMap((stored) => (stored && !stored.royale.ending ? stored : []));
}

export function openRoyale(app: App, caller: Caller, terms: RoyaleTerms): Promise<Result<StoredRoyale>> {
  const { requestId: id, place, channelId, language, person } = caller;
  return openGame(app, place, async (tx) => {
    if (await isBanned(tx, place, person.id, tx.now)) return refused('banned');
    const others = await unfinishedRoyales(tx, place);
    const inChannel = others.find((other) => other.channelId === channelId);
    if (inChannel) return inChannel.id === id ? ok(inChannel) : refused('royale-running');
    if (others.length >= ROYALES_PER_PLACE) return refused('too-many-royales');
    const opened = await gamesOpenedBy(tx, place, person.id);
    if (countUnfinished(opened) >= OPEN_MATCHES_PER_USER) return refused('too-many-open');
    if (!app.openingRate.take(person.id)) return refused('too-fast');

    const stored: StoredRoyale = {
      id,
      place,
      channelId,
      language,
      organiser: person,
      openedAt: tx.now,
      royale: createRoyale(terms),
      messageNumber: 0,
      oldMessageIds: [],
    };
    saveRoyale(tx, stored);
    noteOpened(tx, place, person.id, opened, id);
    tx.set(inRoyaleKey(person.id, place, id), true);
    app.jobs.schedule(tx, showRoyale.at(place, tx.now + SHOW_AFTER_MS, { id, messageNumber: 0 }));
    app.jobs.schedule(tx, expiryOf(stored));
    return ok(stored);
  });
}

/** The royale, if it is unfinished and the caller may run it. */
export async function findOwnRoyale(reader: Reader, caller: Caller, id: string): Promise<Result<StoredRoyale>> {
  const stored = await reader.get(royaleKey(caller.place, id));
  if (!stored || stored.royale.ending) return refused('royale-over');
  return caller.isManager || stored.organiser?.id === caller.person.id ? ok(stored) : refused('not-organiser');
}

export const startRoyale = (app: App, caller: Caller, id: string): Promise<Result<void>> =>
  changeGames(app, caller.place, async (tx) => {
    const found = await findOwnRoyale(tx, caller, id);
    if (!found.ok) return found;
    const { royale } = found.value;
    if (!isInLobby(royale)) return refused('already-started');
    if (royale.headcount.joined < ROYALE_SIZE.min) return refused('royale-too-small');
    const started = { ...found.value, isStarted: true };
    saveRoyale(tx, started);
    return ok(scheduleClose(app, tx, started));
  });

export const cancelRoyale = (app: App, caller: Caller, id: string): Promise<Result<void>> =>
  changeGames(app, caller.place, async (tx) => {
    const found = await findOwnRoyale(tx, caller, id);
    return found.ok ? ok(await callOff(tx, found.value, 'cancelled')) : found;
  });
