import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Backlog } from '../app/active-games/outbox.js';
import type { OnRefusal } from '../discord/errors.js';

/** A store that takes longer than this is failing players already. */
const STORE_TIMEOUT_MS = 2000;

export interface Vitals {
  isGatewayUp(): boolean;
  checkStore(): Promise<void>;
  openMatches(): Promise<number>;
  backlog(): Promise<Backlog>;
  /** Undefined in a process that makes no backups. */
  backupAgeMs(): Promise<number | undefined>;
}

/** `/healthz` and `/metrics`. Labels are fixed words, so no user or server is ever named. */
export class Health {
  private readonly registry = new Registry();
  private readonly registers = [this.registry];
  private readonly servers: Server[] = [];
  private vitals: Vitals | undefined;
  private measuring: Promise<unknown> | undefined;
  private storeCheck: Promise<boolean> | undefined;

  private readonly interactions = new Counter({
    name: 'rps_interactions_total',
    help: 'Interactions handled',
    labelNames: ['kind', 'outcome'],
    registers: this.registers,
  });
  private readonly acknowledging = new Histogram({
    name: 'rps_acknowledge_seconds',
    help: 'Time from receiving an interaction until Discord accepted our first answer',
    buckets: [0.05, 0.1, 0.25, 0.5, 1, 2, 3],
    registers: this.registers,
  });
  private readonly jobDelay = new Histogram({
    name: 'rps_job_delay_seconds',
    help: 'How long after its time a job began',
    buckets: [0.1, 1, 5, 30, 60, 300, 3600],
    registers: this.registers,
  });
  private readonly refusals = new Counter({
    name: 'rps_discord_refusals_total',
    help: 'Requests that Discord refused',
    labelNames: ['class'],
    registers: this.registers,
  });
  private readonly open = this.gauge('rps_open_matches', 'Unfinished matches');
  private readonly posts = this.gauge('rps_outbox_posts', 'Posts that are waiting to be made');
  private readonly oldestPost = this.gauge('rps_outbox_oldest_seconds', 'How long the oldest of them has waited');
  private readonly backupAge = this.gauge('rps_backup_age_seconds', 'The age of the newest daily backup');
  private readonly errors = new Counter({ name: 'rps_errors_total', help: 'Errors logged', registers: this.registers });

  readonly damagedRecords = new Counter({
    name: 'rps_damaged_records_total',
    help: 'Damaged records found',
    labelNames: ['kind'],
    registers: this.registers,
  });
  readonly backupFailures = new Counter({
    name: 'rps_backup_failures_total',
    help: 'Daily backups that failed',
    registers: this.registers,
  });

  /** Until this is called the bot is still starting, and reports that it is down. */
  watch(vitals: Vitals): void {
    this.vitals = vitals;
  }

  onAcknowledged(seconds: number): void {
    this.acknowledging.observe(seconds);
  }

  onHandled(kind: string, outcome: string): void {
    this.interactions.inc({ kind, outcome });
  }

  readonly onJobStart = (lateMs: number): void => this.jobDelay.observe(lateMs / 1000);

  readonly onRefusal: OnRefusal = (kind) => this.refusals.inc({ class: kind });

  onError(): void {
    this.errors.inc();
  }

  get isListening(): boolean {
    return this.servers.length > 0;
  }

  async listen(port: number, { withMetrics }: { withMetrics: boolean }): Promise<void> {
    const server = createServer(({ url }, response) => {
      void this.answer(url?.split('?')[0], withMetrics).then(([status, type, body]) =>
        response.writeHead(status, { 'Content-Type': type }).end(body),
      );
    });
    await once(server.listen(port), 'listening');
    this.servers.push(server);
  }

  close(): void {
    for (const server of this.servers) server.close().closeAllConnections();
  }

  /** It is left out of the metrics until it has a value. */
  private gauge(name: string, help: string): Gauge {
    const gauge = new Gauge({ name, help, registers: this.registers });
    gauge.remove();
    return gauge;
  }

  private measure({ openMatches, backlog, backupAgeMs }: Vitals): Promise<unknown> {
    return Promise.allSettled([
      openMatches().then((count) => this.open.set(count)),
      backlog().then(({ posts, oldestMs }) => {
        this.posts.set(posts);
        this.oldestPost.set(oldestMs / 1000);
      }),
      backupAgeMs().then((ms) => ms !== undefined && this.backupAge.set(ms / 1000)),
    ]);
  }

  private async answer(
    path: string | undefined,
    withMetrics: boolean,
  ): Promise<[status: number, type: string, body: string]> {
    if (path === '/metrics' && withMetrics) {
      // While the store is down or slow, the last figures stand.
      this.measuring ??=
        this.vitals &&
        this.measure(this.vitals).finally(() => {
          this.measuring = undefined;
        });
      await Promise.race([this.measuring, setTimeout(STORE_TIMEOUT_MS, undefined, { ref: false })]);
      return [200, this.registry.contentType, await this.registry.metrics()];
    }
    if (path !== '/healthz' && path !== '/') return [404, 'text/plain', 'Try /healthz, or /metrics on HEALTH_PORT.\n'];
    const [store, gateway] = [await this.isStoreUp(), !!this.vitals?.isGatewayUp()];
    const body = JSON.stringify({ gateway: gateway ? 'up' : 'down', store: store ? 'up' : 'down' });
    return [store && gateway ? 200 : 503, 'application/json', body];
  }

  /** Requests that arrive together share one check, so that probes cannot pile up behind a locked store. */
  private async isStoreUp(): Promise<boolean> {
    if (!this.vitals) return false;
    this.storeCheck ??= this.vitals
      .checkStore()
      .then(
        () => true,
        () => false,
      )
      .finally(() => {
        this.storeCheck = undefined;
      });
    return Promise.race([this.storeCheck, setTimeout(STORE_TIMEOUT_MS, false, { ref: false })]);
  }
}
