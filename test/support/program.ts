import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { tempFolder } from './databases.js';

const MAIN = fileURLToPath(new URL('../../dist/src/main.js', import.meta.url));

/** The built program as its own process, with no settings but those given. */
export function launch(args: string[], { env = {}, cwd = tempFolder(), command = [process.execPath, MAIN] } = {}) {
  const child = spawn(command[0], [...command.slice(1), ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  onTestFinished(() => end('SIGKILL').then(() => {}));
  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const look = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout));
      look();
      child.stdout.on('data', look);
      ended.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output.stdout}${output.stderr}`)));
    });
  return { child, output, ended, end, printed };
}

export function runProgram(args: string[], { input = '', ...options } = {}) {
  const { child, ended } = launch(args, options);
  child.stdin.end(input);
  return ended;
}

export async function serve(stage, env = {}, options = {}) {
  const bot = launch(['serve'], { env: { ...stage.env, ...env }, ...options });
  bot.ended.then(({ stdout, stderr }) => stage.log.push(...`${stdout}${stderr}`.split('\n')));
  await bot.printed(/Ready/);
  return bot;
}
