import {
  ChannelType,
  type Client,
  Events,
  GatewayDispatchEvents,
  type GatewayDispatchPayload,
  type Guild,
  PermissionFlagsBits,
  Routes,
  type TextChannel,
} from 'discord.js';
import type { ActiveGame } from '../../app/active-games/games.js';
import type { App } from '../../app/app.js';
import { callOffAllGames } from '../../app/moderation/blocks.js';
import { notePresent, noteRemoved } from '../../app/privacy/presence.js';
import { noteJoined } from '../../app/servers/change-server.js';
import { checkLinkedRoles } from '../../app/servers/rank-roles.js';
import { hasJustJoined, welcome } from '../../app/servers/welcome.js';
import { readAnswer, succeeds } from '../errors.js';

const {
  Ready,
  GuildCreate,
  GuildDelete,
  GuildRoleUpdate,
  GuildRoleDelete,
  GuildMemberUpdate,
  ChannelCreate,
  ChannelUpdate,
  ChannelDelete,
} = GatewayDispatchEvents;

/** The system channel, or else the first text channel where the bot may post. */
function welcomeChannelOf({ systemChannel, channels, members: { me } }: Guild): TextChannel | undefined {
  const text = [...channels.cache.values()].filter((channel) => channel.type === ChannelType.GuildText);
  text.sort((a, b) => (a.parent?.rawPosition ?? -1) - (b.parent?.rawPosition ?? -1) || a.rawPosition - b.rawPosition);
  return [...(systemChannel ? [systemChannel] : []), ...text].find(
    (channel) =>
      me && channel.permissionsFor(me).has([PermissionFlagsBits.ViewChannel, PermissionFlagsBits.SendMessages]),
  );
}

async function leave(client: Client, guildId: string): Promise<void> {
  await succeeds(client.rest.delete(Routes.userGuild(guildId)), (error) => readAnswer(error) === 'gone');
}

/** The host's commands run in another process, so only the store can tell of a new block. */
export async function applyBlocks(client: Client, app: App, onChanged: (games: ActiveGame[]) => void): Promise<void> {
  // Until now this process let them play, so they may have begun a game since the host took them out of the others.
  for (const userId of await app.blocks.refresh(app.store)) onChanged(await callOffAllGames(app, userId));
  for (const guildId of app.blocks.servers) if (client.guilds.cache.has(guildId)) await leave(client, guildId);
}

/** A server's roles may have changed while we were not listening. */
async function noteAvailable(client: Client, app: App, guildId: string): Promise<void> {
  const place = `g${guildId}`;
  if (app.blocks.servers.has(guildId)) return leave(client, guildId);
  await noteJoined(app, place);
  await checkLinkedRoles(app, place);
  const guild = client.guilds.cache.get(guildId);
  const channel = guild && hasJustJoined(app, guild.joinedTimestamp) && welcomeChannelOf(guild);
  if (channel)
    await welcome(app, { place, channelId: channel.id, language: guild.preferredLocale }, guild.joinedTimestamp);
}

/** Hears of the bot being added to and removed from servers, and of changes to their roles and channels' overrides. */
export function followServers(
  client: Client,
  app: App,
  shardOf: (place: string) => number,
  track: (work: Promise<void>) => void,
): void {
  client.on(Events.Raw, (event: GatewayDispatchPayload, shard: number) => {
    if (event.t === Ready)
      track(
        notePresent(
          app,
          event.d.guilds.map(({ id }) => `g${id}`),
          (place) => shardOf(place) === shard,
        ),
      );
    else if (event.t === GuildCreate) track(noteAvailable(client, app, event.d.id));
    // With `unavailable` it is an outage, and not a removal.
    else if (event.t === GuildDelete && !event.d.unavailable) track(noteRemoved(app, `g${event.d.id}`));
    // Without a privileged intent, the only member whose changes we hear of is the bot.
    else if (
      event.t === GuildRoleUpdate ||
      event.t === GuildRoleDelete ||
      event.t === GuildMemberUpdate ||
      event.t === ChannelCreate ||
      event.t === ChannelUpdate ||
      event.t === ChannelDelete
    )
      track(checkLinkedRoles(app, `g${event.d.guild_id}`));
  });
}
