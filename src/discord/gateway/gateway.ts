import {
  type ChannelType,
  Client,
  Events,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type GatewayInteractionCreateDispatchData,
  type Interaction,
  Options,
  REST,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { ActiveGame } from '../../app/active-games/games.js';
import type { App } from '../../app/app.js';
import type { Clock } from '../../app/clock.js';
import { Uptime } from '../../app/matches/uptime.js';
import type { Outage } from '../../game/match/outages.js';
import { guildOf } from '../caller.js';
import { countRefusals, type OnRefusal } from '../errors.js';
import { makeRequest } from './http-connections.js';
import { watchRateLimits } from './rate-limits.js';
import { applyBlocks, followServers } from './server-events.js';
import { ShardConnections } from './shard-connection.js';

const BLOCKS_EVERY_MS = 30_000;

export interface GatewaySettings {
  token: string;
  apiUrl?: string;
  /** Without this, the process runs as many shards as Discord recommends. */
  shards?: { count: number; ids: number[] };
  onLongWait(secondsLeft: number): void;
  onRefusal?: OnRefusal;
}

export interface GatewayEvents {
  onInteraction(interaction: Interaction, channelType: ChannelType | undefined): void;
  onGamesChanged(games: ActiveGame[]): void;
  /** A shard has lost its connection, or has it again. */
  onShardState(shard: number, isConnected: boolean): void;
  /** Discord closed the connection with a code after which discord.js does not reconnect. */
  onFatalClose(code: number): void;
  onError(error: unknown): void;
}

/** The discord.js client, and which of its shards can hear players right now. */
export class Gateway {
  readonly client: Client;
  /** For the requests that carry the bot's own token. */
  readonly botRest: REST;
  private readonly connections: ShardConnections;
  private readonly serverWork = new Set<Promise<void>>();
  private readonly uptimes = new Map<number, Uptime>();
  private isClosing = false;
  private stopFollowingBlocks = (): void => {};

  constructor(
    private readonly settings: GatewaySettings,
    clock: Clock,
  ) {
    const { token, apiUrl, shards, onLongWait, onRefusal } = settings;
    const rest = {
      ...(apiUrl && { api: apiUrl }),
      makeRequest: watchRateLimits(countRefusals(makeRequest, onRefusal), onLongWait),
    };
    this.botRest = new REST(rest).setToken(token);
    const onlyOurselves = {
      maxSize: 0,
      keepOverLimit: ({ id }: { id: string }): boolean => id === this.client.user?.id,
    };
    this.connections = new ShardConnections(clock);
    // All that we use arrives with each interaction, so we cache only what discord.js insists on.
    this.client = new Client({
      // This is not privileged. It tells us when the bot is removed from a server, and no click should wait for it.
      intents: [GatewayIntentBits.Guilds],
      waitGuildTimeout: 0,
      ws: { buildStrategy: this.connections.buildStrategy },
      ...(shards ? { shards: shards.ids, shardCount: shards.count } : { shards: 'auto' }),
      // Discord exempts interaction tokens from its 50 requests a second, and discord.js does not. So the client, which
      // answers interactions, has no such limit. Each token leaves a handler behind, so those are swept often.
      rest: { ...rest, globalRequestsPerSecond: Infinity, handlerSweepInterval: 5000 },
      // Views are built once, and kept in the API's own shape so that they can be compared.
      jsonTransformer: (json) => json,
      makeCache: Options.cacheWithLimits({
        MessageManager: 0,
        GuildEmojiManager: 0,
        GuildStickerManager: 0,
        GuildScheduledEventManager: 0,
        ThreadManager: 0,
        VoiceStateManager: 0,
        UserManager: onlyOurselves,
        GuildMemberManager: onlyOurselves,
      }),
    });
  }

  get isUp(): boolean {
    return this.client.isReady() && this.client.ws.shards.every(({ id }) => this.connections.of(id).isConnected());
  }

  get isIdle(): boolean {
    return this.serverWork.size === 0;
  }

  /** Whether one of our shards holds the place. */
  covers(place: string): boolean {
    return this.client.ws.shards.has(this.shardOf(place));
  }

  /** The recent outages of the shard that hears a place, once we are sure of all that came before `time`. */
  async outagesUpTo(place: string, time: number): Promise<Outage[] | undefined> {
    // Where only a user has installed the app, Discord may send a server's clicks to a shard that is not its own.
    const [any] = this.uptimes.values();
    return (this.uptimes.get(this.shardOf(place)) ?? any)?.outagesUpTo(time);
  }

  async connect(app: App, events: GatewayEvents): Promise<void> {
    const { onInteraction, onGamesChanged, onShardState, onFatalClose, onError } = events;
    const { client } = this;
    // Where the bot is absent, only the raw event says what kind of channel this is.
    const channelTypes = new LRUCache<string, ChannelType>({ max: 1000 });
    client.ws.on(GatewayDispatchEvents.InteractionCreate, ({ id, channel }: GatewayInteractionCreateDispatchData) => {
      channelTypes.set(id, channel?.type);
    });
    client
      .on(Events.InteractionCreate, (interaction) => onInteraction(interaction, channelTypes.get(interaction.id)))
      .on(Events.ShardDisconnect, ({ code }) => onFatalClose(code))
      .on(Events.ShardError, onError)
      .on(Events.Error, onError);
    const track = (work: Promise<void>): void => {
      const tracked = work.catch(onError).finally(() => this.serverWork.delete(tracked));
      this.serverWork.add(tracked);
    };
    followServers(client, app, (place) => this.shardOf(place), track);
    const followBlocks = (): void => {
      this.stopFollowingBlocks = app.clock.after(BLOCKS_EVERY_MS, followBlocks);
      // Before the login no message can be edited, and the games' own jobs see to that.
      track(applyBlocks(client, app, (games) => onGamesChanged(client.isReady() ? games : [])));
    };
    followBlocks();
    await Promise.all(this.serverWork);
    const ready = new Promise((resolve) => client.once(Events.ClientReady, resolve));
    await client.login(this.settings.token);
    await ready;
    for (const shard of client.ws.shards.keys()) {
      const connection = this.connections.of(shard);
      const uptime = new Uptime(app.store, app.clock, `${shard}-of-${client.options.shardCount}`, connection);
      connection.onLost = (since) => uptime.lost(since);
      connection.onChange = (isConnected) => {
        if (!this.isClosing) onShardState(shard, isConnected);
      };
      this.uptimes.set(shard, uptime);
    }
    await Promise.all([...this.uptimes.values()].map((uptime) => uptime.start()));
    // Jobs start next, and an overdue one must not act on an old idea of which servers we are in.
    await Promise.all(this.serverWork);
  }

  /** From now on we hear no clicks, which the store must know before it closes. */
  async stopCounting(): Promise<void> {
    await Promise.all([...this.uptimes.values()].map((uptime) => uptime.stop()));
  }

  async close(): Promise<void> {
    this.isClosing = true;
    this.stopFollowingBlocks();
    this.botRest.clearHandlerSweeper();
    this.botRest.clearHashSweeper();
    await this.client.destroy();
    await Promise.all(this.serverWork);
  }

  /** https://discord.com/developers/docs/events/gateway#sharding */
  private shardOf(place: string): number {
    const guild = guildOf(place);
    return guild ? Number((BigInt(guild) >> 22n) % BigInt(this.client.options.shardCount ?? 1)) : 0;
  }
}
