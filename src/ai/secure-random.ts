import { randomInt } from 'node:crypto';
import type { Random } from '../game/random.js';

const RANGE = 2 ** 47;

/** The dice of real play, which nobody can predict. */
export const secureRandom: Random = () => randomInt(RANGE) / RANGE;
