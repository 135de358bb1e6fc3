import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { at, range, sum } from '../../src/game/lists.js';
import { flatten } from '../../src/playground/fake-discord/component-schemas.js';
import type { Interaction } from '../../src/playground/fake-discord/interactions.js';
import { LocalDiscord } from '../../src/playground/fake-discord/local-discord.js';
import { textOf } from '../../src/playground/fake-discord/message-rules.js';
import type { ApiRequest } from '../../src/playground/fake-discord/routes.js';
import type { Channel, Message, User } from '../../src/playground/fake-discord/world.js';

export const ROUND_TRIP_MS = 200;
const SERVERS = 100;
const PATIENCE_MS = 60_000;
/** A quicker press is a double tap, unless it is one move after another. */
const HUMAN_GAP_MS = 510;
const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
const PROGRAMS = {
  /** Another release to measure in the same run: the path of its built checkout. */
  baseline: [resolve(process.env.BASELINE ?? '', 'dist/src/main.js'), 'serve'],
  bot: [pathOf('../../dist/src/main.js'), 'serve'],
  floor: [pathOf('floor.mjs')],
  nineCalls: [pathOf('nine-calls.mjs')],
};

export type Program = keyof typeof PROGRAMS;
export const BOTS: Program[] = process.env.BASELINE ? ['bot', 'baseline'] : ['bot'];

export interface Usage {
  cpuSeconds: number;
  peakMb: number;
  heapMb: number;
  rssMb: number;
  /** With `COUNT_QUERIES`, since the start. */
  queries: Record<'transactions' | 'reads' | 'keys' | 'rows', number>;
}

/** A local Discord in this process, and the program under test in its own. */
export class Rig {
  /** Milliseconds until each interaction's callback, or undefined where there was none. */
  answers: (number | undefined)[] = [];
  requests = 0;
  /** Half of it passes before Discord sees a request, and half before the answer is back. */
  roundTripMs = ROUND_TRIP_MS;
  onRequest = (_request: ApiRequest): void => {};
  private readonly lastPress = new WeakMap<User, { at: number }>();
  readonly channels: Channel[];
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly heartbeat = setInterval(() => {
    for (const id of this.changes.eventNames()) if (id !== 'error') this.changes.emit(id);
  }, 1000);
  private readonly folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  readonly databaseUrl = `sqlite://${this.folder}/rps.sqlite`;
  private child: ChildProcess | undefined;

  constructor(readonly discord: LocalDiscord) {
    this.channels = range(0, SERVERS).map(() => discord.world.addChannel());
    discord.world.on('change', (message) => message && this.changes.emit(message.channel.id));
    discord.intercept = async (request, proceed) => {
      this.requests += 1;
      if (this.roundTripMs > 0) await setTimeout(this.roundTripMs / 2);
      this.onRequest(request);
      const response = proceed();
      return this.roundTripMs > 0 ? setTimeout(this.roundTripMs / 2, response) : response;
    };
  }

  static async create(now = Date.now): Promise<Rig> {
    return new Rig(await LocalDiscord.start(now));
  }

  async launch(program: Program, settings: Record<string, string> = {}): Promise<void> {
    await this.stop();
    const { token, apiUrl } = this.discord;
    const env = {
      DISCORD_TOKEN: token,
      DISCORD_API_URL: apiUrl,
      DATABASE_URL: this.databaseUrl + (program === 'baseline' ? '-baseline' : ''),
    };
    const flags = ['--expose-gc', '--import', pathOf('probe.mjs')];
    this.child = spawn(process.execPath, [...flags, ...PROGRAMS[program]], {
      cwd: this.folder,
      env: { ...env, ...settings },
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    await new Promise((ready) => this.child?.stdout?.on('data', (text) => `${text}`.includes('Ready') && ready(text)));
    this.answers = [];
    this.requests = 0;
  }

  async usage(afterCollecting = false): Promise<Usage> {
    if (!this.child) throw new Error('Nothing is running.');
    this.child.send(afterCollecting);
    return (await once(this.child, 'message'))[0];
  }

  /** Resident memory of the program and of any process that it has started. It needs Linux. */
  residentMb(pid = this.child?.pid): number {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
    const children = execFileSync('ps', ['-e', '-o', 'ppid=,pid='], { encoding: 'utf8' }).matchAll(
      new RegExp(`^ *${pid} +(\\d+)`, 'gm'),
    );
    return own + sum([...children].map(([, child]) => this.residentMb(Number(child))));
  }

  async close(): Promise<void> {
    await this.stop();
    clearInterval(this.heartbeat);
    this.discord.close();
    rmSync(this.folder, { recursive: true });
  }

  async answered(interaction: Interaction): Promise<Interaction> {
    this.answers.push(await interaction.answered);
    return interaction;
  }

  /** Waits until what the bot does in a channel makes `find` succeed. */
  async until<T>(channel: Channel, find: () => T | undefined | false): Promise<T> {
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let found = find(); performance.now() < giveUpAt; found = find()) {
      if (found) return found;
      await once(this.changes, channel.id);
    }
    throw new Error('The bot never answered.');
  }

  async press(user: User, message: Message, label: string): Promise<Interaction> {
    const last = this.lastPress.get(user);
    // Under load a timer can fire early.
    while (last && performance.now() < last.at + HUMAN_GAP_MS)
      await setTimeout(last.at + HUMAN_GAP_MS - performance.now());
    const id = flatten(message.components).find((found) => found.label === label)?.custom_id ?? '';
    const interaction = this.discord.actions.press(user, message, id);
    this.lastPress.set(user, { at: performance.now() });
    return this.answered(interaction);
  }

  channelFor(index: number): Channel {
    return at(this.channels, index % SERVERS);
  }

  /** Another channel in one of the servers. Discord rations followups by the channel. */
  newChannelFor(index: number): Channel {
    return this.discord.world.addChannel('server', { guildId: this.channelFor(index).guildId });
  }

  private async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill()) await once(child, 'exit');
  }
}

export const showing = (text: string, ...messages: (Message | undefined)[]): Message | undefined =>
  messages.find((message) => message && textOf(message).includes(text));

/** With text or a picture, and not only a deferral. */
export const hasAnswer = ({ original, followUps }: Interaction): boolean =>
  [original, ...followUps].some((message) => message && (textOf(message) || message.files.length > 0));
