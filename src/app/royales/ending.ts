import { winnersOf } from '../../game/royale/podium.js';
import type { CallOffReason, Royale, RoyalePlayer } from '../../game/royale/royale.js';
import type { GameTransaction } from '../active-games/games.js';
import { findOrAddPlayers, savePlayers } from '../records/players.js';
import { ignoreDamage } from '../result.js';
import { type StoredRoyale, saveWithNewMessage } from './stored-royale.js';

/** The count on a winner's card is all that a royale leaves behind. */
async function countWins(tx: GameTransaction, royale: Royale, players: RoyalePlayer[]): Promise<void> {
  const winners = await findOrAddPlayers(tx, tx.place, winnersOf(royale, players));
  const counted = winners
    .filter((winner) => winner !== undefined)
    .map((winner) => ({
      ...winner,
      lifetime: { ...winner.lifetime, royalesWon: (winner.lifetime.royalesWon ?? 0) + 1 },
    }));
  await savePlayers(tx, tx.place, counted);
}

/** Saves a royale that has reached a new round, or its ending. */
export async function saveNextStage(tx: GameTransaction, stored: StoredRoyale, players: RoyalePlayer[]): Promise<void> {
  const { royale } = stored;
  if (royale.ending && 'podium' in royale.ending) await countWins(tx, royale, players).catch(ignoreDamage);
  saveWithNewMessage(tx, { ...stored, clock: undefined });
}

export const callOff = (tx: GameTransaction, stored: StoredRoyale, calledOff: CallOffReason): Promise<void> =>
  saveNextStage(tx, { ...stored, royale: { ...stored.royale, ending: { calledOff } } }, []);
