import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, normalize, relative } from 'node:path';
import { expect, test } from 'vitest';

const MAY_IMPORT = {
  game: [],
  ai: ['game'],
  store: ['game'],
  app: ['game', 'ai', 'store'],
  discord: ['app', 'game', 'locales'],
  commands: ['discord', 'app', 'game'],
  cli: ['game', 'ai', 'app'],
  playground: [],
};

const folderOf = (path: string) => path.replace(/^src[\\/]/, '').split(/[\\/]/)[0];

function sourcesIn(folder: string) {
  const root = folder === 'commands' ? folder : join('src', folder);
  const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.ts'));
  expect(files.length).toBeGreaterThan(0);
  return files.map((file) => ({ path: join(root, file), text: readFileSync(join(root, file), 'utf8') }));
}

test.each(Object.entries(MAY_IMPORT))('%s imports only from %j', (folder, allowed) => {
  const strays = sourcesIn(folder).flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)]
      .map(([, target]) => folderOf(normalize(join(dirname(path), target))))
      .filter((target) => target !== folder && !allowed.includes(target))
      .map((target) => `${path} imports ${target}`),
  );
  expect(strays).toEqual([]);
});

/** Each folder may import only from those before it. A file beside the folders is not part of the order. */
const ORDERS = {
  'src/app': [
    'jobs',
    'records',
    'settings',
    'opponents',
    'active-games',
    'servers',
    'matches',
    'solo',
    'tournaments',
    'royales',
    'moderation',
    'privacy',
  ],
  commands: [
    'match',
    'rps',
    'rps-party',
    'rps-royale',
    'rps-daily',
    'rps-ladder',
    'rps-leaderboard',
    'rps-tournament',
    'rps-history',
    'rps-stats',
    'rps-watch',
    'rps-me',
    'rps-admin',
    'rps-help',
  ],
};
/** The files beside the folders that bring them together, and so must not be imported by them. */
const ON_TOP = ['create-app', 'wake', 'limits', 'index', 'modes', 'samples', 'strategies'];

test.each(Object.entries(ORDERS))('the folders in %s import each other in one direction', (root, order) => {
  const folders = readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(order.toSorted());
  const rankOf = (path: string) => {
    const name = relative(root, path).split(/[\\/.]/)[0];
    return ON_TOP.includes(name) || name === 'challenge-to-rps' ? Infinity : order.indexOf(name);
  };
  const strays = sourcesIn(folderOf(root)).flatMap(({ path, text }) =>
    [...text.matchAll(/^import (type )?[^;]*from '(\.[^']+)'/gm)]
      // `App` names the type of each of its parts.
      .filter(([, isType]) => !(isType && path.endsWith('app.ts')))
      .map(([, , target]) => normalize(join(dirname(path), target)))
      .filter((target) => rankOf(target) > rankOf(path))
      .map((target) => `${path} imports ${target}`),
  );
  expect(strays).toEqual([]);
});

test("only src/discord/delivery changes a game's delivery, once it has been made, and until someone is erased", () => {
  const changing = ['app', 'commands']
    .flatMap(sourcesIn)
    .filter(({ text }) => /\bdelivery: \{|\.\.\.(\w+\.)?delivery\b/.test(text));
  expect(changing.map(({ path }) => basename(path))).toEqual(['games.ts', 'leave-game.ts']);
});

test('the core has no I/O, clock or dice of its own', () => {
  const impure = sourcesIn('game').filter(({ text }) => /'node:|Date\.now\(|new Date\(\)|Math\.random\(/.test(text));
  expect(impure.map(({ path }) => path)).toEqual([]);
});
