import { createHash, randomBytes } from 'node:crypto';
import { advance } from '../../game/advance.js';
import type { StoredMatch } from '../../store/records.js';
import type { Hand } from '../opponents/opponents.js';

/** What a player may see of the AI's commitment: this round's hash, and the string behind the last one. */
export interface ShownProof {
  hash?: string;
  opened?: string;
}

/** Draws the AI's move for a new round. It is saved, with its salt, before the player's buttons appear. */
export function withAiMove(table: StoredMatch, hand: Hand, now: number): StoredMatch {
  const move = hand.moveAfter(table.match.rounds);
  const match = advance(table.match, { type: 'ai-pick', move }, now);
  if (typeof match === 'string') throw new Error(`The AI's move was refused: ${match}.`);
  return { ...table, match, proof: { ...table.proof, sealed: `${move}:${randomBytes(16).toString('hex')}` } };
}

export const shownProof = ({ proof }: StoredMatch): ShownProof => ({
  hash: proof?.sealed && createHash('sha256').update(proof.sealed).digest('hex'),
  opened: proof?.opened,
});
