import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pino } from 'pino';
import { chromium } from 'playwright-core';
import { LocalDiscord } from '../../src/playground/fake-discord/local-discord.js';
import { servePage } from '../../src/playground/server/server.js';
import { startBot } from '../../src/program/bot.js';
import { INTRODUCTION } from '../../src/program/playground.js';
import { Actor } from '../support/actor.js';
import { TestClock } from '../support/clock.js';

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? `${execFileSync('sh', ['-c', 'command -v chromium'])}`.trim(),
    args: ['--disable-background-networking', '--disable-component-update', '--no-first-run'],
  });

/** The playground in a browser, with people who are moved by a script and not by clicks. */
export async function startShow(viewport: { width: number; height: number }, deviceScaleFactor = 1) {
  const clock = new TestClock();
  const discord = await LocalDiscord.start(clock.now);
  const server = await servePage(discord, 0, INTRODUCTION, async (ms) => clock.skip(ms));
  const folder = mkdtempSync(join(tmpdir(), 'rps-show-'));
  const env = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: discord.apiUrl,
    DATABASE_URL: `sqlite://${folder}/rps.sqlite`,
  };
  const bot = await startBot(env, pino({ level: 'warn' }), clock);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport, deviceScaleFactor });
  await page.goto(server.url);

  const { world } = discord;
  const [channel] = world.channels.values();
  const settle = async () => {
    do await setTimeout(2);
    while (!bot.isIdle());
  };
  const stage = {
    discord,
    clock,
    pressedAt: new Map(),
    typed: [],
    awaitAnswer: ({ answered }) => answered.then(settle),
  };
  const person = (name: string) =>
    new Actor(stage, [...world.users.values()].find((user) => user.name === name) ?? world.addUser(name), channel);
  return {
    page,
    world,
    person,
    async pass(ms: number) {
      clock.skip(ms);
      await settle();
    },
    clear() {
      for (const message of [...world.messages.values()]) world.remove(message);
    },
    /** Waits until the page has drawn what the bot last sent. */
    async drawn() {
      await setTimeout(250);
      await page.evaluate('Promise.all([...document.images].map((image) => image.decode()))');
    },
    async close() {
      await Promise.all([browser.close(), bot.stop()]);
      server.close();
      discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}
