import { PermissionFlagsBits } from 'discord-api-types/v10';
import type { Guild } from '../fake-discord/guild.js';
import { type Channel, MEMBER_PERMISSIONS, type World } from '../fake-discord/world.js';
import type { PageState, ServerSwitch } from '../page/protocol.js';

const { ManageRoles, ManageGuild, BanMembers } = PermissionFlagsBits;

/** A server that the page can show: its roles, and what it lets the bot do. */
export class ShownGuild {
  private readonly guild: Guild;
  private readonly adminRoleId: string;

  constructor(
    private readonly world: World,
    private readonly channel: Channel,
  ) {
    this.guild = world.guilds.get(channel.guildId ?? '') as Guild;
    for (const name of ['Regular', 'Star', 'Champion']) world.addRole(this.guild, name);
    world.addRole(this.guild, 'Moderator', { permissions: BanMembers });
    this.adminRoleId = world.addRole(this.guild, 'Admin', { position: 100, permissions: ManageGuild | ManageRoles }).id;
  }

  get state(): Pick<PageState, 'roles' | 'channels' | 'switches'> {
    const { guild, channel } = this;
    return {
      roles: guild.roles.map(({ id, name }) => ({ id, name: name.replace('@', '') })),
      channels: [{ id: channel.id, name: 'general' }],
      switches: {
        hasBot: this.world.hasBotIn(guild),
        mayPost: channel.botPermissions > 0n,
        mayManageRoles: guild.roles[1].permissions > 0n,
      },
    };
  }

  rolesOf(userId: string): string[] {
    return this.guild.roles
      .filter(({ id }) => this.guild.memberRoles.get(userId)?.includes(id))
      .map(({ name }) => name);
  }

  setAdmin(userId: string, isAdmin: boolean): void {
    const others = this.guild.memberRoles.get(userId)?.filter((id) => id !== this.adminRoleId) ?? [];
    this.guild.memberRoles.set(userId, isAdmin ? [...others, this.adminRoleId] : others);
  }

  set(name: ServerSwitch, isOn: boolean): void {
    const { world, guild, channel } = this;
    if (name === 'hasBot') world.setBotIn(guild, isOn);
    else if (name === 'mayPost') channel.botPermissions = isOn ? MEMBER_PERMISSIONS : 0n;
    else world.editRole(guild, guild.roles[1], { permissions: isOn ? ManageRoles : 0n });
  }
}
