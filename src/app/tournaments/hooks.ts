/** What a tournament does when something happens in one of its matches. */

import type { ModeOf } from '../../game/match/modes.js';
import { tournamentKey } from '../../store/keys.js';
import { matchIdIn, saveGame, tournamentRef } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import type { ModeHooks } from '../matches/hooks.js';
import { isAwaited } from '../matches/pings.js';
import { definePing } from '../matches/turns.js';
import { ignoreDamage } from '../result.js';
import { stopUnreached } from './closing.js';
import { recordGame, showToSpectators } from './rounds.js';

/** A tournament's matches share its outbox, so their pings are merged, and keep their place among its other posts. */
export const tournamentPing = definePing('tournament-ping');

export const bracketHooks: ModeHooks<ModeOf<'bracket'>> = {
  onRound: showToSpectators,

  onEnd: async (tx, mode, match, settlement) => ({
    ...mode,
    outlooks: await recordGame(tx, mode, { match, settlement }),
  }),

  async onPings(tx, mode, match, pings) {
    const stored = await tx.get(tournamentKey(tx.place, mode.tournament)).catch(ignoreDamage);
    if (!stored) return;
    const left = stored.awaited.filter((sent) => sent.match !== match.match.id || isAwaited(match, sent));
    if (pings.length > 0 || left.length < stored.awaited.length)
      saveGame(tx, { ...stored, awaited: [...left, ...pings] });
    for (const ping of pings) await addPost(tx, addressOf(stored), tournamentPing, ping);
  },

  onUnreached: (tx, { tournament }) => stopUnreached(tx, tournamentRef(tx.place, tournament)),

  // A damaged match can never end, and its tournament must not wait for it.
  async onDamaged(tx, match) {
    const [, tournament, game] = /^(\d+)-(\d+)$/.exec(matchIdIn(match) ?? '') ?? [];
    if (tournament) await recordGame(tx, { kind: 'bracket', tournament, game: Number(game) });
  },
};
