const OPENING_PURSE = 15;
const FULL_PURSE = 30;
const INCOME = 0.02;

/**
 * Any plan can be exploited by someone who knows it, so plans are paid for from a purse. When that is empty we play
 * the equilibrium, which bounds the expected loss to anyone at the opening purse plus the income.
 */
export class Retreat {
  private purse = OPENING_PURSE;

  get isOn(): boolean {
    return this.purse < 1;
  }

  /** `payoff` is what the round won or lost. */
  record(payoff: number): void {
    this.purse = Math.min(FULL_PURSE, this.purse + INCOME + (this.isOn ? 0 : payoff));
  }
}
