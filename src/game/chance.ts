/** The chance of `hits` or more successes in `trials`, each with the given probability. */
export function chanceOfAtLeast(hits: number, trials: number, probability: number): number {
  if (hits <= 0 || probability >= 1) return 1;
  // Terms are built as logarithms: over thousands of trials the first of them underflows.
  let logTerm = trials * Math.log(probability);
  let chance = 0;
  for (let count = trials; count >= hits; count--) {
    chance += Math.exp(logTerm);
    logTerm += Math.log((count / (trials - count + 1)) * ((1 - probability) / probability));
  }
  return Math.min(1, chance);
}
