import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from './support/databases.js';

/** Each hunk must fit the file in exactly one place. */
function applyDiff(text, diff) {
  for (const hunk of diff.split('@@\n')) {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^./gm, '');
    const after = hunk.replace(/^-.*\n/gm, '').replace(/^./gm, '');
    const around = text.split(`\n${before}`);
    expect(around.length, hunk).toBe(2);
    text = around.join(`\n${after}`);
  }
  return text;
}

const EDITS = {
  Change: (old, diff) => applyDiff(old(), diff),
  Create: (_old, code) => code,
  'the end of': (old, code) => old() + code,
  'the first line of': (old, code) => old().replace('\n', () => `\n${code}`),
};

test("the tutorial's code compiles and passes its tests, and a wrong message key or button value does not compile", {
  timeout: 180_000,
}, () => {
  const copy = tempFolder();
  for (const path of [
    'src',
    'commands',
    'test/support',
    'test/scenarios',
    'package.json',
    'tsconfig.json',
    'vitest.config.ts',
  ])
    cpSync(path, join(copy, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  const tutorial = readFileSync('docs/tutorial.md', 'utf8');
  const step = /(Create|Change|the end of|the first line of)\s`([^`]+)`:\n\n```\w+\n([\s\S]*?)```/g;
  const steps = [...tutorial.matchAll(step)];
  expect(steps).toHaveLength(tutorial.match(/^```\w/gm).length);
  for (const [, how, file, code] of steps)
    writeFileSync(
      join(copy, file),
      EDITS[how](() => readFileSync(join(copy, file), 'utf8'), code),
    );

  const run = (tool, ...args) =>
    spawnSync(resolve('node_modules/.bin', tool), args, {
      cwd: copy,
      encoding: 'utf8',
      env: { PATH: process.env.PATH, NO_COLOR: '1' },
    });
  expect(run('tsc', '--noEmit')).toMatchObject({ status: 0, stdout: '' });
  expect(run('vitest', 'run', '--project', 'main', 'cheer', 'win-by-two')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2 passed'),
  });
  const command = join(copy, 'commands/rps-cheer.ts');
  const wrong = readFileSync(command, 'utf8').replace('cheer.count', 'cheer.total').replace('[]', '[z.number()]');
  writeFileSync(command, `import { z } from 'zod';\n${wrong}`);
  expect(run('tsc', '--noEmit').stdout).toMatch(/'ZodNumber' is not assignable[\s\S]*cheer\.total/);
});
