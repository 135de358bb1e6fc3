import { reacting, type Strategy } from './opponent.js';

export const repeatLast: Strategy = (setup) => reacting(setup, (own) => [own]);
