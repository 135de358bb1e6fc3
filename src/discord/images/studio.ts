import { createRequire } from 'node:module';
import type { Tinypool } from 'tinypool';
import type { Picture } from './picture.js';

const IDLE_MS = 60_000;

/** Draws pictures in a process of their own. A thread would do for speed, but only an exit frees the canvas's memory. */
export class Studio {
  private pool: Promise<Tinypool> | undefined;

  async draw(picture: Picture): Promise<Buffer> {
    this.pool ??= import('tinypool').then(({ Tinypool }) =>
      new Tinypool({
        filename: createRequire(import.meta.url).resolve('#image-worker'),
        runtime: 'child_process',
        serialization: 'advanced',
        execArgv: [],
        minThreads: 0,
        maxThreads: 1,
        idleTimeout: IDLE_MS,
      }).on('error', () => {}),
    );
    return Buffer.from(await (await this.pool).run(picture));
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
