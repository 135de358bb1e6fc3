import {
  ChannelType,
  Client,
  DefaultRestOptions,
  Events,
  GatewayDispatchEvents,
  type GatewayInteractionCreateDispatchData,
  type Interaction,
  Options,
} from 'discord.js';
import type { Clock } from '../app/clock.js';
import { watchRateLimits } from './rate-limits.js';
import { guildOf } from './request.js';

const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];

export interface GatewaySettings {
  token: string;
  apiUrl?: string;
  /** Without this, the process runs as many shards as Discord recommends. */
  shards?: { count: number; ids: number[] };
  onLongWait(secondsLeft: number): void;
}

export interface GatewayEvents {
  onInteraction(interaction: Interaction, isInThread: boolean): void;
  /** Discord closed the connection with a code after which discord.js does not reconnect. */
  onFatalClose(code: number): void;
  onError(error: unknown): void;
}

/** The discord.js client, and which of its shards can hear players right now. */
export class Gateway {
  readonly client: Client;
  private readonly upSince = new Map<number, number>();

  constructor(
    private readonly settings: GatewaySettings,
    private readonly clock: Clock,
  ) {
    const { token, apiUrl, shards, onLongWait } = settings;
    const onlyOurselves = {
      maxSize: 0,
      keepOverLimit: ({ id }: { id: string }): boolean => id === this.client.user?.id,
    };
    // Interactions need no intents, and all that we use arrives with them, so nothing needs caching.
    this.client = new Client({
      intents: [],
      ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: 'auto' }),
      rest: {
        ...(apiUrl && { api: apiUrl }),
        makeRequest: watchRateLimits(DefaultRestOptions.makeRequest, onLongWait),
      },
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        UserManager: onlyOurselves,
        GuildMemberManager: onlyOurselves,
      }),
    });
    this.client.rest.setToken(token);
  }

  get isUp(): boolean {
    return this.client.isReady() && this.client.ws.shards.every(({ id }) => this.upSince.has(id));
  }

  /** Whether one of our shards holds the place. */
  covers(place: string): boolean {
    return this.client.ws.shards.has(this.shardOf(place));
  }

  reachableSince(place: string): number | undefined {
    if (this.covers(place)) return this.upSince.get(this.shardOf(place));
    return this.isUp ? Math.max(...this.upSince.values()) : undefined;
  }

  async connect({ onInteraction, onFatalClose, onError }: GatewayEvents): Promise<void> {
    const { client, upSince } = this;
    const up = (shard: number): void => void upSince.set(shard, this.clock.now());
    // With no channel cache, only the raw event says what kind of channel this is.
    const inThread = new Set<string>();
    client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ id, channel }: GatewayInteractionCreateDispatchData) => {
      if (channel && THREADS.includes(channel.type)) inThread.add(id);
    });
    client
      .on(Events.InteractionCreate, (interaction) => onInteraction(interaction, inThread.delete(interaction.id)))
      .on(Events.ShardReady, up)
      .on(Events.ShardResume, up)
      .on(Events.ShardReconnecting, (shard) => upSince.delete(shard))
      .on(Events.ShardDisconnect, ({ code }) => onFatalClose(code))
      .on(Events.ShardError, onError)
      .on(Events.Error, onError);
    const ready = new Promise((resolve) => client.once(Events.ClientReady, resolve));
    await client.login(this.settings.token);
    await ready;
  }

  close(): Promise<void> {
    return this.client.destroy();
  }

  /** https://discord.com/developers/docs/events/gateway#sharding */
  private shardOf(place: string): number {
    const guild = guildOf(place);
    return guild ? Number((BigInt(guild) >> 22n) % BigInt(this.client.options.shardCount ?? 1)) : 0;
  }
}
