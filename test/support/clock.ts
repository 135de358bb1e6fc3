/** Real time, plus however far a test has skipped ahead. */
export class TestClock {
  private skipped = 0;
  private readonly timers = new Set<{ at: number; fire(): void }>();

  private frozenFor = 0;

  now = () => Date.now() + this.skipped;
  realNow = () => Date.now() + this.frozenFor;

  /** Time passes while the process does not run. */
  freeze(ms: number) {
    this.frozenFor += ms;
    this.skip(ms);
  }

  after(ms: number, callback: () => void) {
    const cancel = () => {
      clearTimeout(real);
      this.timers.delete(timer);
    };
    const fire = () => {
      cancel();
      callback();
    };
    const timer = { at: this.now() + ms, fire };
    const real = setTimeout(fire, Math.max(0, ms)).unref();
    this.timers.add(timer);
    return cancel;
  }

  skip(ms: number) {
    this.skipped += ms;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.now() && this.timers.has(timer)) timer.fire();
    }
  }
}
