import { z } from 'zod';
import type { Entry } from '../../game/ratings/ranking.js';
import { BOARDS, canWinMedal, outlastsSeasons } from '../../game/ratings/season-stats.js';
import { DAY_MS, seasonEnd } from '../../game/time/calendar.js';
import { profileKey, restrictionIndexKey, seasonKey } from '../../store/keys.js';
import type { PastSeason } from '../../store/records.js';
import type { Transaction } from '../../store/store.js';
import { changeGames } from '../active-games/games.js';
import { addPost } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import type { App, Caller } from '../app.js';
import { defineJob, noValues } from '../jobs/job.js';
import type { PlaceBoards } from '../records/boards.js';
import { refreshLiveBoards } from '../records/followers.js';
import { BOARD_PAGE } from '../records/leaderboard.js';
import { changePlace, readPlace } from '../records/place.js';
import { findPlayer, savePlayers } from '../records/players.js';
import { deleteRestriction, hashIn, restrictionOn } from '../records/restrictions.js';
import { saveStandings, standingsAt } from '../records/standings.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { scheduleDailyPost } from './daily-post.js';
import { checkAllRoles, setupOf } from './setup.js';

export const currentSeason = async (app: App, place: string): Promise<number> =>
  (await readPlace(app.store, place)).season;

/** The board that a season was won on. Release 1.1 took the ratings if anyone had finished placement. */
export const decidingBoard = ({ decidedBy, boards }: PastSeason): 'rating' | 'wins' =>
  decidedBy ?? (boards.rating?.some(({ provisional }) => !provisional) ? 'rating' : 'wins');

/** Idleness is measured from here, so that ending a season late, or after downtime, drops nobody off its ratings. */
const lastMatchAt = (boards: PlaceBoards): number =>
  boards.everyone.reduce((latest, [, { wins, rating }]) => Math.max(latest, wins?.at ?? rating.ratedAt), 0);

function topTens(boards: PlaceBoards, time: number, endedAt: number): PastSeason {
  const past: PastSeason = { endedAt, boards: {} };
  for (const board of BOARDS.filter((name) => !outlastsSeasons(name))) {
    const ranking = boards.rankingAt(board, time);
    // However many share first place, each of them has won it.
    const isKept = (entry: Entry, position: number): boolean => position < BOARD_PAGE || ranking.rankOf(entry) === 1;
    past.boards[board] = ranking
      .slice(0, ranking.size)
      .filter(isKept)
      .map((entry) => {
        const { player, value, provisional } = entry;
        return { player, value, provisional, rank: ranking.rankOf(entry) };
      });
  }
  return { ...past, decidedBy: past.boards.rating?.some((row) => canWinMedal('rating', row)) ? 'rating' : 'wins' };
}

/** After a season with no champion, the last one still reigns. */
async function crown(tx: Transaction, place: string, season: number, past: PastSeason): Promise<void> {
  const champions =
    past.boards[decidingBoard(past)]?.filter(({ rank }) => rank === 1).map(({ player }) => player) ?? [];
  for (const number of champions) {
    const profile = await tx.get(profileKey(place, number)).catch(ignoreDamage);
    const seasonsWon = [...(profile?.career.seasonsWon ?? []), season];
    if (profile) tx.set(profileKey(place, number), { ...profile, career: { ...profile.career, seasonsWon } });
  }
  if (champions.length > 0) await changePlace(tx, place, { seasonChampions: champions });
}

/**
 * Naming the season to end makes a second Confirm, or a second process, harmless. It is announced in the server's
 * channel for that, or else where it was ended from. Returns the new season.
 */
export async function endSeason(
  app: App,
  place: string,
  season: number,
  from?: Pick<Caller, 'channelId' | 'language'>,
): Promise<Result<number>> {
  for (let attempt = 1; ; attempt++) {
    const boards = await app.boards.of(place);
    const { version } = boards;
    const now = app.clock.now();
    const time = lastMatchAt(boards);
    const [past, standings] = [topTens(boards, time, now), standingsAt(boards, time)];
    const outcome = await changeGames(app, place, async (tx): Promise<Result<number | undefined>> => {
      const [record, setup] = await Promise.all([readPlace(tx, place), setupOf(tx, place)]);
      if (record.season !== season) return refused('season-changed');
      // A match ended meanwhile. Count it too, unless the place is so busy that one always does.
      if (record.version !== version && attempt < 5) return ok(undefined);
      tx.set(seasonKey(place, season), past);
      saveStandings(tx, place, season, standings);
      await changePlace(tx, place, { season: season + 1, endsAt: seasonEnd(setup.seasons, now) });
      await crown(tx, place, season, past);
      for (const hash of await tx.list(restrictionIndexKey.under(place, 'removed')))
        deleteRestriction(tx, place, hash, 'removed');
      await scheduleServerJobs(tx, app, place);
      const where = setup.announcements ?? from;
      if (where)
        await addPost(
          tx,
          { place, id: `season/${season}`, channelId: where.channelId, language: where.language },
          seasonPost,
          { season },
        );
      return ok(season + 1);
    });
    if (!outcome.ok) return outcome;
    if (outcome.value) return ok(outcome.value);
  }
}

/** However long the bot was down, this turns the season once. */
export const endSeasonOnTime = defineJob('end-season', noValues, async ({ app, place }): Promise<void> => {
  const [{ season, endsAt = Infinity }, { removedAt }] = await Promise.all([
    readPlace(app.store, place),
    setupOf(app.store, place),
  ]);
  if (endsAt <= app.clock.now() && removedAt === undefined) await endSeason(app, place, season);
});

export const pastSeason = ({ store }: App, place: string, season: number): Promise<PastSeason | undefined> =>
  store.get(seasonKey(place, season)).catch(ignoreDamage);

export const seasonPost = definePost('season', z.object({ season: z.number() }), {
  lifeMs: 7 * DAY_MS,
});

/** Hides a player from the boards for the rest of the season, or shows them again. Their records are untouched. */
export function setRemoved(app: App, place: string, userId: string, removed: boolean): Promise<Result<void>> {
  return app.store.transaction(place, async (tx) => {
    const player = await findPlayer(tx, place, userId);
    const hash =
      !player && !removed && (await restrictionOn(tx, place, userId, 'removed')) && (await hashIn(tx, place, userId));
    if (hash) return ok(deleteRestriction(tx, place, hash, 'removed'));
    if (!player) return refused('no-record');
    if (player.isSeasonDamaged) return refused('damaged');
    if (!removed && !player.season.removed) return refused('not-removed');
    await savePlayers(tx, place, [{ ...player, season: { ...player.season, removed } }]);
    return ok(undefined);
  });
}

/** Schedules whatever a server has turned on. Call it when a season begins, and when the bot comes back. */
export async function scheduleServerJobs(tx: Transaction, app: App, place: string): Promise<void> {
  const { endsAt, hasLiveBoards, hasRoles } = await readPlace(tx, place);
  if (endsAt) app.jobs.schedule(tx, endSeasonOnTime.at(place, endsAt, {}));
  if (hasLiveBoards) app.jobs.schedule(tx, refreshLiveBoards.at(place, app.clock.now(), {}));
  if (hasRoles) await checkAllRoles(tx, app, place);
  if ((await setupOf(tx, place)).dailyPost) scheduleDailyPost(tx, app, place);
}
