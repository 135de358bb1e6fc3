import { type Client, Events, GatewayOpcodes } from 'discord.js';
import type { Clock } from '../app/clock.js';

const ANSWER_WITHIN_MS = 2000;
/** A connection may send 120 messages a minute. */
const ASK_EVERY_MS = 1000;

/** Whether one shard can hear players. A connection can be open and yet carry nothing, so being open is not enough. */
export class ShardHearing {
  private heardAt = 0;
  private sequence: number | null = null;
  private isOpen = false;
  private isSilent = false;
  private askedAt = -Infinity;
  private asking: Promise<void> | undefined;
  private onHeard = (): void => {};
  /** Told the time from which we cannot be sure that we heard every click. */
  onLost = (_since: number): void => {};

  constructor(
    private readonly client: Client,
    private readonly clock: Clock,
    private readonly shard: number,
  ) {}

  isConnected(): boolean {
    return this.isOpen && !this.isSilent;
  }

  heard(sequence = this.sequence): void {
    this.sequence = sequence;
    this.heardAt = this.clock.now();
    this.isSilent = false;
    this.onHeard();
  }

  setOpen(isOpen: boolean): void {
    if (this.isOpen && !isOpen) this.onLost(this.heardAt);
    this.isOpen = isOpen;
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

  /** Discord answers every heartbeat: https://discord.com/developers/docs/events/gateway#sending-heartbeats */
  private ask(): Promise<void> {
    this.askedAt = this.clock.now();
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.isSilent = true;
        this.onLost(this.heardAt);
        resolve();
      }, ANSWER_WITHIN_MS);
      this.onHeard = () => {
        clearTimeout(timer);
        resolve();
      };
      this.client.ws.shards.get(this.shard)?.send({ op: GatewayOpcodes.Heartbeat, d: this.sequence });
    });
  }
}

/** Follows the client's events, and returns how to find a shard's hearing. */
export function followShards(client: Client, clock: Clock): (shard: number) => ShardHearing {
  const shards = new Map<number, ShardHearing>();
  const hearingOf = (shard: number): ShardHearing => {
    const hearing = shards.get(shard) ?? new ShardHearing(client, clock, shard);
    shards.set(shard, hearing);
    return hearing;
  };
  client
    .on(Events.Raw, ({ s }: { s: number }, shard: number) => hearingOf(shard).heard(s))
    .on(Events.ShardReady, (shard) => hearingOf(shard).setOpen(true))
    .on(Events.ShardResume, (shard) => hearingOf(shard).setOpen(true))
    .on(Events.ShardReconnecting, (shard) => hearingOf(shard).setOpen(false))
    // discord.js has no other event for an answered heartbeat.
    .on(Events.Debug, (line) => {
      const shard = /^\[WS => Shard (\d+)\] Heartbeat acknowledged/.exec(line)?.[1];
      if (shard) hearingOf(Number(shard)).heard();
    });
  return hearingOf;
}
