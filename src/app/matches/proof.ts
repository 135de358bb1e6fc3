/** The AI commits to each move before the player picks: we show a hash first, and the string behind it afterwards. */

import { hash, randomBytes } from 'node:crypto';
import { advance } from '../../game/match/advance.js';
import { isUser } from '../../game/match/seat.js';
import type { StoredMatch } from '../../store/records.js';
import { readMatch } from '../active-games/games.js';
import type { App, Caller } from '../app.js';
import type { AiPlayer } from '../opponents/ai-players.js';
import { findPastMatch } from '../records/history.js';
import { ok, type Result, refused } from '../result.js';

/** What a player may see. Rounds count from 1. */
export interface Proof {
  inPlay?: { round: number; hash: string };
  finished: { round: number; hash: string; text: string }[];
}

/** Draws the AI's move for a new round. It is saved, with its salt, before the player's buttons appear. */
export function withAiMove(stored: StoredMatch, ai: AiPlayer, now: number): StoredMatch {
  const move = ai.moveAfter(stored.match.rounds);
  const step = advance(stored.match, { type: 'ai-pick', move }, now);
  if (!step.ok) throw new Error(`The AI's move was refused: ${step.reason}.`);
  const sealed = `${move}:${randomBytes(16).toString('hex')}`;
  return { ...stored, match: step.value, proof: { ...stored.proof, sealed } };
}

export const openedSeals = ({ proof }: StoredMatch): string[] => [proof?.earlier ?? [], proof?.opened ?? []].flat();

/** A seal is opened only by the round that it was for. */
export const proofAfter = (stored: StoredMatch, isNewRound: boolean): StoredMatch['proof'] =>
  stored.proof &&
  (isNewRound ? { earlier: openedSeals(stored), opened: stored.proof.sealed } : { ...stored.proof, sealed: undefined });

export const sealedHash = ({ proof }: StoredMatch): string | undefined => proof?.sealed && hash('sha256', proof.sealed);

/** A match that format 1 began has only its later seals. */
const numbered = (seals: readonly string[], rounds: number): Proof['finished'] =>
  seals.map((text, index) => ({ round: rounds - seals.length + index + 1, hash: hash('sha256', text), text }));

export async function proofOf(app: App, { place, person }: Caller, matchId: string): Promise<Result<Proof>> {
  const stored = await readMatch(app, place, matchId);
  if (stored && isUser(stored.match.seats[0], person.id)) {
    const [rounds, sealed] = [stored.match.rounds.length, sealedHash(stored)];
    const inPlay = sealed ? { round: rounds + 1, hash: sealed } : undefined;
    return ok({ inPlay, finished: numbered(openedSeals(stored), rounds) });
  }
  const past = await findPastMatch(app.store, place, matchId);
  if (!past.ok) return past;
  const { match, result } = past.value;
  if (!isUser(match.seats[0], person.id)) return refused('not-seated');
  return ok({ finished: numbered(result.seals ?? [], match.rounds.length) });
}
