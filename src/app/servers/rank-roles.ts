/** Which roles each player should have, and which the bot has given them. */

import { inSeason } from '../../game/ratings/season-stats.js';
import { type Rank, tierOf } from '../../game/ratings/tiers.js';
import { givenRolesKey, playerNumberKey, profileKey, seasonStatsKey } from '../../store/keys.js';
import type { GivenRoles } from '../../store/server-records.js';
import type { App } from '../app.js';
import { defineJob, noValues } from '../jobs/job.js';
import { readPlace } from '../records/place.js';
import { ignoreDamage } from '../result.js';
import { checkAllRoles, type RoleLink, saveSetup, scheduleRoleStep, setupOf } from './setup.js';

export interface Holder extends GivenRoles {
  userId: string;
  ranks: Rank[];
}

export async function holderOf({ store }: App, place: string, number: number): Promise<Holder | undefined> {
  const [record, profile, stored] = await Promise.all([
    readPlace(store, place),
    store.get(profileKey(place, number)).catch(ignoreDamage),
    store.get(seasonStatsKey(place, number)).catch(ignoreDamage),
  ]);
  if (!profile) return undefined;
  const { rating, removed, banned } = inSeason(stored, record.season, '');
  const held: (Rank | false | undefined)[] = [
    tierOf(rating),
    record.seasonChampions?.includes(number) && 'season-champion',
    record.tournamentChampion === number && 'tournament-champion',
  ];
  const userId = profile.person.id;
  const ranks = removed || banned ? [] : held.filter((rank): rank is Rank => !!rank);
  return { userId, ranks, given: [], ...(await store.get(givenRolesKey(userId, place)).catch(ignoreDamage)) };
}

/** Gives false, and stores nothing, for someone who has erased their data meanwhile. */
export const noteRoles = (
  { store }: App,
  place: string,
  userId: string,
  change: (old: GivenRoles) => GivenRoles,
): Promise<boolean> =>
  store.transaction(place, async (tx) => {
    if ((await tx.get(playerNumberKey(userId, place)).catch(ignoreDamage)) === undefined) return false;
    const key = givenRolesKey(userId, place);
    tx.set(key, change((await tx.get(key)) ?? { given: [] }));
    return true;
  });

/** If that changes anything, everyone's roles are brought up to date. */
export const changeLinks = (app: App, place: string, change: (links: RoleLink[]) => RoleLink[]): Promise<RoleLink[]> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    const roles = change(setup.roles);
    if (JSON.stringify(roles) === JSON.stringify(setup.roles)) return roles;
    await saveSetup(tx, place, { ...setup, roles });
    await checkAllRoles(tx, app, place);
    return roles;
  });

/** Notes whether Discord took a change. No pass over the players follows, since Discord would refuse that too. */
export const noteRoleChange = (
  app: App,
  place: string,
  roleId: string,
  change: 'give' | 'take',
  isRefused: boolean,
): Promise<void> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    if (!isRefused && !setup.roles.some((link) => link.isRefused)) return;
    await saveSetup(tx, place, {
      ...setup,
      roles: setup.roles.map((link) => (link.roleId === roleId ? { ...link, isRefused } : link)),
      hasRolesToTake: setup.hasRolesToTake || (isRefused && change === 'take'),
    });
  });

export const retryTakingRoles = (app: App, place: string): Promise<void> =>
  app.store.transaction(place, async (tx) => {
    const setup = await setupOf(tx, place);
    if (!setup.hasRolesToTake) return;
    await saveSetup(tx, place, { ...setup, hasRolesToTake: undefined });
    await checkAllRoles(tx, app, place);
  });

export const advancePass = (app: App, place: string, id: number, from: number): Promise<void> =>
  app.store.transaction(place, async (tx) => {
    const [setup, { players }] = await Promise.all([setupOf(tx, place), readPlace(tx, place)]);
    if (setup.rolePass?.id !== id) return;
    await saveSetup(tx, place, { ...setup, rolePass: { id, from } });
    if (from < players) scheduleRoleStep(tx, app, place);
  });

const checkLinks = defineJob('check-linked-roles', noValues, ({ discord, place }) => discord.syncRoles(place, 'links'));

/** For when a server's roles have changed, or may have. */
export async function checkLinkedRoles({ store, jobs, clock }: App, place: string): Promise<void> {
  const { roles, hasRolesToTake } = await setupOf(store, place);
  if (roles.length === 0 && !hasRolesToTake) return;
  // Moving one role sends an event for each that it passes, and these share a job.
  const dueAt = Math.ceil(clock.now() / 5000) * 5000;
  await store.transaction(place, async (tx) => jobs.schedule(tx, checkLinks.at(place, dueAt, {})));
}
