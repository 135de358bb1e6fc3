const WIDTH = 30;
const FIRST_AFTER_MS = 500;
const EVERY_MS = 100;

/** A bar on standard error, for a run that turns out to be long and that someone is watching. */
export class Progress {
  private done = 0;
  private steps = 0;
  private nextAt = performance.now() + FIRST_AFTER_MS;

  constructor(private readonly total: number) {}

  step(count = 1): void {
    this.done += count;
    if (++this.steps % 16 !== 0 && count === 1) return;
    if (!process.stderr.isTTY || performance.now() < this.nextAt) return;
    this.nextAt = performance.now() + EVERY_MS;
    const share = this.done / this.total;
    process.stderr.write(`\r[${'#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '.')}] ${Math.floor(share * 100)}%`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
