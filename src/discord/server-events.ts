import { type Client, Events, GatewayDispatchEvents, type GatewayDispatchPayload } from 'discord.js';
import type { App } from '../app/app.js';
import { noteJoined, notePresent, noteRemoved } from '../app/privacy/presence.js';
import { checkLinkedRoles } from '../app/servers/rank-roles.js';

const { Ready, GuildCreate, GuildDelete, GuildRoleUpdate, GuildRoleDelete } = GatewayDispatchEvents;

/** A server's roles may have changed while we were not listening. */
async function noteAvailable(app: App, place: string): Promise<void> {
  await noteJoined(app, place);
  await checkLinkedRoles(app, place);
}

/** Hears of the bot being added to and removed from servers, and of changes to their roles. */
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
    else if (event.t === GuildCreate) track(noteAvailable(app, `g${event.d.id}`));
    // With `unavailable` it is an outage, and not a removal.
    else if (event.t === GuildDelete && !event.d.unavailable) track(noteRemoved(app, `g${event.d.id}`));
    else if (event.t === GuildRoleUpdate || event.t === GuildRoleDelete)
      track(checkLinkedRoles(app, `g${event.d.guild_id}`));
  });
}
