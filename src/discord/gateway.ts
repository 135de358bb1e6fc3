import {
  ChannelType,
  Client,
  Events,
  GatewayDispatchEvents,
  type GatewayInteractionCreateDispatchData,
  type Interaction,
  Options,
  REST,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Clock } from '../app/clock.js';
import { guildOf } from './caller.js';
import { makeRequest } from './connections.js';
import { watchRateLimits } from './rate-limits.js';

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
  /** For the requests that carry the bot's own token. */
  readonly botRest: REST;
  private readonly upSince = new Map<number, number>();
  private readonly turnedAwayAt = new LRUCache<string, number>({ max: 5000 });

  constructor(
    private readonly settings: GatewaySettings,
    private readonly clock: Clock,
  ) {
    const { token, apiUrl, shards, onLongWait } = settings;
    const rest = {
      ...(apiUrl && { api: apiUrl }),
      makeRequest: watchRateLimits(makeRequest, onLongWait),
    };
    this.botRest = new REST(rest).setToken(token);
    const onlyOurselves = {
      maxSize: 0,
      keepOverLimit: ({ id }: { id: string }): boolean => id === this.client.user?.id,
    };
    // Interactions need no intents, and all that we use arrives with them, so nothing needs caching.
    this.client = new Client({
      intents: [],
      ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: 'auto' }),
      // Discord exempts interaction tokens from its 50 requests a second, and discord.js does not. So the client, which
      // answers interactions, has no such limit. Each token leaves a handler behind, so those are swept often.
      rest: { ...rest, globalRequestsPerSecond: Infinity, handlerSweepInterval: 5000 },
      // Our components are in the API's own shape already.
      jsonTransformer: (json) => json,
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        UserManager: onlyOurselves,
        GuildMemberManager: onlyOurselves,
      }),
    });
  }

  get isUp(): boolean {
    return this.client.isReady() && this.client.ws.shards.every(({ id }) => this.upSince.has(id));
  }

  /** Whether one of our shards holds the place. */
  covers(place: string): boolean {
    return this.client.ws.shards.has(this.shardOf(place));
  }

  /** A player there has just been turned away through our fault, so the turns in progress there start again. */
  turnedAway(place: string): void {
    this.turnedAwayAt.set(place, this.clock.now());
  }

  reachableSince(place: string): number | undefined {
    const since = this.covers(place)
      ? this.upSince.get(this.shardOf(place))
      : this.isUp
        ? Math.max(...this.upSince.values())
        : undefined;
    return since && Math.max(since, this.turnedAwayAt.get(place) ?? 0);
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
    this.botRest.clearHandlerSweeper();
    this.botRest.clearHashSweeper();
    return this.client.destroy();
  }

  /** https://discord.com/developers/docs/events/gateway#sharding */
  private shardOf(place: string): number {
    const guild = guildOf(place);
    return guild ? Number((BigInt(guild) >> 22n) % BigInt(this.client.options.shardCount ?? 1)) : 0;
  }
}
