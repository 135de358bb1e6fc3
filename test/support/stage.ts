import { setTimeout } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { ImageRenderer } from '../../src/discord/images/renderer.js';
import { seededRandom } from '../../src/game/random.js';
import { type Interceptor, LocalDiscord } from '../../src/playground/fake-discord/local-discord.js';
import { textOf } from '../../src/playground/fake-discord/message-rules.js';
import { MEMBER_PERMISSIONS } from '../../src/playground/fake-discord/world.js';
import { backupSettings } from '../../src/program/backups/settings.js';
import { type Bot, startBot } from '../../src/program/bot.js';
import { Actor } from './actor.js';
import { TestClock } from './clock.js';
import { databaseUrl } from './databases.js';
import { openApiProblem } from './openapi.js';
import { isPseudo, speakPseudo, translateBack, untranslated } from './pseudo-language.js';

if (isPseudo) speakPseudo();

export { textOf };
export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** A local Discord with people in it. Every test on one also checks the rules that always hold. */
export class Stage {
  readonly bots: Bot[] = [];
  readonly log: string[] = [];
  readonly requests: { method: string; path: string; body: unknown; status: number; code?: number }[] = [];
  /** Set by tests that make things fail on purpose. */
  expectsErrors = false;
  allowsUnanswered = false;
  /** The other tests open stores and run programs whose words we cannot know. */
  looksForEnglish = isPseudo && expect.getState().testPath.includes('scenarios');
  fault: Interceptor = (_request, proceed) => proceed();
  readonly channel;
  readonly ann: Actor;
  readonly bob: Actor;
  readonly cat: Actor;
  readonly admin: Actor;
  /** What people have typed, which no language changes. */
  readonly typed: string[] = [];
  /** By user id. */
  readonly pressedAt = new Map<string, number>();
  private readonly shown: string[] = [];
  private readonly problems: string[] = [];
  private readonly tokens: string[] = [];
  private readonly dice = seededRandom(1);
  private lastRequestAt = 0;

  constructor(
    readonly discord: LocalDiscord,
    readonly clock: TestClock,
    readonly databaseUrl: string,
  ) {
    this.channel = discord.world.addChannel();
    [this.ann, this.bob, this.cat] = ['Ann', 'Bob', 'Cat'].map((name) => this.person(name));
    this.admin = this.person('Dee', { permissions: MEMBER_PERMISSIONS | PermissionFlagsBits.ManageGuild });
    discord.intercept = async (request, proceed) => {
      if (isPseudo && !request.path.includes('/commands')) this.shown.push(...translateBack(request.body));
      const response = await this.fault(request, proceed);
      const { code, errors } = response.body ?? {};
      const problem = [50035, 50006, 50109].includes(code) && errors ? JSON.stringify(errors) : openApiProblem(request);
      if (problem) this.problems.push(problem);
      this.requests.push({ ...request, status: response.status, code });
      this.lastRequestAt = performance.now();
      return response;
    };
  }

  get env() {
    return { DISCORD_TOKEN: this.discord.token, DISCORD_API_URL: this.discord.apiUrl, DATABASE_URL: this.databaseUrl };
  }

  get app() {
    return this.bots[0].app;
  }

  get place() {
    return `g${this.channel.guildId}`;
  }

  get guild() {
    return this.discord.world.guilds.get(this.channel.guildId);
  }

  get public() {
    return [...this.discord.world.messages.values()].filter(({ onlyFor }) => !onlyFor);
  }

  get card() {
    return this.public.at(-1);
  }

  get pings() {
    return this.public.flatMap(({ pings }) => pings);
  }

  person(name: string, more = {}) {
    this.typed.push(name);
    return new Actor(this, this.discord.world.addUser(name, more), this.channel);
  }

  crowd(size: number, name = (index: number) => `Player ${index + 1}`) {
    return Array.from({ length: size }, (_, index) => this.person(name(index)));
  }

  async startBot(settings = {}) {
    const log = pino({ level: 'debug' }, { write: (line) => this.log.push(line) });
    const config = { ...this.env, ...settings };
    // A bot in this process makes backups only where a test names a folder.
    const backups = config.BACKUP_DIR && backupSettings(config);
    this.bots.push(await startBot({ ...config, backups }, log, this.clock, this.dice));
    await this.settle();
  }

  async stopBots() {
    await Promise.all(this.bots.splice(0).map((bot) => bot.stop()));
  }

  async restart(downMs = 0) {
    await this.stopBots();
    this.clock.skip(downMs);
    await this.startBot();
  }

  async pass(ms: number) {
    this.clock.skip(ms);
    await this.settle();
  }

  async awaitAnswer(interaction) {
    this.tokens.push(interaction.token);
    const ms = await interaction.answered;
    if (ms === undefined && !this.allowsUnanswered) this.problems.push('An interaction went unanswered');
    await this.settle();
  }

  /** A bot in another process is taken to be done when it has gone quiet. */
  async settle() {
    const isIdle = () =>
      this.bots.length > 0 ? this.bots.every((bot) => bot.isIdle()) : performance.now() - this.lastRequestAt > 250;
    do await setTimeout(1);
    while (!isIdle());
  }

  async finish() {
    await this.stopBots();
    this.discord.close();
    const log = this.log.join('');
    expect(this.problems).toEqual([]);
    const names = [...this.discord.world.users.values()].flatMap(({ name, username }) => [name, username]);
    if (this.looksForEnglish) expect(untranslated(this.shown, [...names, ...this.typed])).toEqual([]);
    expect([this.discord.token, ...this.tokens].filter((token) => log.includes(token))).toEqual([]);
    expect([...this.discord.world.messages.values()].map(textOf).join('\n')).not.toMatch(/undefined|NaN|\{\w+\}/);
    expect(log).not.toMatch(/\b(rock|paper|scissors)\b/i);
    if (!this.expectsErrors) expect(this.log.filter((line) => line.includes('"level":50'))).toEqual([]);
  }
}

export async function emptyStage(url?: string) {
  const clock = new TestClock();
  const stage = new Stage(await LocalDiscord.start(clock.now), clock, url ?? (await databaseUrl()));
  onTestFinished(() => stage.finish());
  return stage;
}

/** The real bot in this process, on a fresh database. */
export async function stageWithBot(url?: string, settings = {}) {
  const stage = await emptyStage(url);
  // A Wednesday morning in mid-month, so that no day, week or month rolls over by itself.
  stage.clock.skip(Date.UTC(2031, 0, 15, 6) - Date.now());
  await stage.startBot(settings);
  return stage;
}

export async function startDuel(first: Actor, second: Actor, options = {}) {
  await first.run('rps', { opponent: second.id, first_to: 1, ...options });
  const card = second.withButton('Accept');
  await second.press('Accept');
  return card;
}

export async function playRound(first: Actor, move: string, second: Actor, reply: string) {
  await first.press(move);
  await second.press(reply);
}

/** A whole duel of one round. Returns its card. */
export async function beat(winner: Actor, loser: Actor, options = {}) {
  const card = await startDuel(winner, loser, options);
  await playRound(winner, 'Paper', loser, 'Rock');
  return card;
}

export async function forfeit(actor: Actor, message = actor.withButton('Forfeit')) {
  await actor.press('Forfeit', message);
  return actor.press('Confirm');
}

export async function confirmed(actor: Actor, path: string) {
  await actor.run(path);
  return actor.press('Confirm');
}

export async function exportOf(actor: Actor) {
  await actor.run('rps-me export');
  return JSON.parse(`${actor.private.files[0].data}`);
}

/** Long enough for whoever is untold to be pinged, and then for a whole turn. */
export async function runOutOfTime(stage: Stage, turnMs = 2 * MINUTE) {
  await stage.pass(31_000);
  await stage.pass(turnMs);
}

export const turnPings = (stage: Stage) => stage.public.filter((message) => /your pick in/.test(textOf(message)));

export const deadlineIn = (message) => Number(/<t:(\d+):R>/.exec(textOf(message))?.[1]) * 1000;

export const isPost = ({ method, path }) => method === 'POST' && path.startsWith('/channels');

/** The player card as text, as it comes when there is no picture. */
export function statsText(actor: Actor, options = {}) {
  const draw = vi.spyOn(ImageRenderer.prototype, 'draw').mockResolvedValue(undefined);
  return actor.run('rps-stats', options).finally(() => draw.mockRestore());
}
