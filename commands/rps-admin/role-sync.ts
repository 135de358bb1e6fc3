/** The jobs that give and take rank roles. */

import { Routes } from 'discord.js';
import type { Discord } from '../../src/app/discord.js';
import { Queues } from '../../src/app/jobs/queues.js';
import { readPlace } from '../../src/app/records/place.js';
import {
  advancePass,
  type Holder,
  holderOf,
  noteRoleChange,
  noteRoles,
  retryTakingRoles,
} from '../../src/app/servers/rank-roles.js';
import { type RoleLink, setupOf } from '../../src/app/servers/setup.js';
import { settingsOf } from '../../src/app/settings/settings.js';
import type { MessageSync } from '../../src/discord/delivery/message-sync.js';
import { isNotMember, isRefusal, succeeds } from '../../src/discord/errors.js';
import { translatorFor } from '../../src/discord/translator.js';
import { range } from '../../src/game/lists.js';
import { DAY_MS, utcDay } from '../../src/game/time/calendar.js';
import { checkLinks, rolesOfMember } from './server-roles.js';

/** One step of a pass looks at this many players, and changes this many members. */
const STEP = { players: 500, members: 4 };

/** A role that the bot cannot manage for now stays as it is. One that is unsafe or unlinked is taken back. */
function wantedFor({ ranks, given }: Holder, links: RoleLink[]): string[] {
  const isWanted = ({ rank, roleId, problem }: RoleLink): boolean =>
    problem === 'no-permission' || problem === 'too-high' ? given.includes(roleId) : !problem && ranks.includes(rank);
  return [...new Set(links.filter(isWanted).map(({ roleId }) => roleId))].sort();
}

/** We do not hear of someone leaving and losing their roles, so a check from before `since` or a link is not trusted. */
function isUpToDate(holder: Holder, links: RoleLink[], since: number): boolean {
  const wanted = wantedFor(holder, links);
  const isStale = ({ roleId, problem, linkedAt = 0 }: RoleLink): boolean =>
    !problem && wanted.includes(roleId) && (holder.checkedAt ?? 0) < Math.max(since, linkedAt);
  if (links.some(isStale)) return false;
  return holder.upToDateFor ? `${holder.upToDateFor}` === `${wanted}` : wanted.length + holder.given.length === 0;
}

async function setRole(
  { app, routes }: MessageSync,
  place: string,
  userId: string,
  roleId: string,
  change: 'give' | 'take',
): Promise<unknown> {
  const route = Routes.guildMemberRole(place.slice(1), userId, roleId);
  const reason = translatorFor((await settingsOf(app.store, place)).language)('admin.roles.reason', { change });
  return routes.asBot.make(place, 'roles', (rest) =>
    change === 'give' ? rest.put(route, { reason }) : rest.delete(route, { reason }),
  );
}

/** Gives false if Discord refuses, which is noted for `/rps-admin settings`. */
async function changeRole(
  messages: MessageSync,
  place: string,
  userId: string,
  roleId: string,
  change: 'give' | 'take',
): Promise<boolean> {
  const { app } = messages;
  try {
    await setRole(messages, place, userId, roleId, change);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (!isNotMember(error)) await noteRoleChange(app, place, roleId, change, true);
    return false;
  }
  await noteRoleChange(app, place, roleId, change, false);
  return true;
}

async function updateMember(messages: MessageSync, place: string, holder: Holder, wanted: string[]): Promise<void> {
  const { app, routes } = messages;
  const [{ userId }, checkedAt] = [holder, app.clock.now()];
  const held = await rolesOfMember(routes, place.slice(1), userId);
  // Someone who has left has lost their roles, and gets them again with their first match after coming back.
  if (!held) return void (await noteRoles(app, place, userId, () => ({ given: [] })));
  // New roles are noted first, so that a crash leaves no role that we gave and do not know of.
  const toGive = wanted.filter((roleId) => !held.includes(roleId));
  if (!(await noteRoles(app, place, userId, ({ given }) => ({ given: [...new Set([...given, ...toGive])] })))) return;
  const gone: string[] = [];
  let isWhole = true;
  for (const roleId of toGive) {
    if (await changeRole(messages, place, userId, roleId, 'give')) continue;
    gone.push(roleId);
    isWhole = false;
  }
  for (const roleId of holder.given.filter((given) => !wanted.includes(given))) {
    if (!held.includes(roleId) || (await changeRole(messages, place, userId, roleId, 'take'))) gone.push(roleId);
    else isWhole = false;
  }
  await noteRoles(app, place, userId, ({ given }) => ({
    given: given.filter((roleId) => !gone.includes(roleId)),
    upToDateFor: isWhole ? wanted : undefined,
    checkedAt,
  }));
}

async function syncRoles(
  messages: MessageSync,
  place: string,
  whose: Parameters<Discord['syncRoles']>[1],
): Promise<void> {
  const { app } = messages;
  const [{ roles: noted, removedAt, rolePass = { id: 0, from: 0 } }, { players }] = await Promise.all([
    setupOf(app.store, place),
    readPlace(app.store, place),
  ]);
  if (removedAt !== undefined) return;
  if (whose === 'links') return (await checkLinks(messages, place)) && retryTakingRoles(app, place);

  const isPass = whose === 'next-of-pass';
  const numbers = isPass ? range(rolePass.from, Math.min(rolePass.from + STEP.players, players)) : whose;
  const since = isPass ? 0 : utcDay(app.clock.now()) * DAY_MS;
  const holders = await Promise.all(numbers.map((number) => holderOf(app, place, number)));
  const behind = numbers.filter((_, index) => holders[index] && !isUpToDate(holders[index], noted, since));
  const now = isPass ? behind.slice(0, STEP.members) : behind;
  // A role may have gained permissions since it was linked, so it is looked at again before anyone gets it.
  const links = now.length > 0 ? await checkLinks(messages, place) : noted;
  if (!links) return;
  for (const holder of now.flatMap((number) => holders[numbers.indexOf(number)] ?? []))
    if (!isUpToDate(holder, links, since)) await updateMember(messages, place, holder, wantedFor(holder, links));

  const next = behind[now.length] ?? rolePass.from + STEP.players;
  if (isPass) await advancePass(app, place, rolePass.id, next);
}

/** A server's jobs take turns, so that of several for one player the first makes the change and the rest find it made. */
export function roleJobs(messages: MessageSync): Pick<Discord, 'syncRoles' | 'takeRoles'> {
  const places = new Queues();
  return {
    syncRoles: (place, whose) => places.run(place, () => syncRoles(messages, place, whose)),
    async takeRoles(place, userId, roleIds) {
      for (const roleId of roleIds) await succeeds(setRole(messages, place, userId, roleId, 'take'), isRefusal);
    },
  };
}
