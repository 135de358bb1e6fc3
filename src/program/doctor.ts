import { type APIApplication, DefaultRestOptions, OAuth2Scopes, REST } from 'discord.js';
import { commandsWith } from '../../commands/strategies.js';
import type { Bout } from '../app/opponents/bout.js';
import { Strategies } from '../app/opponents/strategies.js';
import type { Result } from '../app/result.js';
import { UserError } from '../cli/user-error.js';
import { watchRateLimits } from '../discord/gateway/rate-limits.js';
import {
  allowsUserInstall,
  commandsToRegister,
  fetchApplication,
  fetchCommands,
  inviteLink,
  userInstallLink,
} from '../discord/registration.js';
import { MAX_ROUNDS } from '../game/match/match.js';
import { chosenAi } from '../game/match/seat.js';
import type { BuiltInName } from '../game/rules/rulesets.js';
import { BatchingStore } from '../store/batching-store.js';
import { findDamage } from '../store/damage.js';
import { FORMAT_VERSION } from '../store/format.js';
import type { Identity } from '../store/host-records.js';
import { readIdentity } from '../store/identity.js';
import { secretKey } from '../store/keys.js';
import { findStore, openDatabase } from '../store/open-store.js';
import type { DamagedRecordError } from '../store/store.js';
import { refuseLostStore, refuseOtherApplication } from './bot-store.js';
import { type Config, checkConfig, tokenOf } from './config.js';
import { discordFailure } from './discord-failure.js';
import { type ChannelCheck, checkChannel } from './doctor-channel.js';
import { report } from './doctor-report.js';
import { checkId } from './host-commands.js';
import { drawsPictures, PICTURES_OFF_FOR_MEMORY } from './pictures.js';
import { storeFailure } from './store-failure.js';
import { findStrategies } from './strategies-folder.js';
import { requireVolumes } from './volumes.js';

/** How long to wait out rate limits, in all, before reporting them. */
const PATIENCE_MS = 5000;
const CHANNEL_PATIENCE_MS = 30_000;
const DAMAGE_SHOWN = 20;
const FIX_SECRET =
  "Bans and blocks cannot be checked without it, so play is refused wherever one may hold. It never changes, so copy its value from any backup. With none, run DELETE FROM keyv WHERE key = 'secret/hashes' OR key LIKE 'hold/%' OR key LIKE 'held/%' OR key LIKE 'banned/%'; and then ban and block again.";

function reportDamage(damaged: DamagedRecordError[]): void {
  for (const { key, kind, message } of damaged.slice(0, DAMAGE_SHOWN)) {
    // Without these, player numbers would be given out twice, a person's results would lose their owner, or the
    // puzzles would change.
    const fix = ['place', 'player', 'profile', 'secret'].includes(kind)
      ? 'Correct its JSON in the keyv table, or restore a backup.'
      : `Correct its JSON, restore a backup, or give it up with: DELETE FROM keyv WHERE key = '${key.name}';`;
    report('problem', `${message} It is ${key.name}. ${key.name === secretKey('hashes').name ? FIX_SECRET : fix}`);
  }
  if (damaged.length > DAMAGE_SHOWN) report('problem', `${damaged.length - DAMAGE_SHOWN} more records are damaged.`);
}

/** Gives the application that the store belongs to, if it has one. */
async function checkStore(config: Config, mayWrite: boolean): Promise<Identity['application']> {
  const { DATABASE_URL, backups } = config;
  try {
    requireVolumes(config);
    await refuseLostStore(DATABASE_URL, backups.folder);
    const { exists, location, obstacle, warning } = await findStore(DATABASE_URL);
    if (warning) report('note', warning);
    if (!exists) {
      if (obstacle) throw obstacle;
      report(
        'note',
        `There is no store at ${location} yet: "rps-bot serve" creates it. If you expected one, check DATABASE_URL and the working folder.`,
      );
      return undefined;
    }
    const database = await openDatabase(DATABASE_URL);
    // Not `openStore`, which would migrate it.
    const store = new BatchingStore(database);
    const [{ format, damaged }, identity] = await (mayWrite ? store.check() : Promise.resolve())
      .then(() => Promise.all([findDamage(database), database.read(readIdentity)]))
      .finally(() => store.close());
    report('ok', `The store at ${location} can be read${mayWrite ? ' and written' : ''}.`);
    if (format < FORMAT_VERSION)
      report(
        'note',
        `The store is in format ${format}: "rps-bot serve" upgrades it to ${FORMAT_VERSION} when it starts.`,
      );
    reportDamage(damaged);
    return identity?.application;
  } catch (error) {
    report('problem', storeFailure(error).message);
    return undefined;
  }
}

async function checkFonts(): Promise<void> {
  const { extraFamiliesFor } = await import('../discord/images/fonts.js');
  const samples = { Japanese: 'あ', Korean: '한', Chinese: '汉' };
  const missing = Object.entries(samples).flatMap(([name, sample]) => (extraFamiliesFor(sample) ? [] : name));
  if (missing.length === 0) return report('ok', 'There are fonts for pictures in every language.');
  report(
    'note',
    `No font here draws ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(missing)}, so pictures in those languages go as text: install Noto Sans CJK, which on Debian is fonts-noto-cjk.`,
  );
}

/** Gives the names that the bot will offer. */
async function checkStrategies(config: Config): Promise<string[]> {
  try {
    const { files, names, problems } = findStrategies(config);
    for (const problem of problems) report('problem', problem);
    if (config.STRATEGIES_DIR && names.length + problems.length === 0)
      report('note', 'STRATEGIES_DIR holds no .mjs, .cjs or .js file.');
    for (const name of names) {
      const tryOn = (rules: BuiltInName, verdict: 'problem' | 'note'): Promise<Result<Bout>> =>
        new Strategies(files, ({ message }) => report(verdict, `On ${rules} rules, ${message}`)).bout({
          names: [chosenAi(name), 'random'],
          rules,
          rounds: MAX_ROUNDS,
        });
      if (!(await tryOn('classic', 'problem')).ok) continue;
      report('ok', `The strategy ${name} plays.`);
      await tryOn('lizard-spock', 'note');
    }
    return names;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    report('problem', error.message);
    return [];
  }
}

function checkInvites(application: APIApplication): void {
  const { integration_types_config, install_params, bot_require_code_grant, bot_public } = application;
  const scopes = (integration_types_config?.[0]?.oauth2_install_params ?? install_params)?.scopes;
  if (scopes && !scopes.includes(OAuth2Scopes.Bot)) {
    report(
      'note',
      'Discord\'s "Add App" button installs the commands without the bot user, so tournaments cannot run there: add the bot scope under Guild Install on the Installation page of the Developer Portal.',
    );
  }
  if (bot_require_code_grant) {
    report(
      'note',
      'Invite links fail while "Requires OAuth2 Code Grant" is on: turn it off on the Bot page of the Developer Portal.',
    );
  }
  if (bot_public === false) {
    report(
      'note',
      'The bot is private, so only its owner can add it to a server: to let others, turn on Public Bot on the Bot page of the Developer Portal.',
    );
  }
}

function checkDuties(
  { bot_public, privacy_policy_url, terms_of_service_url }: APIApplication,
  { CONTACT }: Config,
): void {
  if (bot_public === false) return;
  const where = 'and put its address on the General Information page of the Developer Portal';
  if (!CONTACT) report('note', 'The bot is public, and its players have nobody to write to: set CONTACT.');
  if (!privacy_policy_url)
    report('note', `The bot is public, and has no privacy policy: publish docs/privacy.md, ${where}.`);
  if (!terms_of_service_url) report('note', `The bot is public, and has no terms: publish docs/terms.md, ${where}.`);
}

async function checkApplication(rest: REST, application: APIApplication, strategies: string[]): Promise<void> {
  if (commandsToRegister(await fetchCommands(rest, application), application, commandsWith(strategies))) {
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
  } else report('ok', 'No Interactions Endpoint URL is set.');
}

async function checkDiscord(
  config: Config,
  strategies: string[],
  storeOwner: Identity['application'],
  channel?: ChannelCheck,
): Promise<void> {
  let waitedMs = 0;
  try {
    const rest = new REST({
      ...(config.DISCORD_API_URL && { api: config.DISCORD_API_URL }),
      makeRequest: watchRateLimits(DefaultRestOptions.makeRequest, () => {}),
      rejectOnRateLimit: ({ retryAfter }) => {
        waitedMs += retryAfter;
        return waitedMs > PATIENCE_MS;
      },
    }).setToken(tokenOf(config));
    const application = await fetchApplication(rest);
    report('ok', `Discord accepts the token, which belongs to ${application.name}.`);
    refuseOtherApplication(storeOwner, application);
    await checkApplication(rest, application, strategies);
    checkInvites(application);
    checkDuties(application, config);
    // Five posts in a row can meet a channel's ordinary limit, which is worth waiting out.
    waitedMs = -CHANNEL_PATIENCE_MS;
    if (channel) await checkChannel(config, rest, application.bot?.id ?? application.id, channel);
    console.log(`\nInvite the bot with ${inviteLink(application.id)}`);
    if (allowsUserInstall(application)) console.log(`Add it to an account with ${userInstallLink(application.id)}`);
  } catch (error) {
    report('problem', discordFailure(error, config).message);
  }
}

export async function doctor({ channel, keep = false }: { channel?: string; keep?: boolean }): Promise<void> {
  if (channel !== undefined) checkId(channel, 'channel');
  else if (keep) throw new UserError('--keep needs --channel ID.');
  const { config, problems, ignored } = checkConfig();
  for (const sentence of ignored) report('note', sentence);
  for (const problem of problems) report('problem', problem);
  if (!config) return;
  if (ignored.length === 0) report('ok', 'The settings are well formed.');
  const storeOwner = await checkStore(config, channel === undefined);
  if (drawsPictures(config)) await checkFonts();
  else if (config.PICTURES === undefined) report('note', PICTURES_OFF_FOR_MEMORY);
  const channelCheck = channel === undefined ? undefined : { channelId: channel, keep };
  await checkDiscord(config, await checkStrategies(config), storeOwner, channelCheck);
}
