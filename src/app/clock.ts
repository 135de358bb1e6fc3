export interface Clock {
  now(): number;
  /** The same, but without the jumps of a `MovableClock`. Gaps in it show when the process was not running. */
  realNow(): number;
  /** Returns a function that cancels the call. A pending call never keeps the process alive. */
  after(ms: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  realNow: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, Math.max(0, ms)).unref();
    return () => clearTimeout(timer);
  },
};

/** Real time, plus however far it has been moved on. It is for the playground and tests. */
export class MovableClock implements Clock {
  private readonly timers = new Set<{ at: number; fire(): void }>();

  constructor(public skipped = 0) {}

  now = (): number => Date.now() + this.skipped;
  realNow = (): number => Date.now();

  after(ms: number, callback: () => void): () => void {
    const cancel = (): void => {
      cancelReal();
      this.timers.delete(timer);
    };
    const fire = (): void => {
      cancel();
      callback();
    };
    const timer = { at: this.now() + ms, fire };
    const cancelReal = systemClock.after(ms, fire);
    this.timers.add(timer);
    return cancel;
  }

  skip(ms: number): void {
    this.skipped += ms;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.now() && this.timers.has(timer)) timer.fire();
    }
  }
}
