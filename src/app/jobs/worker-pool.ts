import { createRequire } from 'node:module';
import type { Tinypool } from 'tinypool';

const IDLE_MS = 60_000;

/** Calls a module's functions off the main thread. The worker starts when it is needed, and ends when it is idle. */
export class WorkerPool<Module extends { [Name in keyof Module]: (task: never) => unknown }> {
  private pool: Promise<Tinypool> | undefined;

  /** `specifier` is one of the `imports` in package.json, since a worker always runs the built file. */
  constructor(
    private readonly specifier: string,
    private readonly runtime: 'worker_threads' | 'child_process',
  ) {}

  async run<Name extends keyof Module & string>(
    name: Name,
    task: Parameters<Module[Name]>[0],
  ): Promise<Awaited<ReturnType<Module[Name]>>> {
    this.pool ??= this.open();
    return (await this.pool).run(task, { name });
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async open(): Promise<Tinypool> {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      filename: createRequire(import.meta.url).resolve(this.specifier),
      runtime: this.runtime,
      serialization: 'advanced',
      execArgv: [],
      env: process.env as Record<string, string>,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: IDLE_MS,
    });
    // A worker that dies fails its task. One that dies while idle is simply started again.
    return pool.on('error', () => {});
  }
}
