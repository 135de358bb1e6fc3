import { existsSync } from 'node:fs';
import { createOpponent } from '../ai/create-opponent.js';
import type { Strategy } from '../ai/opponent.js';
import { loadStrategy, StrategyError } from '../app/opponents/strategy-module.js';
import { isOpponentName, OPPONENT_NAMES } from '../game/match/seat.js';
import { UserError } from './user-error.js';

/** `LABEL=entrant`, or just the entrant. A file with "=" in its name is still that file. */
export function splitLabel(text: string): { name: string; label?: string } {
  const [, label, name] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  return name && !existsSync(text) ? { name, label } : { name: text };
}

/** A built-in opponent by name, or a new copy of the strategy in a JavaScript module. `seed` is for its loading. */
export async function loadEntrant(name: string, seed: number): Promise<Strategy> {
  if (isOpponentName(name)) return (setup) => createOpponent(name, setup);
  if (!existsSync(name))
    throw new UserError(`${name} is neither a file nor an opponent (${OPPONENT_NAMES.join(', ')}).`);
  // What a strategy prints must stay out of the results.
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const { strategy } = await loadStrategy(name, seed).catch((error: unknown) => {
    throw error instanceof StrategyError ? new UserError(error.message) : error;
  });
  return strategy;
}

export const faultText = ({ message, hint }: StrategyError, round: number, opponent: string, seed: number): string =>
  `${message} ${hint ? `${hint} ` : ''}That was in round ${round} against ${opponent}. To repeat it, add --seed ${seed}`;
