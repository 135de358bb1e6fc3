import { type WebSocketManager as Manager, SimpleShardingStrategy, WebSocketShardEvents } from '@discordjs/ws';
import { GatewayOpcodes } from 'discord.js';
import type { Clock } from '../../app/clock.js';

const ANSWER_WITHIN_MS = 2000;
/** A connection may send 120 messages a minute. */
const ASK_EVERY_MS = 1000;

/** Whether one shard can hear players. A connection can be open and yet carry nothing, so being open is not enough. */
export class ShardConnection {
  private heardAt = 0;
  private sequence: number | null = null;
  private isOpen = false;
  private isSilent = false;
  private askedAt = -Infinity;
  private asking: Promise<void> | undefined;
  private onHeard = (): void => {};
  /** Told the time from which we cannot be sure that we heard every click. */
  onLost = (_since: number): void => {};
  onChange = (_isConnected: boolean): void => {};

  constructor(
    private readonly clock: Clock,
    private readonly sendHeartbeat: (sequence: number | null) => Promise<void>,
  ) {}

  isConnected(): boolean {
    return this.isOpen && !this.isSilent;
  }

  heard(sequence = this.sequence): void {
    this.sequence = sequence;
    this.heardAt = this.clock.now();
    this.setState(this.isOpen, false);
    this.onHeard();
  }

  setOpen(isOpen: boolean): void {
    if (this.isOpen && !isOpen) this.onLost(this.heardAt);
    this.setState(isOpen, this.isSilent);
  }

  /** Events arrive in order, so anything that arrives after a time shows that no click before it is still on its way. */
  async hasHeardSince(time: number): Promise<boolean> {
    if (this.isOpen && this.heardAt < time && (this.asking || this.clock.now() - this.askedAt >= ASK_EVERY_MS)) {
      this.asking ??= this.ask().finally(() => {
        this.asking = undefined;
      });
      await this.asking;
    }
    return this.isConnected() && this.heardAt >= time;
  }

  private setState(isOpen: boolean, isSilent: boolean): void {
    const wasConnected = this.isConnected();
    this.isOpen = isOpen;
    this.isSilent = isSilent;
    if (this.isConnected() !== wasConnected) this.onChange(this.isConnected());
  }

  /** Discord answers every heartbeat: https://discord.com/developers/docs/events/gateway#sending-heartbeats */
  private ask(): Promise<void> {
    this.askedAt = this.clock.now();
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.setState(this.isOpen, true);
        this.onLost(this.heardAt);
        resolve();
      }, ANSWER_WITHIN_MS);
      this.onHeard = () => {
        clearTimeout(timer);
        resolve();
      };
      // Sending fails while the shard reconnects, and then there is no answer, which is all that we need to know.
      this.sendHeartbeat(this.sequence).catch(() => {});
    });
  }
}

/** Each shard's hearing. The client has no event for an answered heartbeat, so this follows its WebSocket manager. */
export class ShardConnections {
  private readonly shards = new Map<number, ShardConnection>();
  private manager: Manager | undefined;

  constructor(private readonly clock: Clock) {}

  of(shard: number): ShardConnection {
    const send = async (d: number | null): Promise<void> =>
      this.manager?.send(shard, { op: GatewayOpcodes.Heartbeat, d });
    const connection = this.shards.get(shard) ?? new ShardConnection(this.clock, send);
    this.shards.set(shard, connection);
    return connection;
  }

  /** For the client's `ws.buildStrategy` option, which is where discord.js hands its manager out. */
  readonly buildStrategy = (manager: Manager): SimpleShardingStrategy => {
    this.manager = manager
      .on(WebSocketShardEvents.Dispatch, ({ data, shardId }) => this.of(shardId).heard(data.s))
      .on(WebSocketShardEvents.HeartbeatComplete, ({ shardId }) => this.of(shardId).heard())
      .on(WebSocketShardEvents.Ready, ({ shardId }) => this.of(shardId).setOpen(true))
      .on(WebSocketShardEvents.Resumed, ({ shardId }) => this.of(shardId).setOpen(true))
      .on(WebSocketShardEvents.Closed, ({ shardId }) => this.of(shardId).setOpen(false));
    return new SimpleShardingStrategy(manager);
  };
}
