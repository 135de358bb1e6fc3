export interface Clock {
  now(): number;
  /** The same, but without the jumps that a test makes. Gaps in it show when the process was not running. */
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
