/** What a server's admins have asked the bot to do by itself. */

import { type SeasonLength, seasonEnd, utcDay } from '../../game/time/calendar.js';
import { outboxKey, setupKey } from '../../store/keys.js';
import type { ServerSetup } from '../../store/server-records.js';
import type { Reader, Transaction } from '../../store/store.js';
import { changeGames } from '../active-games/games.js';
import { wakeOutbox } from '../active-games/outbox.js';
import type { App } from '../app.js';
import { defineJob, noValues } from '../jobs/job.js';
import { refreshLiveBoards } from '../records/followers.js';
import { changePlace, readPlace } from '../records/place.js';
import { ok } from '../result.js';
import { scheduleDailyPost } from './daily-post.js';
import { endSeasonOnTime } from './seasons.js';

export type { ChannelProblem, LiveBoard, RoleLink, ServerSetup } from '../../store/server-records.js';

/** A damaged record throws, so that nothing is written over it and the server's jobs are tried again. */
export const setupOf = async (reader: Reader, place: string): Promise<ServerSetup> =>
  (await reader.get(setupKey(place))) ?? { liveBoards: [], roles: [] };

export async function saveSetup(tx: Transaction, place: string, setup: ServerSetup): Promise<void> {
  const isIn = setup.removedAt === undefined;
  tx.set(setupKey(place), setup);
  await changePlace(tx, place, {
    hasLiveBoards: isIn && setup.liveBoards.length > 0,
    hasRoles: isIn && setup.roles.length > 0,
  });
}

export const changeSetup = (app: App, place: string, change: (setup: ServerSetup) => ServerSetup): Promise<void> =>
  app.store.transaction(place, async (tx) => saveSetup(tx, place, change(await setupOf(tx, place))));

/** Discord is thought to allow a server ten changes to its members in ten seconds, so a pass takes a step that often. */
const ROLE_STEP_MS = 10_000;

const passOverRoles = defineJob('pass-over-roles', noValues, ({ discord, place }) =>
  discord.syncRoles(place, 'next-of-pass'),
);

export function scheduleRoleStep(tx: Transaction, { jobs, clock }: App, place: string): void {
  const dueAt = (Math.floor(clock.now() / ROLE_STEP_MS) + 1) * ROLE_STEP_MS;
  jobs.schedule(tx, passOverRoles.at(place, dueAt, {}));
}

/** Has every player's roles looked at again. A pass that is under way starts over. */
export async function checkAllRoles(tx: Transaction, app: App, place: string): Promise<void> {
  const setup = await setupOf(tx, place);
  tx.set(setupKey(place), { ...setup, rolePass: { id: (setup.rolePass?.id ?? 0) + 1, from: 0 } });
  scheduleRoleStep(tx, app, place);
}

/** Schedules whatever a server has turned on. Call it when a season begins, and when the bot comes back. */
export async function scheduleServerJobs(tx: Transaction, app: App, place: string): Promise<void> {
  const { endsAt, hasLiveBoards, hasRoles } = await readPlace(tx, place);
  if (endsAt) app.jobs.schedule(tx, endSeasonOnTime.at(place, endsAt, {}));
  if (hasLiveBoards) app.jobs.schedule(tx, refreshLiveBoards.at(place, app.clock.now(), {}));
  if (hasRoles) await checkAllRoles(tx, app, place);
  if ((await setupOf(tx, place)).dailyPost) scheduleDailyPost(tx, app, place);
}

export interface ServerChanges {
  seasons?: SeasonLength;
  channelId?: string;
  /** What Discord says the server speaks, which a job has no interaction to learn from. */
  language?: string;
  minAccountDays?: number;
  dailyPost?: boolean;
}

export const changeServer = (
  app: App,
  place: string,
  { seasons, channelId, language, minAccountDays, dailyPost }: ServerChanges,
): Promise<unknown> =>
  changeGames(app, place, async (tx) => {
    const old = await setupOf(tx, place);
    if (seasons || channelId || dailyPost !== undefined)
      await saveSetup(tx, place, {
        ...old,
        seasons: seasons ?? old.seasons,
        announcements: channelId ? { channelId, language } : old.announcements,
        dailyPost: dailyPost === false ? undefined : (old.dailyPost ?? (dailyPost && { day: utcDay(tx.now) - 1 })),
      });
    if (dailyPost) scheduleDailyPost(tx, app, place);
    for (const kind of channelId ? ['season', 'daily'] : [])
      for (const id of await tx.list(outboxKey.under(place, kind)))
        await wakeOutbox(tx, { place, id: `${kind}/${id}` }, channelId);
    if (minAccountDays !== undefined) await changePlace(tx, place, { minAccountDays });
    if (seasons && seasons !== old.seasons) {
      await changePlace(tx, place, { endsAt: seasonEnd(seasons, tx.now) });
      await scheduleServerJobs(tx, app, place);
    }
    return ok(undefined);
  });
