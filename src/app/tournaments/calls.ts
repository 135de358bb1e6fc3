/** A call is the post that pings a round's players, and so tells them of their first turn. */

import { z } from 'zod';
import { chunks } from '../../game/lists.js';
import type { Game, Tournament } from '../../game/tournament/tournament.js';
import type { GameTransaction, StoredTournament } from '../active-games/games.js';
import { addPost, addressOf, MENTIONS_PER_POST } from '../active-games/outbox.js';
import { definePost } from '../active-games/posts.js';
import { saveTurn } from '../matches/turns.js';
import { matchesOf, readTournament } from './stored-tournament.js';

/** The games of a round, in the lots that one message each calls. */
export const callParts = ({ games }: Tournament, wave: number): Game[][] =>
  chunks(
    games.filter((game) => game.wave === wave),
    MENTIONS_PER_POST / 2,
  );

export const callPost = definePost('round-call', z.object({ wave: z.number(), part: z.number() }), {
  async onOutcome(tx, outcome, ref, { wave, part }): Promise<void> {
    const tournament = (await readTournament(tx, ref))?.tournament;
    if (outcome.answer !== 'posted' || !tournament) return;
    for (const stored of await matchesOf(tx, tournament, callParts(tournament, wave)[part] ?? []))
      if (stored.match.phase === 'playing' && stored.match.rounds.length === 0)
        await saveTurn(tx, stored, { type: 'told', users: outcome.pinged, drawnAt: outcome.drawnAt });
  },
});

export async function addCalls(tx: GameTransaction, stored: StoredTournament): Promise<void> {
  const { wave } = stored.tournament;
  for (const part of callParts(stored.tournament, wave).keys())
    await addPost(tx, addressOf(stored), callPost, { wave, part });
}
