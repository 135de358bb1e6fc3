import { type APIApplication, REST } from 'discord.js';
import { commands } from '../../commands/index.js';
import { paint } from '../cli/output.js';
import { allowsUserInstall, commandsToRegister, fetchApplication, inviteLink } from '../discord/registration.js';
import { openStore } from '../store/open-store.js';
import { type Config, checkConfig, tokenOf } from './config.js';
import { discordFailure } from './discord-failure.js';
import { storeFailure } from './store-failure.js';

const MARKS = { ok: paint('green', 'ok     '), note: paint('yellow', 'note   '), problem: paint('red', 'problem') };

/** A note is something that the bot can run without. */
function report(verdict: keyof typeof MARKS, text: string): void {
  console.log(`${MARKS[verdict]}  ${text}`);
  if (verdict === 'problem') process.exitCode = 1;
}

async function checkStore({ DATABASE_URL }: Config): Promise<void> {
  try {
    const store = await openStore(DATABASE_URL);
    await store.check().finally(() => store.close());
    report('ok', 'The store can be read and written.');
  } catch (error) {
    report('problem', storeFailure(error).message);
  }
}

async function checkApplication(rest: REST, application: APIApplication): Promise<void> {
  if (await commandsToRegister(rest, application, commands)) {
    report(
      'note',
      'The registered commands are missing or out of date: "rps-bot serve" registers them when it starts.',
    );
  } else report('ok', 'The registered commands are up to date.');

  if (allowsUserInstall(application)) report('ok', 'User install is on.');
  else {
    report(
      'note',
      'User install is off, so nobody can play in their own DMs: tick User Install on the Installation page of the Developer Portal, and restart the bot.',
    );
  }

  if (application.interactions_endpoint_url) {
    report(
      'problem',
      'An Interactions Endpoint URL takes every interaction away from the gateway: clear it on the General Information page of the Developer Portal.',
    );
  } else report('ok', 'Interactions arrive on the gateway.');
}

async function checkDiscord(config: Config): Promise<void> {
  try {
    const rest = new REST(config.DISCORD_API_URL ? { api: config.DISCORD_API_URL } : {}).setToken(tokenOf(config));
    const application = await fetchApplication(rest);
    report('ok', `Discord accepts the token, which belongs to ${application.name}.`);
    await checkApplication(rest, application);
    console.log(`\nInvite the bot with ${inviteLink(application.id)}`);
  } catch (error) {
    report('problem', discordFailure(error, config).message);
  }
}

export async function doctor(): Promise<void> {
  const config = checkConfig();
  if (Array.isArray(config)) {
    for (const problem of config) report('problem', problem);
    return;
  }
  report('ok', 'The settings are well formed.');
  await checkStore(config);
  await checkDiscord(config);
}
