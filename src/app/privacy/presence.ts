/** Which servers the bot is in, and what happens when it is removed from one. */

import { isUnderway } from '../../game/tournament/tournament.js';
import { META } from '../../store/define-key.js';
import { presenceKey, tournamentKey } from '../../store/keys.js';
import { changeGames } from '../active-games/games.js';
import type { App } from '../app.js';
import { ignoreDamage, ok } from '../result.js';
import { callOff as callOffRoyale } from '../royales/ending.js';
import { unfinishedRoyales } from '../royales/organise.js';
import { noteJoined } from '../servers/change-server.js';
import { saveSetup, setupOf } from '../servers/setup.js';
import { callOff } from '../tournaments/closing.js';
import { deleteServer, KEEP_AFTER_REMOVAL_MS } from './delete-server.js';

/** The server's jobs see `removedAt`, and stop. Duels go on, since they need no bot. */
export async function noteRemoved(app: App, place: string): Promise<void> {
  await changeGames(app, place, async (tx) => {
    const setup = await setupOf(tx, place);
    if (setup.removedAt !== undefined) return ok(undefined);
    await saveSetup(tx, place, { ...setup, removedAt: tx.now });
    app.jobs.schedule(tx, deleteServer.at(place, tx.now + KEEP_AFTER_REMOVAL_MS, {}));
    for (const stored of await tx.getMany(
      (await tx.list(tournamentKey.under(place))).map((id) => tournamentKey(place, id)),
    ))
      if (stored && isUnderway(stored.tournament)) await callOff(tx, stored);
    for (const stored of await unfinishedRoyales(tx, place)) await callOffRoyale(tx, stored, 'cannot-post');
    return ok(undefined);
  });
  await app.store.transaction(META, async (tx) => tx.delete(presenceKey(place)));
}

/** For what happened while we were not listening. `present` includes servers that are in an outage. */
export async function notePresent(
  app: App,
  present: readonly string[],
  isOnShard: (place: string) => boolean,
): Promise<void> {
  await Promise.all(present.map((place) => noteJoined(app, place).catch(ignoreDamage)));
  const isPresent = new Set(present);
  for (const place of await app.store.list(presenceKey().name))
    if (isOnShard(place) && !isPresent.has(place)) await noteRemoved(app, place).catch(ignoreDamage);
}
