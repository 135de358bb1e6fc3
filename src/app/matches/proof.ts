import { createHash, randomBytes } from 'node:crypto';
import { advance } from '../../game/advance.js';
import type { StoredMatch } from '../../store/records.js';
import type { AiPlayer } from '../opponents/ai-players.js';

/** What a player may see of the AI's commitment: this round's hash, and the string behind the last one. */
export interface ShownProof {
  hash?: string;
  opened?: string;
}

/** Draws the AI's move for a new round. It is saved, with its salt, before the player's buttons appear. */
export function withAiMove(stored: StoredMatch, ai: AiPlayer, now: number): StoredMatch {
  const move = ai.moveAfter(stored.match.rounds);
  const step = advance(stored.match, { type: 'ai-pick', move }, now);
  if (!step.ok) throw new Error(`The AI's move was refused: ${step.reason}.`);
  const sealed = `${move}:${randomBytes(16).toString('hex')}`;
  return { ...stored, match: step.value, proof: { ...stored.proof, sealed } };
}

export const shownProof = ({ proof }: StoredMatch): ShownProof => ({
  hash: proof?.sealed && createHash('sha256').update(proof.sealed).digest('hex'),
  opened: proof?.opened,
});
