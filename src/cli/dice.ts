import { secureRandom } from '../ai/secure-random.js';
import { type Random, seededRandom } from '../game/random.js';

/** Hands out dice. With a seed each set is separate and repeatable, so one player's throws never shift another's. */
export function diceCup(seed: number | undefined): () => Random {
  if (seed === undefined) return () => secureRandom;
  const seeds = seededRandom(seed);
  return () => seededRandom(Math.floor(seeds() * 2 ** 32));
}
