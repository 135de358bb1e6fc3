/** Starts the process that runs a host's strategy, under Node's permission model: https://nodejs.org/api/permissions.html */

import { type ChildProcess, fork } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const MEASURE_EVERY_MS = 10;

const { resolve } = createRequire(import.meta.url);
const hasFlag = (flag: string): boolean => process.allowedNodeEnvironmentFlags.has(flag);

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

/** Node loads a link by the path that it leads to. Paths that do not exist are left out. */
const withRealPaths = (paths: string[]): string[] => [
  ...new Set(paths.filter((path) => existsSync(path)).flatMap((path) => [path, realpathSync(path)])),
];

/** Its own folder, and what loading takes: our built code, and the packages that an `import` there can find. */
function readableFor(modules: string[]): string[] {
  const manifest = resolve('#manifest');
  const files = withRealPaths([...modules, manifest]);
  const forImports = files
    .flatMap(foldersAbove)
    .flatMap((folder) => [join(folder, 'node_modules'), join(folder, 'package.json')]);
  const ourCode = join(dirname(manifest), 'dist');
  return withRealPaths([...modules.map(dirname), ...files, ourCode, ...forImports]);
}

/** With no other permission it can write nothing, and start no process, worker or addon. */
function permissionFlags(modules: string[]): string[] {
  return [
    hasFlag('--permission') ? '--permission' : '--experimental-permission',
    ...readableFor(modules).map((path) => `--allow-fs-read=${path}`),
    // Node's own SQLite opens files without asking the permission model.
    ...['--no-experimental-sqlite'].filter(hasFlag),
  ];
}

/** It gets none of our settings, and what it prints is dropped, since that could be its sealed move. */
export function startStrategyProcess(modules: string[], limitMs: number): ChildProcess {
  const node = [process.execPath, ...permissionFlags(modules)];
  // If the bot is killed, the system must end a strategy that hangs. Windows ends a process's children by itself.
  const withCpuLimit = ['/bin/sh', '-c', `ulimit -t ${Math.ceil((2 * limitMs) / 1000)}; exec "$@"`, 'sh', ...node];
  const [execPath, ...execArgv] = process.platform === 'win32' ? node : withCpuLimit;
  return fork(resolve('#strategy-worker'), {
    execPath,
    execArgv,
    env: {},
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
}

/** Gives true once the process uses more than this, and false once it has ended. A heap limit would miss its buffers. */
export async function outgrows(child: ChildProcess, bytes: number): Promise<boolean> {
  const { default: pidusage } = await import('pidusage');
  while (child.pid && child.exitCode === null && child.signalCode === null) {
    // It fails for a process that has only just ended.
    const usage = await pidusage(child.pid, { maxage: 1000 }).catch(() => undefined);
    if (usage && usage.memory > bytes) return true;
    await setTimeout(MEASURE_EVERY_MS);
  }
  return false;
}
