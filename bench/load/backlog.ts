/** The bot runs in this process here, so that its clock can be moved on to the moment when everything is due. */

import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { pino } from 'pino';
import { MovableClock } from '../../src/app/clock.js';
import { range } from '../../src/game/lists.js';
import type { Channel, Message, User } from '../../src/playground/fake-discord/world.js';
import { startBot } from '../../src/program/bot.js';
import { median, millisecondsOf, printTable, ratio } from '../report.js';
import { Rig, ROUND_TRIP_MS, showing } from './rig.js';

const MINUTE_MS = 60_000;
const DUELS = 500;
const SERVERS = 500;
const ALLOWED_RATE = 45;

interface Running {
  rig: Rig;
  clock: MovableClock;
  /** When each call on the bot's own token arrived. */
  calls: number[];
  idle(): Promise<void>;
}

async function withBot<T>(work: (running: Running) => Promise<T>): Promise<T> {
  const clock = new MovableClock();
  const rig = await Rig.create(clock.now);
  // Only the set-up goes without it.
  rig.roundTripMs = 0;
  const env = { DISCORD_TOKEN: rig.discord.token, DISCORD_API_URL: rig.discord.apiUrl, DATABASE_URL: rig.databaseUrl };
  const bot = await startBot({ ...env, LOG_LEVEL: 'warn', PLAYGROUND_PORT: 0 }, pino({ level: 'warn' }), clock);
  const calls: number[] = [];
  rig.onRequest = ({ path }) => path.startsWith('/channels') && calls.push(performance.now());
  const idle = async (): Promise<void> => {
    do await setTimeout(10);
    while (!bot.isIdle());
  };
  try {
    return await work({ rig, clock, calls, idle });
  } finally {
    await bot.stop();
    await rig.close();
  }
}

const busiestSecond = (calls: number[]): number =>
  Math.max(...calls.map((start) => calls.filter((time) => time >= start && time < start + 1000).length));

async function open(rig: Rig, channel: Channel, command: string, values = {}): Promise<{ card: Message; user: User }> {
  const user = rig.discord.world.addUser('Player');
  const opened = await rig.answered(rig.discord.actions.run(user, channel, command, values));
  return {
    user,
    card: await rig.until(channel, () => showing('Expires', opened.original) ?? showing('Starts', opened.original)),
  };
}

async function pingBesideBacklog({ rig, clock, calls, idle }: Running): Promise<(string | number)[][]> {
  const { world } = rig.discord;
  const accept = (card: Message): Promise<unknown> => rig.press(world.addUser('Other'), card, 'Accept');
  const busy = range(0, DUELS / 10).map(() => rig.newChannelFor(0));
  await pLimit(50).map(range(0, DUELS), async (index) =>
    accept((await open(rig, busy[index % busy.length] as Channel, 'rps', { open: true })).card),
  );
  // These challengers will be away when they are accepted, so each is pinged at once.
  const waiting = await Promise.all(
    range(0, 20).map(() => open(rig, rig.newChannelFor(1), 'rps', { open: true, pace: 'slow' })),
  );
  await idle();
  rig.roundTripMs = ROUND_TRIP_MS;
  const timePings = async (lot: typeof waiting): Promise<number[]> => {
    const times: number[] = [];
    for (const { card, user } of lot) {
      const isPinged = (): boolean => [...world.messages.values()].some(({ pings }) => pings.includes(user.id));
      times.push(await millisecondsOf(() => Promise.all([accept(card), rig.until(card.channel, isPinged)])));
      await setTimeout(Math.random() * 1000);
    }
    return times;
  };
  // Every token is now dead, so each duel needs a post and an edit through its channel.
  clock.skip(16 * MINUTE_MS);
  const sameChannelAs = await timePings(waiting.slice(0, 10));
  const madeMeanwhile = calls.length;
  await idle();
  const [made, quiet] = [calls.length, await timePings(waiting.slice(10))];
  return [
    ['Calls in the backlog, and those made by the last ping', `${made}, ${madeMeanwhile}`, ''],
    ['Median ping, ms', median(sameChannelAs).toFixed(0), median(quiet).toFixed(0)],
    ['Slowest ping, ms', Math.max(...sameChannelAs).toFixed(0), Math.max(...quiet).toFixed(0)],
    ['Calls in the busiest second', busiestSecond(calls), ''],
  ];
}

async function checkIns({ rig, clock, calls, idle }: Running): Promise<(string | number)[]> {
  await pLimit(50).map(range(0, SERVERS), async () => {
    const { card, user } = await open(rig, rig.discord.world.addChannel(), 'rps-tournament', { starts: '15m' });
    await rig.press(user, card, 'Join');
  });
  await idle();
  rig.roundTripMs = ROUND_TRIP_MS;
  const startedAt = performance.now();
  clock.skip(5 * MINUTE_MS);
  await idle();
  const seconds = (Math.max(...calls) - startedAt) / 1000;
  return [calls.length, seconds.toFixed(1), ratio(seconds, SERVERS / ALLOWED_RATE), busiestSecond(calls)];
}

export async function benchBacklog(): Promise<void> {
  printTable("From Accept until another server's ping", [
    ['Measure', 'Beside a backlog', 'Quiet'],
    ...(await withBot(pingBesideBacklog)),
  ]);
  printTable(`Check-ins in ${SERVERS} servers at once`, [
    ['Posts', 'Seconds', `Ratio to ${ALLOWED_RATE} a second`, 'Calls in the busiest second'],
    await withBot(checkIns),
  ]);
}
