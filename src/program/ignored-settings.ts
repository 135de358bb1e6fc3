/** A setting that is nearly right has no effect, and its host would think that it has. */

import { statSync } from 'node:fs';
import { closest, distance } from 'fastest-levenshtein';

/** What other bots call the same things. */
const OTHER_NAMES: Record<string, string> = {
  TOKEN: 'DISCORD_TOKEN',
  BOT_TOKEN: 'DISCORD_TOKEN',
  DISCORD_BOT_TOKEN: 'DISCORD_TOKEN',
  DB_URL: 'DATABASE_URL',
  POSTGRES_URL: 'DATABASE_URL',
  BACKUP_PATH: 'BACKUP_DIR',
  BACKUP_FOLDER: 'BACKUP_DIR',
  STRATEGY_DIR: 'STRATEGIES_DIR',
};
/** These belong in `.env`, but are for the PostgreSQL driver and for Compose. */
const FOR_OTHERS = /^(PG|POSTGRES_PASSWORD$|COMPOSE_)/;
/** What `.env` becomes in an editor that adds an extension, or drops the dot. */
const MISNAMED_FILES = ['.env.txt', 'env', 'env.txt', '.env.env', '.env.rtf', '.env.local'];

function settingMeantBy(name: string, settingNames: string[]): string | undefined {
  const upperCase = name.toUpperCase();
  const nearest = closest(upperCase, settingNames);
  // Two slips would turn many a short name into PORT.
  const slipsAllowed = nearest.length > 8 ? 2 : Number(nearest.length > 4);
  return OTHER_NAMES[upperCase] ?? (distance(upperCase, nearest) <= slipsAllowed ? nearest : undefined);
}

/** One sentence for each. None repeats a value, which may be a secret. */
export function ignoredSettings(
  settingNames: string[],
  given: Record<string, string>,
  fromFile: Record<string, string>,
): string[] {
  const sentences = MISNAMED_FILES.filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile()).map(
    (file) => `${file} is ignored: settings go in a file named exactly .env.`,
  );
  for (const name of Object.keys(given)) {
    if (settingNames.includes(name) || FOR_OTHERS.test(name) || !/^[\w-]{1,40}$/.test(name)) continue;
    const meant = settingMeantBy(name, settingNames);
    // The environment holds much that is meant for other programs, and `.env` does not.
    if (meant && (name in fromFile || !(meant in given))) sentences.push(`${name} is ignored: did you mean ${meant}?`);
    else if (name in fromFile) sentences.push(`${name} in .env is ignored: rps-bot has no such setting.`);
  }
  return sentences;
}

/** dotenv passes over a line that has no `=`. It may be a token, so only its number is given. */
export const ignoredLines = (envFile: string): string[] =>
  envFile
    .split(/\r\n?|\n/)
    .flatMap((line, index) =>
      /^\s*(#|$)|=|^\s*\w+: /.test(line) ? [] : `Line ${index + 1} of .env is ignored: write it as NAME=value.`,
    );
