import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch, serve } from '../support/program.js';
import { beat, emptyStage, textOf } from '../support/stage.js';

const folder = mkdtempSync(join(tmpdir(), 'rps-installed-'));
const command = [join(folder, 'node_modules/.bin/rps-bot')];

/** Installs `npm pack`'s file outside the checkout, or whatever INSTALL_FROM names, such as a git URL. */
beforeAll(() => {
  execFileSync('npm', ['pack', '--pack-destination', folder], { stdio: 'pipe' });
  const source = process.env.INSTALL_FROM ?? join(folder, readdirSync(folder)[0]);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ type: 'module', allowScripts: { sqlite3: true } }));
  execFileSync('npm', ['install', '--no-audit', source], { cwd: folder, stdio: 'pipe' });
});
afterAll(() => rmSync(folder, { recursive: true }));

test('serve plays a duel and draws a picture', async () => {
  const stage = await emptyStage();
  await serve(stage, {}, { command });
  expect(textOf(await beat(stage.ann, stage.bob))).toContain('Ann wins 1–0');
  await stage.ann.run('rps-stats');
  await expect.poll(() => stage.card.files, { timeout: 10_000 }).toHaveLength(1);
});

test('playground serves its page', async () => {
  const [url] = await launch(['playground'], { command, env: { PLAYGROUND_PORT: '0' } }).printed(
    /http:\/\/127\.0\.0\.1:\d+/,
  );
  for (const file of ['', 'main.js', 'page.css', 'markdown-it.js'])
    expect((await fetch(`${url}/${file}`)).status).toBe(200);
});

test('the library has types', () => {
  const source = `
    import { createOpponent, judge, type Outcome, rulesets } from 'rps-bot';
    export const outcome: Outcome = judge(rulesets.classic, 'rock', createOpponent('master').choose());
    // @ts-expect-error
    createOpponent('nobody');`;
  writeFileSync(join(folder, 'use.ts'), source);
  const check = () =>
    execFileSync(resolve('node_modules/.bin/tsc'), ['--noEmit', '--strict', '--module', 'nodenext', 'use.ts'], {
      cwd: folder,
    });
  expect(check).not.toThrow();
});

test('it has the sqlite3 that we test, no font packages, and every page that its docs link to', () => {
  const versionIn = (root) => JSON.parse(readFileSync(join(root, 'node_modules/sqlite3/package.json'))).version;
  expect(versionIn(folder)).toBe('5.1.7');
  expect(versionIn('.')).toBe('5.1.7');
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => /font/.test(name))).toEqual([]);
  const root = join(folder, 'node_modules/rps-bot');
  const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)];
  const targets = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) =>
        join(root, dirname(page), link),
      ),
    );
  expect(targets.length).toBeGreaterThan(10);
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});

test("the docs' systemd unit is valid", () => {
  const [, unit] = /```ini\n([^`]+)```/.exec(readFileSync('docs/hosting.md', 'utf8'));
  const file = join(folder, 'rps-bot.service');
  writeFileSync(file, unit.replaceAll('/opt/rps-bot', folder).replace('/usr/bin/node', process.execPath));
  expect(execFileSync('sh', ['-c', 'systemd-analyze verify "$0" 2>&1', file], { encoding: 'utf8' })).not.toContain(
    'rps-bot',
  );
});
