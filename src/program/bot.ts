import { Routes } from 'discord.js';
import type { Logger } from 'pino';
import { gameViews } from '../../commands/modes.js';
import { refreshLiveBoards } from '../../commands/rps-admin/live-board.js';
import { roleJobs } from '../../commands/rps-admin/role-sync.js';
import { commandsWith } from '../../commands/strategies.js';
import { secureRandom } from '../ai/secure-random.js';
import type { App } from '../app/app.js';
import { type Clock, systemClock } from '../app/clock.js';
import { createApp } from '../app/create-app.js';
import type { Discord } from '../app/discord.js';
import { backlogOf } from '../app/games/outbox.js';
import { redraw } from '../app/games/upkeep.js';
import { Strategies } from '../app/opponents/strategies.js';
import type { UserError } from '../cli/user-error.js';
import { BotCalls } from '../discord/delivery/bot-calls.js';
import { MessageSync } from '../discord/delivery/message-sync.js';
import { PostSender } from '../discord/delivery/post-sender.js';
import { MessageRoutes } from '../discord/delivery/routes.js';
import { isRefusal, succeeds } from '../discord/errors.js';
import { Gateway } from '../discord/gateway.js';
import { ImageRenderer } from '../discord/images/renderer.js';
import { fetchApplication, fetchCommands, registerCommands } from '../discord/registration.js';
import { type Observer, Router } from '../discord/router.js';
import type { Host } from '../discord/ui/host.js';
import { range } from '../game/lists.js';
import type { Random } from '../game/random.js';
import { openStore, openStoreLater } from '../store/open-store.js';
import type { Store } from '../store/store.js';
import { type Config, tokenOf } from './config.js';
import { DailyBackups } from './daily-backups.js';
import { discordFailure, gatewayFailure } from './discord-failure.js';
import { Reporter, startHealth } from './reporting.js';
import { isUnreachable, storeFailure } from './store-failure.js';
import { findStrategies } from './strategies-folder.js';

export interface Bot {
  app: App;
  applicationId: string;
  /** Settles if Discord closes the gateway for good. */
  failure: Promise<UserError>;
  /** Whether every interaction is answered, every job that is due is done, and every message is drawn. */
  isIdle(): boolean;
  /** Finishes what is in flight and closes the store. */
  stop(): Promise<void>;
}

/** With a health check to report it, we can wait for a database server that is down. Without one, nobody would know. */
async function storeFor({ DATABASE_URL }: Config, report: Reporter): Promise<Store> {
  const { onOpened, onDamaged } = report;
  const events = { onOpened, onDamaged, onError: (error: unknown) => report.onError(error, 'store') };
  try {
    return await openStore(DATABASE_URL, events);
  } catch (error) {
    if (!report.health || !isUnreachable(error)) {
      report.health?.close();
      throw storeFailure(error);
    }
    report.log.warn(`${storeFailure(error).message} The bot starts anyway, and keeps trying.`);
    return openStoreLater(DATABASE_URL, events);
  }
}

function backupsFor(config: Config, { store, clock }: App, report: Reporter): DailyBackups | undefined {
  const { DATABASE_URL: url, BACKUP_DIR: folder, BACKUP_KEEP: keep = 7 } = config;
  if (!folder) return undefined;
  return new DailyBackups(store, clock, {
    url,
    folder,
    keep,
    onDone: report.onBackedUp,
    onError: report.onBackupFailed,
  });
}

/** Builds every part of the bot and connects it. Tests give it a clock and dice. */
export async function startBot(
  config: Config,
  log: Logger,
  clock: Clock = systemClock,
  random: Random = secureRandom,
): Promise<Bot> {
  const { SHARD_COUNT: count, SHARD_IDS: ids } = config;
  const shards = count === undefined ? undefined : { count, ids: ids ?? range(0, count) };
  const token = tokenOf(config);
  const { files, names, problems } = findStrategies(config);
  for (const problem of problems) log.warn(problem);
  const commands = commandsWith(names);
  const report = new Reporter(log, await startHealth(config, log));
  const { health, onError, onLongWait } = report;
  const strategies = new Strategies(files, (error) => onError(error, 'strategy'));
  const app = createApp(await storeFor(config, report), clock, random, strategies);
  const onRefusal = health?.onRefusal;
  const gateway = new Gateway({ token, apiUrl: config.DISCORD_API_URL, shards, onLongWait, onRefusal }, app);
  const images = new ImageRenderer(config.PICTURES ?? true, (error) => void onError(error, 'picture'));
  const commandIds = new Map<string, string>();
  const asBot = new BotCalls(gateway.botRest, clock);
  const routes = new MessageRoutes(gateway.client, asBot, { images, commandIds }, clock);
  const messages = new MessageSync(app, routes, gameViews, (error, source = 'edit') => void onError(error, source));
  const posts = new PostSender(messages);
  const observer: Observer = {
    onError,
    onAcknowledged: (seconds) => health?.onAcknowledged(seconds),
    onHandled(kind, outcome) {
      health?.onHandled(kind, outcome);
      log.debug({ kind, outcome }, 'Handled an interaction');
    },
  };
  const host: Host = { contact: config.CONTACT };
  const router = new Router(commands, { app, messages, host }, observer);
  const covers = (place: string): boolean => gateway.covers(place);
  // One process registers commands and makes backups for all of them.
  const isFirst = shards?.ids.includes(0) ?? true;
  const backups = isFirst ? backupsFor(config, app, report) : undefined;

  async function stop(): Promise<void> {
    asBot.stop();
    await Promise.all([router.close(), gateway.stopCounting()]);
    await Promise.all([app.jobs.stop(), messages.close(), backups?.stop()]);
    await Promise.all([gateway.close(), images.close(), app.aiPlayers.close()]);
    health?.close();
    await app.store.close();
  }

  try {
    health?.watch({
      isGatewayUp: () => gateway.isUp,
      checkStore: () => app.store.check(),
      openMatches: () => app.openMatches.read(app, covers),
      backlog: () => backlogOf(app, covers),
      backupAgeMs: async () => backups?.ageMs(),
    });
    const application = await fetchApplication(gateway.botRest);
    Object.assign(host, { privacyUrl: application.privacy_policy_url, termsUrl: application.terms_of_service_url });
    const registered = await (isFirst
      ? registerCommands(gateway.botRest, application, commands, () => log.info('Registered the commands'))
      : fetchCommands(gateway.botRest, application));
    for (const { name, id } of registered) commandIds.set(name, id);

    let onFatalClose = (_code: number): void => {};
    const failure = new Promise<UserError>((resolve) => {
      onFatalClose = (code) => resolve(gatewayFailure(code));
    });
    const connecting = gateway.connect({
      onInteraction: (...event) => router.route(...event),
      onFatalClose,
      onError: (error) => void onError(error, 'gateway'),
    });
    const refusal = await Promise.race([connecting, failure]);
    if (refusal) throw refusal;

    const discord: Discord = {
      outagesUpTo: (place, time) => gateway.outagesUpTo(place, time),
      update: (games) => messages.update(games),
      catchUp: (game) => messages.catchUp(game),
      checkCard: (game) => messages.check(game),
      sendNextPost: (outbox) => posts.sendNext(outbox),
      isInServer: (place) => succeeds(routes.get(place, Routes.guild(place.slice(1))), isRefusal),
      refreshLiveBoards: (place) => refreshLiveBoards(messages, place),
      ...roleJobs(messages),
    };
    messages.track(posts.resume(covers));
    // The last process may have stopped between a save and its edits, so those do not wait for their time.
    await app.jobs.start(
      { app, discord, covers, onError: report.onJobError, onStart: health?.onJobStart },
      redraw.name,
    );
    backups?.start();
    const isIdle = (): boolean => router.load === 0 && messages.isIdle && app.jobs.isIdle && gateway.isIdle;
    return { app, applicationId: application.id, failure, isIdle, stop };
  } catch (error) {
    await stop();
    throw discordFailure(error, config);
  }
}
