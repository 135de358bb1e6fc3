import { existsSync } from 'node:fs';
import { parse } from 'dotenv';
import { z } from 'zod';
import { warn } from '../cli/output.js';
import { readText } from '../cli/read-text.js';
import { UserError } from '../cli/user-error.js';
import { type BackupSettings, backupSettings } from './backups/settings.js';
import { ignoredLines, ignoredSettings } from './ignored-settings.js';

export const TOKEN_FIX = "copy it from your application's Bot page at https://discord.com/developers/applications";

const wholeNumber = (min: number, max: number, error: string): z.ZodType<number, string> =>
  z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
const port = wholeNumber(0, 65_535, 'must be a port number, such as 3000');

/** Inside double quotes, a `.env` file turns the `\n` and `\r` of a Windows path into control characters. */
const path = z
  .string()
  .regex(
    /^\P{Cc}*$/u,
    'holds a control character, which is what \\n or \\r becomes in double quotes: write the path with forward slashes, as in C:/rps/data',
  );

const link = z
  .string()
  .transform((text) => (/^\w+:/.test(text) ? text : `https://${text}`))
  .pipe(z.httpUrl())
  .refine((url) => !/[\s@]/.test(url.split('/')[2] ?? ''));
const CONTACT_FIX = 'must be an email address or a link, such as https://discord.gg/example';

// No message repeats the value, which may be a secret.
const environment = z
  .object({
    DISCORD_TOKEN: z
      .string()
      .transform((token) => token.replace(/^Bot\s+/i, ''))
      .pipe(z.string().regex(/^[!-~]+$/, `holds characters that no token has: ${TOKEN_FIX}`))
      .optional(),
    DATABASE_URL: path
      .regex(
        /^(sqlite:\/\/(?!:memory:).|postgres(ql)?:\/\/)/,
        'must be sqlite://PATH, with the path of a file, or postgresql://USER:PASSWORD@HOST/DATABASE',
      )
      .default('sqlite://data/rps.sqlite'),
    DISCORD_API_URL: z
      .url({
        protocol: /^https?$/,
        error: 'must be the address of a REST proxy, such as http://127.0.0.1:8081/api, or left out',
      })
      .transform((url) => url.replace(/(\/v10)?\/*$/, ''))
      .optional(),
    CONTACT: z
      .string()
      .max(200, 'must be at most 200 characters')
      .transform((text) => text.replace(/^mailto:/i, ''))
      .pipe(z.union([z.email({ pattern: z.regexes.unicodeEmail }), link], CONTACT_FIX))
      .optional(),
    LOG_LEVEL: z
      .string()
      .toLowerCase()
      .pipe(
        z.enum(
          ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'],
          'must be trace, debug, info, warn, error, fatal or silent',
        ),
      )
      .default('info'),
    PLAYGROUND_PORT: port.default(3000),
    HEALTH_PORT: port.optional(),
    // The platform sets this one, not the host, so a value that is no port number stops nothing.
    PORT: port.optional().catch(undefined),
    BACKUP_DIR: path.optional(),
    BACKUP_KEEP: wholeNumber(1, 10_000, 'must be how many backups to keep, such as 7').optional(),
    STRATEGIES_DIR: path.optional(),
    PICTURES: z.stringbool('must be on or off').optional(),
    SHARD_COUNT: wholeNumber(1, 10_000, 'must be the number of shards, such as 2').optional(),
    SHARD_IDS: z
      .string()
      .regex(/^\d+(\s*,\s*\d+)*$/, 'must be shard numbers with commas between, such as 0,1')
      .transform((ids) => [...new Set(ids.split(',').map(Number))])
      .optional(),
    NODE_ENV: z.string().optional(),
    REQUIRE_VOLUME: z.stringbool('must be on or off').optional(),
  })
  .refine(({ SHARD_IDS, SHARD_COUNT = 0 }) => !Array.isArray(SHARD_IDS) || SHARD_IDS.every((id) => id < SHARD_COUNT), {
    path: ['SHARD_IDS'],
    error: 'needs a SHARD_COUNT that is higher than every id, since ids start at 0',
  });

export const SETTING_NAMES = Object.keys(environment.shape);

export type Config = z.infer<typeof environment> & { backups: BackupSettings };

/** What `startBot` takes. Without `backups` it touches no backup folder, as in the playground. */
export type BotConfig = Omit<Config, 'backups'> & {
  backups?: BackupSettings;
  /** The id of the application that may take the store from another. */
  moveToApplication?: string;
};

/** An empty setting counts as left out. Docker's `--env-file` and some panels pass on the quotes around a value. */
function tidied(settings: NodeJS.Dict<string>): Record<string, string> {
  const entries = Object.entries(settings).map(([name, value = '']) => [
    name,
    value
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .trim(),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export interface CheckedConfig {
  /** Undefined if there are problems. */
  config?: Config;
  /** One sentence for each setting that is wrong. */
  problems: string[];
  /** One sentence for each that has no effect, though it was probably meant to. */
  ignored: string[];
}

/** The environment wins over `.env`. */
export function checkConfig(): CheckedConfig {
  const envFile = existsSync('.env') ? readText('.env', 1_000_000) : '';
  const fromFile = tidied(parse(envFile));
  const given = { ...fromFile, ...tidied(process.env) };
  // The PostgreSQL driver reads these from the environment itself.
  for (const [name, value] of Object.entries(given)) if (/^PG[A-Z_]+$/.test(name)) process.env[name] = value;

  const { data, error } = environment.safeParse(given);
  const ignored = [...ignoredSettings(SETTING_NAMES, given, fromFile), ...ignoredLines(envFile)];
  if (given.PORT && !port.safeParse(given.PORT).success)
    ignored.push('PORT is ignored, so it serves no health check: it must be a port number, such as 8080.');
  return {
    config: data && { ...data, backups: backupSettings(data) },
    problems: error?.issues.map(({ path, message }) => `${path.join('.')} ${message}.`) ?? [],
    ignored,
  };
}

export function loadConfig(): Config {
  const { config, problems, ignored } = checkConfig();
  for (const sentence of ignored) warn(sentence);
  if (!config) throw new UserError(problems.join('\n'));
  return config;
}

export function tokenOf({ DISCORD_TOKEN }: BotConfig): string {
  if (!DISCORD_TOKEN) throw new UserError(`DISCORD_TOKEN is not set: ${TOKEN_FIX} into .env or the environment.`);
  return DISCORD_TOKEN;
}
