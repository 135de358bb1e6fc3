import type { Logger } from 'pino';
import { commands } from '../../commands/index.js';
import { secureRandom } from '../ai/secure-random.js';
import { type App, createApp } from '../app/app.js';
import { type Clock, systemClock } from '../app/clock.js';
import { Deadlines } from '../app/matches/deadlines.js';
import { keepFinishingErasures } from '../app/privacy/erase.js';
import { UserError } from '../cli/user-error.js';
import { Api } from '../discord/api.js';
import { loggable } from '../discord/errors.js';
import { Gateway } from '../discord/gateway.js';
import { Studio } from '../discord/images/studio.js';
import { Painter } from '../discord/painter.js';
import { fetchApplication, registerCommands } from '../discord/registration.js';
import { type Observer, Router } from '../discord/router.js';
import { Surfaces } from '../discord/surfaces.js';
import { range } from '../game/lists.js';
import { type Opened, openStore, openStoreLater } from '../store/open-store.js';
import type { Store } from '../store/store.js';
import { type Config, tokenOf } from './config.js';
import { DailyBackups } from './daily-backups.js';
import { discordFailure, gatewayFailure, rateLimitNotice } from './discord-failure.js';
import type { Health } from './health.js';
import { isUnreachable, storeFailure } from './store-failure.js';
import { version } from './version.js';

export interface Bot {
  app: App;
  applicationId: string;
  /** Settles if Discord closes the gateway for good. */
  failure: Promise<UserError>;
  /** Whether every interaction is answered and every message drawn. */
  isIdle(): boolean;
  /** Finishes what is in flight and closes the store. */
  stop(): Promise<void>;
}

/** With a health check to report it, we can wait for a database server that is down. Without one, nobody would know. */
async function storeFor({ DATABASE_URL }: Config, log: Logger, hasHealthCheck: boolean): Promise<Store> {
  const onOpened = ({ location, warning, isNew }: Opened): void => {
    log.info(`rps-bot ${version} ${isNew ? 'created a new, empty store' : 'opened its store'} at ${location}`);
    if (warning) log.warn(warning);
  };
  try {
    return await openStore(DATABASE_URL, onOpened);
  } catch (error) {
    if (!hasHealthCheck || !isUnreachable(error)) throw storeFailure(error);
    log.warn(`${storeFailure(error).message} The bot starts anyway, and keeps trying.`);
    return openStoreLater(DATABASE_URL, onOpened);
  }
}

/** Hosting platforms stop a service that does not listen on `PORT`. Elsewhere that port may be meant for another. */
async function healthFor({ HEALTH_PORT, PORT }: Config, log: Logger): Promise<Health | undefined> {
  const port = HEALTH_PORT ?? PORT;
  if (port === undefined) return undefined;
  const health = new (await import('./health.js')).Health();
  try {
    await health.listen(port);
    return health;
  } catch {
    if (HEALTH_PORT !== undefined)
      throw new UserError(`HEALTH_PORT ${port} is taken or not allowed: choose another port.`);
    log.warn(`PORT ${port} is taken or not allowed, so there is no health check: set HEALTH_PORT to have one.`);
    return undefined;
  }
}

function backupsFor(config: Config, { store, clock }: App, log: Logger, health?: Health): DailyBackups | undefined {
  if (!config.BACKUP_DIR) return undefined;
  return new DailyBackups(store, clock, {
    url: config.DATABASE_URL,
    folder: config.BACKUP_DIR,
    keep: config.BACKUP_KEEP ?? 7,
    onDone: (file, records) => log.info(`Backed up ${records} records to ${file}`),
    onError(error) {
      health?.backupFailures.inc();
      log.error({ error: loggable(error) }, 'The daily backup to BACKUP_DIR failed, and will be tried again');
    },
  });
}

/** Builds every part of the bot and connects it. */
export async function startBot(config: Config, log: Logger, clock: Clock = systemClock): Promise<Bot> {
  const { SHARD_COUNT: count, SHARD_IDS: ids } = config;
  const shards = count === undefined ? undefined : { count, ids: ids ?? range(0, count) };
  const onLongWait = (seconds: number): void => log.warn(rateLimitNotice(seconds));
  const gateway = new Gateway({ token: tokenOf(config), apiUrl: config.DISCORD_API_URL, shards, onLongWait }, clock);
  const health = await healthFor(config, log);
  const store = await storeFor(config, log, health !== undefined).catch((error: unknown) => {
    health?.close();
    throw error;
  });
  const app = createApp(store, clock, secureRandom);

  const onError = (error: unknown): void => {
    health?.onError();
    log.error({ error: loggable(error) }, 'Something failed');
  };
  const observer: Observer = {
    onError,
    onAcknowledged: (seconds) => health?.onAcknowledged(seconds),
    onHandled(kind, outcome, place) {
      if (outcome === 'busy' || outcome === 'fault') deadlines.excuse(place);
      health?.onHandled(kind, outcome);
      log.debug({ kind, outcome }, 'Handled an interaction');
    },
  };
  const deadlines = new Deadlines(app, {
    covers: (place) => gateway.covers(place),
    reachableSince: (place) => gateway.reachableSince(place),
    onError,
  });

  try {
    health?.watch({
      isGatewayUp: () => gateway.isUp,
      checkStore: () => store.check(),
      openMatches: () => deadlines.openMatches,
    });
    const { rest } = gateway.client;
    const application = await fetchApplication(rest);
    // One process registers commands and makes backups for all of them.
    const isFirst = shards?.ids.includes(0) ?? true;
    if (isFirst && (await registerCommands(rest, application, commands))) log.info('Registered the commands');

    const studio = config.PICTURES === false ? undefined : new Studio();
    const api = new Api(rest, studio, application.id, { onLongWait, onError });
    const surfaces = new Surfaces(app, api);
    const painter = new Painter(app, (live) => surfaces.of(live), onError);
    const router = new Router(commands, { app, api, painter }, observer);
    let onFatalClose = (_code: number): void => {};
    const failure = new Promise<UserError>((resolve) => {
      onFatalClose = (code) => resolve(gatewayFailure(code));
    });
    const connecting = gateway.connect({ onInteraction: (...event) => router.route(...event), onFatalClose, onError });
    const refusal = await Promise.race([connecting, failure]);
    if (refusal) throw refusal;

    const stopErasing = await keepFinishingErasures(app, onError);
    await deadlines.sweep();
    const backups = isFirst ? backupsFor(config, app, log, health) : undefined;
    backups?.start();

    return {
      app,
      applicationId: application.id,
      failure,
      isIdle: () => router.isIdle && painter.isIdle,
      async stop() {
        stopErasing();
        deadlines.stop();
        await router.close();
        await painter.close();
        await Promise.all([gateway.close(), studio?.close(), backups?.stop()]);
        api.close();
        health?.close();
        await store.close();
      },
    };
  } catch (error) {
    health?.close();
    await Promise.all([gateway.close(), store.close()]);
    throw discordFailure(error, config);
  }
}
