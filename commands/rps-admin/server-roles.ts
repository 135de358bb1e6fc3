/** What Discord says of a server's roles, and which of them are safe to hand out. */

import {
  type APIGuild,
  type APIGuildMember,
  type APIOverwrite,
  PermissionFlagsBits as Flags,
  PermissionsBitField,
  Routes,
} from 'discord.js';
import { changeLinks } from '../../src/app/servers/rank-roles.js';
import type { RoleLink } from '../../src/app/servers/setup.js';
import type { MessageSync } from '../../src/discord/delivery/message-sync.js';
import type { MessageRoutes } from '../../src/discord/delivery/routes.js';
import { isRefusal } from '../../src/discord/errors.js';

const MODERATING = [
  Flags.Administrator,
  Flags.ManageGuild,
  Flags.ManageRoles,
  Flags.ManageChannels,
  Flags.ManageMessages,
  Flags.ManageThreads,
  Flags.ManageNicknames,
  Flags.ManageWebhooks,
  Flags.ManageGuildExpressions,
  Flags.ManageEvents,
  Flags.KickMembers,
  Flags.BanMembers,
  Flags.ModerateMembers,
  Flags.MuteMembers,
  Flags.DeafenMembers,
  Flags.MoveMembers,
  Flags.MentionEveryone,
  Flags.ViewAuditLog,
  Flags.ViewGuildInsights,
  Flags.PinMessages,
];

const unlessRefused = (error: unknown): undefined | Promise<never> =>
  isRefusal(error) ? undefined : Promise.reject(error);

/** Undefined for someone who is not in the server. Asking for one member needs no privileged intent. */
export const rolesOfMember = (routes: MessageRoutes, guildId: string, userId: string): Promise<string[] | undefined> =>
  routes
    .get(`g${guildId}`, Routes.guildMember(guildId, userId))
    .then((member) => (member as APIGuildMember).roles, unlessRefused);

export interface Overrides {
  id?: string;
  permission_overwrites?: APIOverwrite[];
}

export class ServerRoles {
  private constructor(
    private readonly guild: APIGuild,
    private readonly botRoles: string[],
    private readonly channels: Overrides[],
    private readonly botId: string,
    private readonly allChannelIds: string[] | undefined,
  ) {}

  /** Undefined where the bot is not in the server. */
  static async fetch({ routes }: MessageSync, guildId: string): Promise<ServerRoles | undefined> {
    const [guild, botRoles, channels] = await Promise.all([
      routes.get(`g${guildId}`, Routes.guild(guildId)).catch(unlessRefused),
      rolesOfMember(routes, guildId, routes.botId),
      routes.get(`g${guildId}`, Routes.guildChannels(guildId)).catch(unlessRefused),
    ]);
    return guild && botRoles && channels
      ? new ServerRoles(
          guild as APIGuild,
          botRoles,
          channels as Overrides[],
          routes.botId,
          routes.channelIdsIn(guildId),
        )
      : undefined;
  }

  /** Discord does not say what a role may do in a channel that the bot cannot view, so `problemWith` misses those. */
  get hasHiddenChannels(): boolean {
    const visible = new Set(this.channels.map(({ id }) => id));
    return this.allChannelIds?.some((id) => !visible.has(id)) ?? true;
  }

  isOwner(userId: string): boolean {
    return this.guild.owner_id === userId;
  }

  /** @everyone has the server's own id. */
  isSpecial(roleId: string): boolean {
    return roleId === this.guild.id || !!this.find(roleId)?.managed;
  }

  /** Of two roles with one position, the older is the higher, and new roles all share one. */
  isBelow(roleId: string, held: readonly string[]): boolean {
    const position = this.find(roleId)?.position ?? Infinity;
    return held.some((id) => {
      const other = this.find(id)?.position ?? 0;
      return other > position || (other === position && BigInt(id) < BigInt(roleId));
    });
  }

  mayPostIn(channel: Overrides): boolean {
    return this.permissionsIn(channel, this.botRoles, this.botId).has(Flags.SendMessages);
  }

  problemWith(roleId: string): RoleLink['problem'] {
    const role = this.find(roleId);
    if (!role) return 'deleted';
    // A new role starts with whatever everyone has, and that gives nobody anything.
    const moderatesIn = (channel: Overrides): boolean =>
      this.permissionsIn(channel, [roleId]).remove(this.permissionsIn(channel, [])).any(MODERATING);
    if ([{}, ...this.channels].some(moderatesIn) || this.isSpecial(roleId)) return 'unsafe';
    if (!this.permissionsOf(this.botRoles).has(Flags.ManageRoles)) return 'no-permission';
    return this.isBelow(roleId, this.botRoles) ? undefined : 'too-high';
  }

  private find(roleId: string): APIGuild['roles'][number] | undefined {
    return this.guild.roles.find(({ id }) => id === roleId);
  }

  /** https://discord.com/developers/docs/topics/permissions#permission-overwrites */
  private permissionsIn(
    { permission_overwrites: overrides = [] }: Overrides,
    held: readonly string[],
    userId = '',
  ): PermissionsBitField {
    const permissions = this.permissionsOf(held);
    for (const ids of [[this.guild.id], held, [userId]]) {
      const own = overrides.filter(({ id }) => ids.includes(id));
      permissions.remove(own.map(({ deny }) => BigInt(deny))).add(own.map(({ allow }) => BigInt(allow)));
    }
    return permissions;
  }

  private permissionsOf(held: readonly string[]): PermissionsBitField {
    return new PermissionsBitField([this.guild.id, ...held].map((id) => BigInt(this.find(id)?.permissions ?? 0)));
  }
}

/** Asks Discord how the linked roles stand now, and notes it. Undefined where the bot is not in the server. */
export async function checkLinks(messages: MessageSync, place: string): Promise<RoleLink[] | undefined> {
  const server = await ServerRoles.fetch(messages, place.slice(1));
  return (
    server &&
    changeLinks(messages.app, place, (links) =>
      links.map((link) => ({ ...link, problem: server.problemWith(link.roleId) })),
    )
  );
}
