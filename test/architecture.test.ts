import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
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

test('the core has no I/O, clock or dice of its own', () => {
  const impure = sourcesIn('game').filter(({ text }) => /'node:|Date\.now\(|new Date\(\)|Math\.random\(/.test(text));
  expect(impure.map(({ path }) => path)).toEqual([]);
});
