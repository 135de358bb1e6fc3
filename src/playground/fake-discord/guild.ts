/** A server's roles: https://discord.com/developers/docs/topics/permissions#permission-hierarchy */

import { PermissionFlagsBits } from 'discord-api-types/v10';
import { ApiError } from './api-error.js';

export interface Role {
  id: string;
  name: string;
  position: number;
  permissions: bigint;
  /** An integration's own role, which nobody can give out. */
  managed?: boolean;
}

export interface Guild {
  id: string;
  ownerId: string;
  /** The first is @everyone, and the second the bot's own. */
  roles: [everyone: Role, bot: Role, ...others: Role[]];
  /** By user id. Everyone is a member, unless they are in `left`. */
  memberRoles: Map<string, string[]>;
  left: Set<string>;
  /** The reason given for each change of a member's roles. */
  auditLog?: (string | undefined)[];
  /** Only a Community server has one. The others report English. */
  locale?: string;
  /** When the bot was added, if that was not long ago. */
  joinedAt?: number;
  systemChannelId?: string;
  /** In an outage. */
  isUnavailable?: boolean;
}

const BOT_POSITION = 50;

export function newGuild(id: string, botId: string): Guild {
  const botRole = { id: `${BigInt(id) + 1n}`, name: 'rps-bot', position: BOT_POSITION, permissions: 0n, managed: true };
  const everyone = { id, name: '@everyone', position: 0, permissions: 0n };
  return {
    id,
    ownerId: '1',
    roles: [everyone, botRole],
    memberRoles: new Map([[botId, [botRole.id]]]),
    left: new Set(),
    auditLog: [],
  };
}

const isAbove = (a: Role, b: Role): boolean =>
  a.position === b.position ? BigInt(a.id) < BigInt(b.id) : a.position > b.position;

/** What the bot's request to give or take a role does. */
export function setRoleAsBot({ roles, memberRoles }: Guild, userId: string, roleId: string, isHeld: boolean): void {
  const [everyone, bot] = roles;
  const role = roles.find(({ id }) => id === roleId);
  if (!role || role === everyone) throw new ApiError('unknownRole');
  const held = roles.filter(
    ({ id }) => id === bot.id || [...memberRoles.values()].some((ids) => ids.includes(bot.id) && ids.includes(id)),
  );
  const mayManage =
    held.reduce((all, { permissions }) => all | permissions, everyone.permissions) &
    (PermissionFlagsBits.ManageRoles | PermissionFlagsBits.Administrator);
  if (!mayManage || role.managed || !held.some((own) => isAbove(own, role))) throw new ApiError('missingPermissions');
  const others = memberRoles.get(userId)?.filter((id) => id !== roleId) ?? [];
  memberRoles.set(userId, isHeld ? [...others, roleId] : others);
}
