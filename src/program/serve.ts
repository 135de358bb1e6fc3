import { setFlagsFromString } from 'node:v8';
import { type BotConfig, type Config, loadConfig, tokenOf } from './config.js';
import { createLogger } from './logger.js';
import { stopSignal, withinGrace } from './shutdown.js';
import { requireVolumes } from './volumes.js';

export type ServeOptions = Pick<BotConfig, 'moveToApplication'>;

export async function serve(options: ServeOptions, config: Config = loadConfig()): Promise<void> {
  tokenOf(config);
  requireVolumes(config);
  // On a machine with plenty of memory, V8 lets garbage grow to several times the live heap before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  // A strategy may send signals, and by default this one opens Node's debugger to every program on the machine.
  if (config.STRATEGIES_DIR) process.on('SIGUSR1', () => {});
  const signal = stopSignal();
  const log = await createLogger(config.LOG_LEVEL);
  const [{ startBot }, { inviteLink }] = await Promise.all([import('./bot.js'), import('../discord/registration.js')]);
  const bot = await Promise.race([startBot({ ...config, ...options }, log), signal]);
  if (!bot) process.exit(0);
  log.info(`Ready. Invite the bot with ${inviteLink(bot.applicationId)}`);

  const failure = await Promise.race([signal, bot.failure]);
  await withinGrace(bot.stop());
  if (failure) throw failure;
  log.info('Stopped');
  process.exit(0);
}
