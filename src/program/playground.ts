import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MovableClock } from '../app/clock.js';
import { UserError } from '../cli/user-error.js';
import { LANGUAGES } from '../locales/index.js';
import { archiveIn } from '../playground/fake-discord/archive.js';
import { LocalDiscord } from '../playground/fake-discord/local-discord.js';
import { servePage } from '../playground/server/server.js';
import { sqlitePath } from '../store/open-store.js';
import { type Bot, startBot } from './bot.js';
import { type BotConfig, type Config, loadConfig } from './config.js';
import { createLogger } from './logger.js';
import { stopSignal, withinGrace } from './shutdown.js';

const STORE_FILE = 'data/playground.sqlite';
/** The clock moves in steps, so that a reminder still comes before its deadline. */
const LONGEST_STEP_MS = 60 * 60_000;
const CHANNEL_FILE = 'data/playground.channel';

/** `@other` is the person in the other pane. */
const ideas = [
  { line: '/rps', why: 'Play the bot' },
  { line: '/rps opponent:@other', why: 'Challenge a friend, then answer as them. On a phone, switch "Seen by".' },
  { line: '/rps ai:master first_to:5', why: 'Take on the AI that learns you' },
  { line: '/rps-daily', why: "Work out today's secret rule" },
  { line: '/rps-ladder', why: 'Ten opponents, each with a trick' },
  { line: '/rps opponent:@other pace:slow', why: 'A duel over days. "Skip" above moves the clock on.' },
  { line: '/rps-royale', why: 'Beat the crowd. Bring one in with "Crowd" above, pick a move, and press Start.' },
  { line: '/rps-party', why: 'Everyone picks at once. Add a third person above.' },
  { line: '/rps-tournament', why: 'A knockout for the whole channel' },
  { line: '/rps-admin live-board', why: 'Tick Admin first. The Server menu sets what the bot may do.' },
  { line: '/rps-help', why: 'Everything else. For the welcome, go to the second server and add the bot under Server.' },
];
const languages = Object.fromEntries(Object.values(LANGUAGES).map(({ name, locales }) => [locales[0], name]));
export const INTRODUCTION = { title: 'Rock Paper Scissors', ideas, languages };

export async function playground(config: Config = loadConfig()): Promise<void> {
  const realFile = sqlitePath(config.DATABASE_URL);
  if (realFile && resolve(realFile) === resolve(STORE_FILE)) {
    throw new UserError(`DATABASE_URL names ${STORE_FILE}, which the playground keeps for itself: name another file.`);
  }
  const signal = stopSignal();
  const clock = new MovableClock();
  const discord = await LocalDiscord.start(clock.now);
  let bot: Bot | undefined;
  const skip = async (ms: number): Promise<void> => {
    for (let left = ms; left > 0; left -= LONGEST_STEP_MS) {
      clock.skip(Math.min(left, LONGEST_STEP_MS));
      do await setTimeout(1);
      while (bot && !bot.isIdle());
    }
  };
  // Nothing that belongs to the real bot carries over, and no backups are made.
  const local: BotConfig = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: `sqlite://${STORE_FILE}`,
    LOG_LEVEL: config.LOG_LEVEL === 'info' ? 'warn' : config.LOG_LEVEL,
    PLAYGROUND_PORT: config.PLAYGROUND_PORT,
    PICTURES: config.PICTURES,
    STRATEGIES_DIR: config.STRATEGIES_DIR,
  };
  const page = await servePage(discord, local.PLAYGROUND_PORT, INTRODUCTION, skip).catch(() => {
    throw new UserError(`Port ${local.PLAYGROUND_PORT} is taken or not allowed: set PLAYGROUND_PORT to another.`);
  });
  const saveChannel = archiveIn(CHANNEL_FILE, discord, clock);
  bot = await startBot(local, await createLogger(local.LOG_LEVEL), clock).catch((error: Error) => {
    throw new UserError(error.message.replace('DATABASE_URL', `The playground's file, ${STORE_FILE},`));
  });
  console.log(`The playground is at ${page.url} (Ctrl-C stops it).`);
  await signal;
  await withinGrace(bot.stop());
  saveChannel();
  process.exit(0);
}
