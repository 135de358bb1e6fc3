import type { EndedMatch, Match } from '../../game/match/match.js';
import type { Mode, ModeKind, ModeOf } from '../../game/match/modes.js';
import type { GameTransaction, Ping, Settlement, StoredMatch } from '../active-games/games.js';
import type { Ref } from '../discord.js';

/** What a mode does when something happens in one of its matches. Each runs in that transaction. */
export interface ModeHooks<Own extends Mode = Mode> {
  onRound?(tx: GameTransaction, mode: Own, match: Match): Promise<unknown>;
  /** May return the mode with whatever the ending has to show. */
  onEnd?(tx: GameTransaction, mode: Own, match: EndedMatch, settlement?: Settlement): Promise<Mode | undefined>;
  /** Takes the place of posting the match's own pings. It is called whenever the turn changes, also with none. */
  onPings?(tx: GameTransaction, mode: Own, stored: StoredMatch, pings: Ping[]): Promise<unknown>;
  /** There was no way to tell a player of their turn. It gives true if it has ended the match. */
  onUnreached?(tx: GameTransaction, mode: Own): Promise<boolean>;
  /** The match's record is damaged, so we cannot even say that it is of this mode. */
  onDamaged?(tx: GameTransaction, match: Ref): Promise<unknown>;
}

export type AllModeHooks = { [Kind in ModeKind]: ModeHooks<ModeOf<Kind>> };

export const hooksOf = ({ app }: GameTransaction, { mode }: Match): ModeHooks => app.modes[mode.kind];

export async function noteDamaged(tx: GameTransaction, match: Ref): Promise<void> {
  for (const hooks of Object.values(tx.app.modes)) await hooks.onDamaged?.(tx, match);
}
