/** What a tournament does when something happens in one of its matches. */

import type { ModeOf } from '../../game/match/modes.js';
import { tournamentKey } from '../../store/keys.js';
import { getIfSound } from '../../store/store.js';
import { saveGame } from '../active-games/games.js';
import { addPost, addressOf } from '../active-games/outbox.js';
import type { ModeHooks } from '../matches/hooks.js';
import { definePing, isAwaited } from '../matches/pings.js';
import { recordGame, showToSpectators } from './rounds.js';
import { stopUnreached } from './schedule.js';

/** A tournament's matches share its outbox, so their pings are merged, and keep their place among its other posts. */
export const tournamentPing = definePing('tournament-ping');

export const bracketHooks: ModeHooks<ModeOf<'bracket'>> = {
  onRound: showToSpectators,

  onEnd: async (tx, mode, match, settlement) => ({
    ...mode,
    outlooks: await recordGame(tx, mode, { match, settlement }),
  }),

  async onPings(tx, mode, match, pings) {
    const stored = await getIfSound(tx, tournamentKey(tx.place, mode.tournament));
    if (!stored) return;
    const left = stored.awaited.filter((sent) => sent.match !== match.match.id || isAwaited(match, sent));
    if (pings.length > 0 || left.length < stored.awaited.length)
      saveGame(tx, { ...stored, awaited: [...left, ...pings] });
    for (const ping of pings) await addPost(tx, addressOf(stored), tournamentPing, ping);
  },

  onUnreached: (tx, { tournament }) => stopUnreached(tx, { place: tx.place, id: `venue/${tournament}` }),

  // A damaged match can never end, and its tournament must not wait for it.
  async onDamaged(tx, { id }) {
    const [, tournament, game] = /^table\/(\d+)-(\d+)$/.exec(id) ?? [];
    if (tournament) await recordGame(tx, { kind: 'bracket', tournament, game: Number(game) });
  },
};
