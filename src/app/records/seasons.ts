import { BOARDS, outlastsSeasons } from '../../game/season-stats.js';
import type { Person } from '../../game/seat.js';
import { placeKey, seasonKey } from '../../store/keys.js';
import type { PastSeason } from '../../store/records.js';
import type { App } from '../app.js';
import { ok, type Result, refused } from '../result.js';
import { BOARD_PAGE } from './leaderboard.js';
import { findPlayer, readPlace, savePlayers } from './players.js';

export const currentSeason = async (app: App, place: string): Promise<number> =>
  (await readPlace(app.store, place)).season;

/** Naming the season to end makes a second Confirm harmless. Returns the new season. */
export async function endSeason(app: App, place: string, season: number): Promise<Result<number>> {
  for (let attempt = 1; ; attempt++) {
    const boards = await app.boards.of(place);
    const { version } = boards;
    const past: PastSeason = { endedAt: app.clock.now(), boards: {} };
    for (const board of BOARDS.filter((name) => !outlastsSeasons(name))) {
      const ranking = boards.ranking(board, 'all', past.endedAt);
      past.boards[board] = ranking.slice(0, BOARD_PAGE).map((entry) => {
        const { player, value, provisional } = entry;
        return { player, value, provisional, rank: ranking.rankOf(entry) };
      });
    }
    const outcome = await app.store.transaction(place, async (tx) => {
      const record = await readPlace(tx, place);
      if (record.season !== season) return refused('season-changed');
      // A match ended meanwhile. Count it too, unless the place is so busy that one always does.
      if (record.version !== version && attempt < 5) return undefined;
      tx.set(seasonKey(place, season), past);
      tx.set(placeKey(place), { ...record, season: season + 1 });
      return ok(season + 1);
    });
    if (outcome !== undefined) return outcome;
  }
}

/** Hides a player from the boards for the rest of the season, or shows them again. Their records are untouched. */
export function setRemoved(app: App, place: string, userId: string, removed: boolean): Promise<Result<Person>> {
  return app.store.transaction(place, async (tx) => {
    const player = await findPlayer(tx, place, userId);
    if (!player) return refused('no-record');
    if (player.isSeasonDamaged) return refused('damaged');
    if (!removed && !player.season.removed) return refused('not-removed');
    await savePlayers(tx, place, [{ ...player, season: { ...player.season, removed } }]);
    return ok(player.person);
  });
}
