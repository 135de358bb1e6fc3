import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Picture } from './picture.js';

const IDLE_MS = 60_000;

/** Draws pictures on a thread of their own, so that no click waits for one. The thread lives only while it is wanted. */
export class Studio {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  draw(picture: Picture): Promise<Buffer> {
    const drawn = this.turn.then(() => this.drawNow(picture));
    this.turn = drawn.catch(() => this.close());
    return drawn;
  }

  async close(): Promise<void> {
    const { worker } = this;
    clearTimeout(this.idleTimer);
    this.worker = undefined;
    await worker?.terminate();
  }

  private async drawNow(picture: Picture): Promise<Buffer> {
    clearTimeout(this.idleTimer);
    this.worker ??= new Worker(createRequire(import.meta.url).resolve('#image-worker'));
    this.worker.postMessage(picture);
    const [png] = (await once(this.worker, 'message')) as [Uint8Array];
    this.idleTimer = setTimeout(() => void this.close(), IDLE_MS).unref();
    return Buffer.from(png.buffer, png.byteOffset, png.byteLength);
  }
}
