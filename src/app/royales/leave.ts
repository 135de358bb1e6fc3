/** A ban, a block and an erasure all take a user out of a royale in the same way. */

import { FORMER, isUser } from '../../game/match/seat.js';
import { withPlayers } from '../../game/royale/close-round.js';
import type { Group, RoyaleEnding } from '../../game/royale/royale.js';
import { inRoyaleKey, royaleKey, royalePicksKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { changeGames, type GameTransaction } from '../active-games/games.js';
import { forgetOpened } from '../active-games/opened.js';
import { refNamed } from '../active-games/outbox.js';
import type { App } from '../app.js';
import type { Ref } from '../discord.js';
import { ok } from '../result.js';
import { scheduleClose } from './close.js';
import { saveNextStage } from './ending.js';
import { playersOf, readRoyale, type StoredRoyale, saveRoyale } from './stored-royale.js';

/** Those that the user has joined or organised. */
export const royalesOf = async (reader: Reader, userId: string): Promise<Ref[]> =>
  (await reader.list(inRoyaleKey.under(userId))).map(refNamed);

function endingWithout(ending: RoyaleEnding, userId: string): RoyaleEnding {
  if (!('podium' in ending)) return ending;
  const unnamed = <T extends Group>(group: T): T => ({
    ...group,
    named: group.named.map((seat) => (isUser(seat, userId) ? FORMER : seat)),
  });
  const { players, ranks, readers } = ending.podium;
  return { podium: { players, ranks: ranks.map(unnamed), readers: readers && unnamed(readers) } };
}

/** The game goes on without its organiser, and without the title that they typed. */
const withoutOrganiser = (stored: StoredRoyale): StoredRoyale => ({
  ...stored,
  organiser: undefined,
  royale: { ...stored.royale, title: undefined },
});

async function leave(tx: GameTransaction, ref: Ref, userId: string): Promise<void> {
  const { place, id } = ref;
  tx.delete(inRoyaleKey(userId, place, id));
  tx.delete(royalePicksKey(place, id, userId));
  await forgetOpened(tx, place, userId, id);
  const found = await readRoyale(tx, ref);
  // Nobody can play a damaged one, and deleting it is the only way to take their name out.
  if (!found) return tx.delete(royaleKey(place, id));

  const stored = found.organiser?.id === userId ? withoutOrganiser(found) : found;
  const { ending } = stored.royale;
  const players = await playersOf(tx, ref);
  const next = { ...stored, royale: withPlayers(stored.royale, players) };
  if (ending) return saveRoyale(tx, { ...next, royale: { ...next.royale, ending: endingWithout(ending, userId) } });
  if (next.royale.ending) return saveNextStage(tx, next, players);
  saveRoyale(tx, next);
  return scheduleClose(tx.app, tx, next);
}

/** In the transaction's place. */
export async function leaveRoyalesHere(tx: GameTransaction, userId: string): Promise<void> {
  const { place } = tx;
  for (const id of await tx.list(inRoyaleKey.under(userId, place))) await leave(tx, { place, id }, userId);
}

/** In every place. */
export async function leaveRoyales(app: App, userId: string): Promise<void> {
  for (const ref of await royalesOf(app.store, userId))
    await changeGames(app, ref.place, async (tx) => ok(await leave(tx, ref, userId)));
}
