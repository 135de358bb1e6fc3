import { setTimeout } from 'node:timers/promises';
import { type APIApplication, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { gameViews } from '../../commands/modes.js';
import { refreshLiveBoards } from '../../commands/rps-admin/live-board.js';
import { roleJobs } from '../../commands/rps-admin/role-sync.js';
import { RoyaleMessages } from '../../commands/rps-royale/messages.js';
import { commandsWith } from '../../commands/strategies.js';
import { secureRandom } from '../ai/secure-random.js';
import { backlogOf } from '../app/active-games/outbox.js';
import type { App } from '../app/app.js';
import { type Clock, systemClock } from '../app/clock.js';
import { createApp } from '../app/create-app.js';
import type { Discord } from '../app/discord.js';
import { Strategies } from '../app/opponents/strategies.js';
import { wake } from '../app/wake.js';
import type { UserError } from '../cli/user-error.js';
import { BotCalls } from '../discord/delivery/bot-calls.js';
import { MessageSync } from '../discord/delivery/message-sync.js';
import { PostSender } from '../discord/delivery/post-sender.js';
import { MessageRoutes } from '../discord/delivery/routes.js';
import { isRefusal, succeeds } from '../discord/errors.js';
import { Gateway } from '../discord/gateway/gateway.js';
import { loginWait } from '../discord/gateway/login-limit.js';
import { ImageRenderer } from '../discord/images/renderer.js';
import { fetchApplication, fetchCommands, registerCommands } from '../discord/registration.js';
import { type Observer, Router } from '../discord/router.js';
import type { Host } from '../discord/ui/host.js';
import { range } from '../game/lists.js';
import type { Random } from '../game/random.js';
import type { Store } from '../store/store.js';
import { Backups } from './backups/index.js';
import { openBotStore } from './bot-store.js';
import { type BotConfig, tokenOf } from './config.js';
import { discordFailure, gatewayFailure } from './discord-failure.js';
import { drawsPictures, PICTURES_OFF_FOR_MEMORY } from './pictures.js';
import { Reporter, startHealth } from './reporting.js';
import { findStrategies } from './strategies-folder.js';

export interface Bot {
  app: App;
  applicationId: string;
  /** Settles if Discord closes the gateway for good, or a store that came up late must not be used. */
  failure: Promise<UserError>;
  /** Whether every interaction is answered, every job that is due is done, and every message is drawn. */
  isIdle(): boolean;
  /** Finishes what is in flight and closes the store. */
  stop(): Promise<void>;
}

/** A bot that crashes and is restarted in a loop must not use up its logins. */
async function waitForLogin(gateway: Gateway, shards: number | undefined, log: Logger): Promise<void> {
  const { ms, remaining } = await loginWait(gateway.botRest, shards);
  if (ms === 0) return;
  log.warn(
    `Discord allows only ${remaining} more logins today, so the bot waits ${Math.ceil(ms / 1000)} seconds first.`,
  );
  await setTimeout(ms);
}

/** Builds every part of the bot and connects it. Tests give it a clock and dice. */
export async function startBot(
  config: BotConfig,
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
  const { health, onError, onLongWait, onPictureRefused } = report;
  const onRefusal = health?.onRefusal;
  const gateway = new Gateway({ token, apiUrl: config.DISCORD_API_URL, shards, onLongWait, onRefusal }, clock);
  let fail = (_error: UserError): void => {};
  const failure = new Promise<UserError>((resolve) => {
    fail = resolve;
  });

  let application: APIApplication;
  let store: Store;
  try {
    // The store is opened only once we know whose token this is.
    application = await fetchApplication(gateway.botRest);
    await waitForLogin(gateway, shards?.ids.length, log);
    store = await openBotStore(config, { application, clock, report }, fail);
  } catch (error) {
    health?.close();
    await gateway.close();
    throw discordFailure(error, config);
  }

  const app = createApp(store, clock, random, new Strategies(files, (error) => onError(error, 'strategy')));
  if (config.PICTURES === undefined && !drawsPictures(config)) log.info(PICTURES_OFF_FOR_MEMORY);
  const images = new ImageRenderer(drawsPictures(config), (error) => void onError(error, 'picture'));
  const commandIds = new Map<string, string>();
  const asBot = new BotCalls(gateway.botRest);
  const routes = new MessageRoutes(gateway.client, asBot, { images, commandIds, onPictureRefused }, clock);
  const messages = new MessageSync(app, routes, gameViews, (error, source = 'edit') => void onError(error, source));
  const posts = new PostSender(messages);
  const royaleMessages = new RoyaleMessages(messages);
  const observer: Observer = {
    onError,
    onAcknowledged: (seconds) => health?.onAcknowledged(seconds),
    onHandled(kind, outcome) {
      health?.onHandled(kind, outcome);
      log.debug({ kind, outcome }, 'Handled an interaction');
    },
  };
  const host: Host = {
    contact: config.CONTACT,
    privacyUrl: application.privacy_policy_url,
    termsUrl: application.terms_of_service_url,
  };
  const router = new Router(commands, { app, messages, host }, observer);
  const covers = (place: string): boolean => gateway.covers(place);
  // One process registers commands and makes backups for all of them.
  const isFirst = shards?.ids.includes(0) ?? true;
  const backups = isFirst && config.backups ? new Backups(app, config.DATABASE_URL, config.backups, report) : undefined;

  async function stop(): Promise<void> {
    asBot.stop();
    await Promise.all([router.close(), gateway.stopCounting()]);
    await Promise.all([app.jobs.stop(), messages.close(), backups?.stop()]);
    await Promise.all([messages.noteWhatIsDrawn(), gateway.close(), images.close(), app.aiPlayers.close()]);
    // A royale's picks are taken for as long as the gateway is open.
    await router.close();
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
    const registered = await (isFirst
      ? registerCommands(gateway.botRest, application, commands, () => log.info('Registered the commands'))
      : fetchCommands(gateway.botRest, application));
    for (const { name, id } of registered) commandIds.set(name, id);

    const connecting = gateway.connect(app, {
      onInteraction: (...event) => router.route(...event),
      onGamesChanged: (games) => messages.update(games),
      onShardState: report.onShardState,
      onFatalClose: (code) => fail(gatewayFailure(code)),
      onError: (error) => void onError(error, 'gateway'),
    });
    const refusal = await Promise.race([connecting, failure]);
    if (refusal) throw refusal;

    const discord: Discord = {
      outagesUpTo: (place, time) => gateway.outagesUpTo(place, time),
      update: (games) => messages.update(games),
      catchUp: (game) => messages.catchUp(game),
      covers,
      nextEditAt: (game) => messages.nextEditAt(game),
      checkCard: (game) => messages.check(game),
      sendNextPost: (outbox) => posts.sendNext(outbox),
      showRoyale: (stored) => royaleMessages.show(stored),
      finishPicks: (channelId, madeBy) => router.crowdPresses.finish(channelId, madeBy),
      isInServer: (place) => succeeds(routes.get(place, Routes.guild(place.slice(1))), isRefusal),
      refreshLiveBoards: (place) => refreshLiveBoards(messages, place),
      ...roleJobs(messages),
    };
    messages.track(posts.resume(covers));
    // The last process may have stopped between a save and its edits, so those do not wait for their time.
    await app.jobs.start({ app, discord, covers, onError: report.onJobError, onStart: health?.onJobStart }, wake.name);
    await backups?.start();
    const isIdle = (): boolean => router.load === 0 && messages.isIdle && app.jobs.isIdle && gateway.isIdle;
    return { app, applicationId: application.id, failure, isIdle, stop };
  } catch (error) {
    await stop();
    throw discordFailure(error, config);
  }
}
