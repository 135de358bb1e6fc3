import { MovableClock } from '../../src/app/clock.js';

export class TestClock extends MovableClock {
  private frozenFor = 0;

  realNow = () => Date.now() + this.frozenFor;

  /** Time passes while the process does not run. */
  freeze(ms: number) {
    this.frozenFor += ms;
    this.skip(ms);
  }
}
