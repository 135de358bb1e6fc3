import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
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
