import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { fileProblem } from '../cli/read-text.js';
import { UserError } from '../cli/user-error.js';
import { AI_NAMES, STRATEGY_PREFIX, type StrategyName } from '../game/match/seat.js';
import { foldName } from '../game/names.js';
import { sqlitePath } from '../store/open-store.js';
import type { BotConfig } from './config.js';
import { isInside } from './paths.js';

/** With the eight built-in opponents, they must fit Discord's 25 choices. */
const MOST_STRATEGIES = 15;
const MODULE = /^[^._].*\.[cm]?js$/i;
/** Nothing in such a name is markdown, a mention, or the colon that parts a button's id. */
const NAME = /^(?=.{1,32}$)[\p{L}\p{M}\p{N}]+(?:[ _-][\p{L}\p{M}\p{N}]+)*$/u;

export interface Installed {
  files: Partial<Record<StrategyName, string>>;
  names: string[];
  /** A sentence for each module that is left out. */
  problems: string[];
}

export function findStrategies(config: BotConfig): Installed {
  const folder = config.STRATEGIES_DIR;
  const installed: Installed = { files: {}, names: [], problems: [] };
  const taken = new Map(AI_NAMES.map((name) => [name as string, `the built-in opponent ${name}`]));
  if (!folder) return installed;
  const modules = modulesIn(folder);
  refuseSecretsIn(realpathSync(folder), config);
  for (const file of modules) {
    const name = parse(file).name.normalize('NFC');
    const clash = taken.get(foldName(name));
    if (clash)
      installed.problems.push(`${file} in STRATEGIES_DIR is left out, as its name clashes with ${clash}: rename it.`);
    else if (!NAME.test(name))
      installed.problems.push(
        `${file} in STRATEGIES_DIR is left out: name it with up to 32 letters and digits, and single spaces, dashes or underscores between them.`,
      );
    else {
      taken.set(foldName(name), file);
      installed.names.push(name);
      installed.files[`${STRATEGY_PREFIX}${name}`] = resolve(folder, file);
    }
  }
  return installed;
}

const realPathOf = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));

/** A strategy can read everything in its folder, and whatever a link there leads to. */
function refuseSecretsIn(folder: string, { DATABASE_URL, backups }: BotConfig): void {
  const store = sqlitePath(DATABASE_URL);
  const secrets = [
    ['.env', '.env'],
    ['.env', join(folder, '.env')],
    ['the store', store],
    ['the backups', backups?.folder],
  ].filter(([what, path]) => path && (what !== '.env' || existsSync(path)));
  const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
  const readable = [folder, ...links.map(({ name }) => realPathOf(join(folder, name)))];
  for (const [what, path = ''] of secrets)
    if (readable.some((open) => isInside(realPathOf(resolve(path)), open)))
      throw new UserError(
        `STRATEGIES_DIR holds ${what}, which every strategy could read: give strategies a folder of their own.`,
      );
}

function modulesIn(folder: string): string[] {
  let files: string[];
  try {
    files = readdirSync(folder)
      .filter((file) => MODULE.test(file))
      .sort();
  } catch (error) {
    throw new UserError(
      `STRATEGIES_DIR cannot be read: ${fileProblem(error) ?? (error as NodeJS.ErrnoException).code}.`,
    );
  }
  if (files.length > MOST_STRATEGIES)
    throw new UserError(`STRATEGIES_DIR holds ${files.length} modules, and the limit is ${MOST_STRATEGIES}.`);
  return files;
}
