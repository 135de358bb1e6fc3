import { setTimeout } from 'node:timers/promises';
import { range } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { textOf } from '../../src/playground/fake-discord/message-rules.js';
import type { Channel, Message, User } from '../../src/playground/fake-discord/world.js';
import { createPostgres } from '../../test/support/postgres-server.js';
import { median, percentile, printTable, ratio } from '../report.js';
import { newPair, playDuel } from './duel.js';
import { Rig, ROUND_TRIP_MS } from './rig.js';

const MOVES = ['Rock', 'Paper', 'Scissors'];
const PICKS_A_SECOND = 200;
const ROUND_MS = 20_000;
const DUEL_EVERY_MS = 500;

/** One royale in a channel of its own. Everyone starts with five hearts, so nobody goes out while it is measured. */
class Royale {
  private readonly channel: Channel;
  private readonly players: User[];
  private readonly random = seededRandom(1);
  private message: Message | undefined;
  /** When each call about its channel left the bot. */
  readonly calls: { method: string; sentAt: number }[] = [];
  lastPickAt = 0;

  constructor(
    private readonly rig: Rig,
    size: number,
  ) {
    const { world } = rig.discord;
    this.channel = rig.newChannelFor(0);
    this.players = range(0, size).map((index) => world.addUser(`Player ${index}`));
    rig.onRequest = ({ method, path }) => {
      if (path.includes(this.channel.id)) this.calls.push({ method, sentAt: performance.now() - ROUND_TRIP_MS / 2 });
    };
  }

  /** Plays the lobby, and starts the second round. */
  async start(seconds: number): Promise<void> {
    const { rig } = this;
    const [organiser] = this.players as [User];
    await rig.answered(rig.discord.actions.run(organiser, this.channel, 'rps-royale', { hearts: 5, seconds }));
    const lobby = await this.nextMessage();
    await this.pick();
    await rig.press(organiser, lobby, 'Start');
    await this.nextMessage();
  }

  async cancel(): Promise<void> {
    const [organiser] = this.players as [User];
    const { original } = await this.rig.press(organiser, this.message as Message, 'Cancel');
    await this.rig.press(organiser, original as Message, 'Confirm');
    this.rig.discord.world.remove(await this.nextMessage());
  }

  /** Waits until a new message has taken the last one's place. */
  async nextMessage(): Promise<Message> {
    const isNext = (message: Message): boolean =>
      message.channel === this.channel && !message.onlyFor && message !== this.message;
    const { messages } = this.rig.discord.world;
    this.message = await this.rig.until(this.channel, () => [...messages.values()].find(isNext));
    await this.rig.until(this.channel, () => ![...messages.values()].some(isNext));
    return this.message;
  }

  /** The picks are spread evenly over the time. Gives how long each took to be answered, or Infinity if it was not. */
  pick(overMs = (1000 * this.players.length) / PICKS_A_SECOND, sitOut = 0): Promise<number[]> {
    const { rig, message } = this;
    const pickers = this.players.slice(sitOut);
    return Promise.all(
      pickers.map(async (player, index) => {
        await setTimeout((overMs * index) / pickers.length);
        this.lastPickAt = performance.now();
        const press = await rig.press(player, message as Message, MOVES[Math.floor(this.random() * 3)] ?? '');
        const isConfirmed = press.original && textOf(press.original).includes('You picked');
        rig.discord.world.messages.delete(press.original?.id ?? '');
        return (isConfirmed && (await press.answered)) || Infinity;
      }),
    );
  }
}

/** Starts a duel in another server twice a second until `work` is done. Gives how many began, and how many were refused. */
async function duelsDuring(rig: Rig, work: Promise<unknown>): Promise<[number, number]> {
  const duels: Promise<boolean>[] = [];
  const timer = setInterval(() => duels.push(playDuel(rig, newPair(rig, 1 + (duels.length % 99), 500))), DUEL_EVERY_MS);
  await work.finally(() => clearInterval(timer));
  return [duels.length, (await Promise.all(duels)).filter((wasPlayed) => !wasPlayed).length];
}

/** Over the same number of picks at the same rate, so that only the crowd's size differs. It includes the closes. */
async function cpuPerPick(rig: Rig, size: number, picks: number): Promise<number> {
  let cpuSeconds = 0;
  for (let made = 0; made < picks; ) {
    const royale = new Royale(rig, size);
    await royale.start(60);
    const before = await rig.usage();
    for (let round = 0; round < 4 && made < picks; round++, made += size) {
      await royale.pick();
      await royale.nextMessage();
    }
    cpuSeconds += (await rig.usage()).cpuSeconds - before.cpuSeconds;
    await royale.cancel();
  }
  return cpuSeconds / picks;
}

async function measure(databaseUrl?: string): Promise<(string | number)[]> {
  const rig = await Rig.create();
  await rig.launch('bot', databaseUrl ? { DATABASE_URL: databaseUrl } : {});

  const crowd = new Royale(rig, 2000);
  await crowd.start(ROUND_MS / 1000);
  const picking = crowd.pick();
  const [duels, refused] = await duelsDuring(rig, picking);
  const times = await picking;
  await crowd.nextMessage();
  // One player sits out, so the round lasts its whole time, and the count changes all the way through.
  const from = crowd.calls.length;
  await crowd.pick(ROUND_MS - 2000, 1);
  await crowd.nextMessage();
  const calls = crowd.calls.length - from;
  await crowd.cancel();

  const [few, many] = [await cpuPerPick(rig, 200, 4000), await cpuPerPick(rig, 2000, 4000)];

  const full = new Royale(rig, 5000);
  await full.start(60);
  await full.pick();
  await full.nextMessage();
  const closeMs = (full.calls.findLast(({ method }) => method === 'POST')?.sentAt ?? Infinity) - full.lastPickAt;
  await rig.close();
  return [
    times.filter(Number.isFinite).length,
    ratio(median(times), ROUND_TRIP_MS),
    ratio(percentile(times, 0.99), ROUND_TRIP_MS),
    `${refused} of ${duels}`,
    calls,
    ratio(many, few),
    ratio(closeMs, ROUND_TRIP_MS),
  ];
}

export async function benchRoyale(): Promise<void> {
  const onSqlite = await measure();
  const postgres = await createPostgres();
  postgres.start();
  const onPostgres = await measure(`${postgres.url}/postgres`).finally(postgres.remove);
  const measures = [
    'Of 2,000 picks in 10 seconds, confirmed in time',
    'Median answer, in round trips',
    '99th percentile, in round trips',
    'Duels in other servers that were told "busy" meanwhile',
    'Calls in a 20-second round, besides the answers',
    'CPU for a pick among 2,000, against one among 200',
    'From the last of 5,000 picks until the next message is sent, in round trips',
  ];
  printTable('A royale', [
    ['Measure', 'SQLite', 'PostgreSQL'],
    ...measures.map((name, index) => [name, onSqlite[index] ?? '', onPostgres[index] ?? '']),
  ]);
}
