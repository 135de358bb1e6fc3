import type { Outage } from '../../game/match/outages.js';
import { META } from '../../store/define-key.js';
import { uptimeKey } from '../../store/keys.js';
import type { Store } from '../../store/store.js';
import type { Clock } from '../clock.js';
import { ignoreDamage } from '../result.js';

export const NOTE_EVERY_MS = 5000;
/** A longer gap between two notes means that the process was frozen, or that the store was locked or down. */
const LONGEST_GAP_MS = 8000;
const OUTAGES_KEPT = 20;

/** What a shard knows of its own connection. */
export interface GatewayConnection {
  isConnected(): boolean;
  /** Whether something has come from Discord since a time. If need be, it asks and waits. */
  hasHeardSince(time: number): Promise<boolean>;
}

/**
 * When one shard could not hear and save clicks. It notes the time in the store every few seconds while it can, so
 * any gap between two notes is an outage, whatever caused it and whichever process finds it.
 */
export class Uptime {
  private last: { realTime: number; at: number; outages: Outage[] } | undefined;
  private lostSince: number | undefined;
  private noting: Promise<void> | undefined;
  private cancel = (): void => {};

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly shard: string,
    private readonly connection: GatewayConnection,
  ) {}

  async start(): Promise<void> {
    this.cancel = this.clock.after(NOTE_EVERY_MS, () => void this.start());
    // Whatever else uses the store reports its failures.
    await this.note().catch(() => {});
  }

  async stop(): Promise<void> {
    this.cancel();
    if (this.last) await this.note().catch(() => {});
  }

  /** The connection was lost at this time, though we may only have learnt of it since. */
  lost(since: number): void {
    this.lostSince = Math.min(since, this.lostSince ?? since);
  }

  /** The recent outages, once we are sure that there was none that we do not know of up to `time`. */
  async outagesUpTo(time: number): Promise<Outage[] | undefined> {
    if (!(await this.connection.hasHeardSince(time))) return undefined;
    const isSure = (): boolean => this.lostSince === undefined && (this.last?.at ?? -Infinity) >= time;
    // The first may be one that began before `time`.
    for (const _try of [1, 2]) if (!isSure()) await this.note();
    return isSure() ? this.last?.outages : undefined;
  }

  private async note(): Promise<void> {
    if (!this.connection.isConnected()) return;
    this.noting ??= this.write().finally(() => {
      this.noting = undefined;
    });
    await this.noting;
  }

  private async write(): Promise<void> {
    const { clock, lostSince } = this;
    const key = uptimeKey(this.shard);
    this.last = await this.store.transaction(META, async (tx) => {
      // With no note at all, as after a restore, we cannot say how long it has been.
      const stored = (await tx.get(key).catch(ignoreDamage)) ?? { at: 0, outages: [] };
      const [at, realTime] = [clock.now(), clock.realNow()];
      const isUnbroken = lostSince === undefined && this.last && realTime - this.last.realTime < LONGEST_GAP_MS;
      const gap: Outage[] = isUnbroken ? [] : [[Math.min(stored.at, lostSince ?? at), at]];
      const outages = [...stored.outages, ...gap].slice(-OUTAGES_KEPT);
      tx.set(key, { at, outages });
      return { realTime, at, outages };
    });
    if (this.lostSince === lostSince) this.lostSince = undefined;
  }
}
