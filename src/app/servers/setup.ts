/** What a server's admins have asked the bot to do by itself. */

import { setupKey } from '../../store/keys.js';
import type { ServerSetup } from '../../store/server-records.js';
import type { Reader, Transaction } from '../../store/store.js';
import type { App } from '../app.js';
import { defineJob, noValues } from '../jobs/job.js';
import { changePlace } from '../records/place.js';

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
