import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { launch, runProgram } from '../support/program.js';

test('in a checkout, npm start never runs a stale build', async () => {
  const cwd = tempFolder();
  for (const path of ['src', 'commands', 'package.json', 'tsconfig.json'])
    cpSync(path, join(cwd, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'));
  execFileSync('npm', ['run', 'build'], { cwd });
  // The script is run directly, since a signal to npm does not get past its shell.
  const [, ...script] = JSON.parse(readFileSync('package.json', 'utf8')).scripts.start.split(' ');
  const options = { cwd, command: [process.execPath], env: { PLAYGROUND_PORT: '0' } };
  const edit = (path, from, to) =>
    writeFileSync(join(cwd, path), readFileSync(join(cwd, path), 'utf8').replace(from, to));
  const outputOfStart = async () => {
    const started = launch(script, options);
    await started.printed(/127\.0\.0\.1/);
    return (await started.end('SIGTERM')).stdout;
  };
  expect(await outputOfStart()).not.toContain('built again');

  edit('src/program/start.ts', 'so this is the playground', 'so this is the new playground');
  expect(await outputOfStart()).toMatch(/built again[\s\S]*the new playground/);

  edit('package.json', /"zod": "[^"]+"/, '"zod": "99.0.0"');
  expect(await runProgram(script, options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"npm install"'),
  });
}, 180_000);
