import { at, sum } from './lists.js';

/** A source of dice: a number in [0, 1), like `Math.random`. */
export type Random = () => number;

/** A repeatable source (a Weyl sequence through a 32-bit mixer), for tests and `--seed`. */
export function seededRandom(seed: number): Random {
  const mix = (value: number): number => {
    const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return (twice ^ (twice >>> 15)) >>> 0;
  };
  let state = mix(seed) ^ mix(Math.floor(seed / 2 ** 32));
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
}

export function oneOf<T>(items: readonly T[], random: Random): T {
  return at(items, Math.floor(random() * items.length));
}

/** An index, drawn in proportion to its weight. */
export function weightedIndex(weights: readonly number[], random: Random): number {
  let left = random() * sum(weights);
  for (const [index, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return index;
  }
  return weights.findLastIndex((weight) => weight > 0);
}
