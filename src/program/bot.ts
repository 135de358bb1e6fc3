import type { Logger } from 'pino';
import { commands } from '../../commands/index.js';
import { secureRandom } from '../ai/secure-random.js';
import { type App, createApp } from '../app/app.js';
import { type Clock, systemClock } from '../app/clock.js';
import { Deadlines } from '../app/deadlines.js';
import { keepFinishingErasures } from '../app/erase.js';
import type { UserError } from '../cli/user-error.js';
import { Api } from '../discord/api.js';
import { loggable } from '../discord/errors.js';
import { Gateway } from '../discord/gateway.js';
import { Studio } from '../discord/images/studio.js';
import { Painter } from '../discord/painter.js';
import { fetchApplication, registerCommands } from '../discord/registration.js';
import { type Observer, Router } from '../discord/router.js';
import { Surfaces } from '../discord/surfaces.js';
import { range } from '../game/lists.js';
import { openStore, openStoreLater } from '../store/open-store.js';
import type { Store } from '../store/store.js';
import { type Config, tokenOf } from './config.js';
import { discordFailure, gatewayFailure } from './discord-failure.js';
import type { Health } from './health.js';
import { isUnreachable, storeFailure } from './store-failure.js';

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
async function storeFor(config: Config, log: Logger): Promise<Store> {
  try {
    return await openStore(config.DATABASE_URL);
  } catch (error) {
    if (config.HEALTH_PORT === undefined || !isUnreachable(error)) throw storeFailure(error);
    log.warn(`${storeFailure(error).message} The bot starts anyway, and keeps trying.`);
    return openStoreLater(config.DATABASE_URL);
  }
}

/** Builds every part of the bot and connects it. */
export async function startBot(config: Config, log: Logger, clock: Clock = systemClock): Promise<Bot> {
  const { SHARD_COUNT: count, SHARD_IDS: ids } = config;
  const shards = count === undefined ? undefined : { count, ids: ids ?? range(0, count) };
  const gateway = new Gateway({ token: tokenOf(config), apiUrl: config.DISCORD_API_URL, shards }, clock);
  const store = await storeFor(config, log);
  const app = createApp(store, clock, secureRandom);

  let health: Health | undefined;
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
    if (config.HEALTH_PORT !== undefined) {
      const { Health } = await import('./health.js');
      health = new Health({
        isGatewayUp: () => gateway.isUp,
        checkStore: () => store.check(),
        openMatches: () => deadlines.openMatches,
      });
      await health.listen(config.HEALTH_PORT);
    }
    const { rest } = gateway.client;
    const application = await fetchApplication(rest);
    // One process registers for all of them.
    if ((shards?.ids.includes(0) ?? true) && (await registerCommands(rest, application, commands)))
      log.info('Registered the commands');

    const studio = new Studio();
    const api = new Api(rest, studio, application.id);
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
        await Promise.all([gateway.close(), studio.close()]);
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
