import { FairQueue, type Requester } from '../../app/jobs/fair-queue.js';
import { WorkerPool } from '../../app/jobs/worker-pool.js';
import type * as Worker from './worker.js';

/** Draws pictures in a process of their own. A thread would do for speed, but only an exit frees the canvas's memory. */
export class ImageRenderer {
  private readonly worker = new WorkerPool<typeof Worker>('#image-worker', 'child_process');
  private readonly queue = new FairQueue({ user: 2, place: 6, all: 20 });

  constructor(
    private readonly isOn: boolean,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Undefined if pictures are off, too many are waiting, a font is missing, or drawing fails. */
  async draw({ module, data, language }: Worker.Drawing, by: Requester): Promise<Buffer | undefined> {
    if (!this.isOn) return undefined;
    const drawn = await this.queue
      .run(by, () => this.worker.run('draw', { module, data, language }))
      .catch(this.onError);
    return drawn?.ok && drawn.value ? Buffer.from(drawn.value) : undefined;
  }

  close(): Promise<void> {
    return this.worker.close();
  }
}
